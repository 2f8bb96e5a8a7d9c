#include "oracle/colony.h"

#include <stdint.h>
#include <stdlib.h>

enum { SIDE = 2 * COLONY_REACH + 3 };

/* The 3x3 block around each cell. It is all zero between calls. */
static uint16_t blocks[SIDE][SIDE];

static uint16_t *block_at(int x, int y) {
    return &blocks[y + SIDE / 2][x + SIDE / 2];
}

void colony_free(struct colony *colony) {
    free(colony->cells);
    *colony = (struct colony){0};
}

bool colony_has(const struct colony *colony, int x, int y) {
    for (size_t i = 0; i < colony->count; i++)
        if (colony->cells[i].x == x && colony->cells[i].y == y)
            return true;
    return false;
}

static void append(struct colony *colony, int x, int y) {
    if (colony->count == colony->capacity) {
        colony->capacity = 2 * colony->capacity + 64;
        struct settler *grown = realloc(colony->cells, colony->capacity * sizeof *grown);
        if (!grown)
            abort();
        colony->cells = grown;
    }
    if (abs(x) >= COLONY_REACH || abs(y) >= COLONY_REACH)
        abort();
    colony->cells[colony->count++] = (struct settler){x, y};
}

void colony_add(struct colony *colony, int x, int y) {
    if (!colony_has(colony, x, y))
        append(colony, x, y);
}

void colony_add_all(struct colony *colony, const struct colony *more, int dx, int dy) {
    for (size_t i = 0; i < more->count; i++)
        colony_add(colony, more->cells[i].x + dx, more->cells[i].y + dy);
}

bool colony_equals(const struct colony *a, const struct colony *b, int dx, int dy) {
    for (size_t i = 0; i < a->count && a->count == b->count; i++)
        if (!colony_has(b, a->cells[i].x + dx, a->cells[i].y + dy))
            return false;
    return a->count == b->count;
}

static void step(const struct colony *old, const bool next[512], struct colony *young) {
    for (size_t i = 0; i < old->count; i++)
        for (int bit = 0; bit < 9; bit++)
            *block_at(old->cells[i].x + bit % 3 - 1, old->cells[i].y + bit / 3 - 1) |=
                (uint16_t)(1 << bit);
    young->count = 0;
    for (size_t i = 0; i < old->count; i++)
        for (int bit = 0; bit < 9; bit++) {
            int x = old->cells[i].x + bit % 3 - 1, y = old->cells[i].y + bit / 3 - 1;
            if (next[*block_at(x, y)])
                append(young, x, y);
            *block_at(x, y) = 0;
        }
}

void colony_run(struct colony *colony, const bool next[512], long generations) {
    struct colony spare = {0};
    for (; generations > 0; generations--) {
        step(colony, next, &spare);
        struct colony held = *colony;
        *colony = spare;
        spare = held;
    }
    colony_free(&spare);
}
