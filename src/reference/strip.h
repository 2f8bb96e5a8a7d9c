/* How a strip's place encodes its row and column. Only the cell set's own files need to know. */
#ifndef MOORE_REFERENCE_STRIP_H
#define MOORE_REFERENCE_STRIP_H

#include "reference/cell_set.h"

enum { STRIP_CELLS = 64 };

/* Adding this to a place goes a row down, and adding 1 goes a strip to the right. */
#define STRIP_ROW (INT64_C(1) << 32)

/* Keeps x from being negative. It is no multiple of a strip, so that small patterns near 0,0 lie in
 * the middle of one. */
#define STRIP_BIAS ((INT64_C(1) << 32) + 16)

static inline struct strip strip_of(struct point cell) {
    int64_t x = cell.x + STRIP_BIAS;
    return (struct strip){cell.y * STRIP_ROW + x / STRIP_CELLS, UINT64_C(1) << x % STRIP_CELLS};
}

static inline struct point strip_cell(int64_t place, int bit) {
    int64_t column = place & (STRIP_ROW - 1);
    return (struct point){(int32_t)(column * STRIP_CELLS + bit - STRIP_BIAS),
                          (int32_t)((place - column) / STRIP_ROW)};
}

#endif
