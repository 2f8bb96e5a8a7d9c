#include "oracle/sparse.h"

#include <stdint.h>
#include <stdlib.h>

enum { SIDE = 2 * SPARSE_REACH + 3 };

/* The 3x3 block around each cell. It is all zero between calls. */
static uint16_t blocks[SIDE][SIDE];

static uint16_t *block_at(int x, int y) {
    return &blocks[y + SIDE / 2][x + SIDE / 2];
}

void sparse_free(struct sparse *sparse) {
    free(sparse->cells);
    *sparse = (struct sparse){0};
}

bool sparse_has(const struct sparse *sparse, int x, int y) {
    for (size_t i = 0; i < sparse->count; i++)
        if (sparse->cells[i].x == x && sparse->cells[i].y == y)
            return true;
    return false;
}

static void append(struct sparse *sparse, int x, int y) {
    if (sparse->count == sparse->capacity) {
        sparse->capacity = 2 * sparse->capacity + 64;
        struct sparse_cell *grown = realloc(sparse->cells, sparse->capacity * sizeof *grown);
        if (!grown)
            abort();
        sparse->cells = grown;
    }
    if (abs(x) >= SPARSE_REACH || abs(y) >= SPARSE_REACH)
        abort();
    sparse->cells[sparse->count++] = (struct sparse_cell){x, y};
}

void sparse_add(struct sparse *sparse, int x, int y) {
    if (!sparse_has(sparse, x, y))
        append(sparse, x, y);
}

void sparse_add_all(struct sparse *sparse, const struct sparse *more, int dx, int dy) {
    for (size_t i = 0; i < more->count; i++)
        sparse_add(sparse, more->cells[i].x + dx, more->cells[i].y + dy);
}

bool sparse_equals(const struct sparse *a, const struct sparse *b, int dx, int dy) {
    for (size_t i = 0; i < a->count && a->count == b->count; i++)
        if (!sparse_has(b, a->cells[i].x + dx, a->cells[i].y + dy))
            return false;
    return a->count == b->count;
}

static void step(const struct sparse *old, const bool next[512], struct sparse *new) {
    for (size_t i = 0; i < old->count; i++)
        for (int bit = 0; bit < 9; bit++)
            *block_at(old->cells[i].x + bit % 3 - 1, old->cells[i].y + bit / 3 - 1) |=
                (uint16_t)(1 << bit);
    new->count = 0;
    for (size_t i = 0; i < old->count; i++)
        for (int bit = 0; bit < 9; bit++) {
            int x = old->cells[i].x + bit % 3 - 1, y = old->cells[i].y + bit / 3 - 1;
            if (next[*block_at(x, y)])
                append(new, x, y);
            *block_at(x, y) = 0;
        }
}

void sparse_run(struct sparse *sparse, const bool next[512], long generations) {
    struct sparse spare = {0};
    for (; generations > 0; generations--) {
        step(sparse, next, &spare);
        struct sparse held = *sparse;
        *sparse = spare;
        spare = held;
    }
    sparse_free(&spare);
}
