/* The naive reference for long runs on the plane: a list of live cells, in no order. It shares no
 * code with src/. It aborts if memory runs out, or a cell gets COLONY_REACH from 0,0. */
#ifndef MOORE_TESTS_ORACLE_COLONY_H
#define MOORE_TESTS_ORACLE_COLONY_H

#include <stdbool.h>
#include <stddef.h>

enum { COLONY_REACH = 2040 };

/* All zero is an empty one. */
struct colony {
    struct settler {
        int x, y;
    } * cells;
    size_t count, capacity;
};

void colony_free(struct colony *colony);
bool colony_has(const struct colony *colony, int x, int y);

/* These skip cells that are alive already. */
void colony_add(struct colony *colony, int x, int y);
void colony_add_all(struct colony *colony, const struct colony *more, int dx, int dy);

/* Whether `b` is `a` moved by dx,dy. */
bool colony_equals(const struct colony *a, const struct colony *b, int dx, int dy);

/* `next` is as in struct board_rule, and has no B0. */
void colony_run(struct colony *colony, const bool next[512], long generations);

#endif
