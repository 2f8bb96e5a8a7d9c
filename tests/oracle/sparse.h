/* The naive reference for long runs on the plane: a list of live cells, in no order. It shares no
 * code with src/. It aborts if memory runs out, or a cell gets SPARSE_REACH from 0,0. */
#ifndef MOORE_TESTS_ORACLE_SPARSE_H
#define MOORE_TESTS_ORACLE_SPARSE_H

#include <stdbool.h>
#include <stddef.h>

enum { SPARSE_REACH = 2040 };

/* All zero is an empty one. */
struct sparse {
    struct sparse_cell {
        int x, y;
    } * cells;
    size_t count, capacity;
};

void sparse_free(struct sparse *sparse);
bool sparse_has(const struct sparse *sparse, int x, int y);

/* These skip cells that are alive already. */
void sparse_add(struct sparse *sparse, int x, int y);
void sparse_add_all(struct sparse *sparse, const struct sparse *more, int dx, int dy);

/* Whether `b` is `a` moved by dx,dy. */
bool sparse_equals(const struct sparse *a, const struct sparse *b, int dx, int dy);

/* `next` is as in struct board_rule, and has no B0. */
void sparse_run(struct sparse *sparse, const bool next[512], long generations);

#endif
