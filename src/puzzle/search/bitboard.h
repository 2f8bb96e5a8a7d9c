/* A pattern on the infinite plane, in the form that searches step.
 *
 * A bitboard is the pattern's bounding box, cut into bands of 48 rows. Each band is one of the
 * kernel's windows, whose other 16 rows repeat the 8 above and the 8 below, so it can go 8
 * generations by itself. The result is then cropped and cut again. So a bitboard follows its
 * pattern wherever that goes, costs what the pattern's size costs, and has one form for each shape.
 */
#ifndef MOORE_PUZZLE_SEARCH_BITBOARD_H
#define MOORE_PUZZLE_SEARCH_BITBOARD_H

#include "base/array.h"
#include "kernel/window.h"
#include "pattern/points.h"

enum { BITBOARD_STEP = 8, BAND_ROWS = 64 - 2 * BITBOARD_STEP };

/* The bits of a column that are the band's own. */
#define BAND_BITS (((UINT64_C(1) << BAND_ROWS) - 1) << BITBOARD_STEP)

/* Inside out, so that it adds nothing to a union. */
#define NO_BOUNDS ((struct bounds){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

/* All zero is the empty bitboard. */
struct bitboard {
    int32_t left, top, width, height;
    size_t bands;
    ARRAY(uint64_t) words; /* a margin of zeros before each band, and one after the last */
};

/* What one thread needs to work on bitboards. It starts with the first three members set. */
struct scratch {
    const struct window_kernel *kernel;
    const struct circuit *circuit;
    struct job *job;
    ARRAY(uint64_t) columns;
    ARRAY(struct point) cells;
};

void scratch_release(struct scratch *scratch);

/* Makes `board` the union of another bitboard, or NULL, and some cells, in any order. */
moore_status bitboard_set(struct scratch *scratch, struct bitboard *board,
                          const struct bitboard *base, struct points cells);

/* Makes `to` what `from` becomes in 1 to BITBOARD_STEP generations. They may be the same. */
moore_status bitboard_advance(struct scratch *scratch, const struct bitboard *from,
                              unsigned generations, struct bitboard *to);

/* Lists the cells, in no useful order. The list belongs to the scratch, until the next call. */
moore_status bitboard_list(struct scratch *scratch, const struct bitboard *board,
                           struct points *cells);

/* Whether the two differ at most in their place. */
bool bitboard_same_shape(const struct bitboard *a, const struct bitboard *b);

uint64_t bitboard_hash(const struct bitboard *board);

static inline bool bitboard_equals(const struct bitboard *a, const struct bitboard *b) {
    return a->left == b->left && a->top == b->top && bitboard_same_shape(a, b);
}

static inline bool bitboard_is_empty(const struct bitboard *board) {
    return board->bands == 0;
}

static inline struct bounds bitboard_bounds(const struct bitboard *board) {
    return (struct bounds){board->left, board->top, board->left + board->width - 1,
                           board->top + board->height - 1};
}

static inline uint64_t *bitboard_band(const struct bitboard *board, size_t band) {
    return board->words.at + WINDOW_MARGIN + band * ((size_t)board->width + WINDOW_MARGIN);
}

/* The row that the lowest bit of a band's columns stands for. */
static inline int32_t bitboard_band_top(const struct bitboard *board, size_t band) {
    return board->top - BITBOARD_STEP + (int32_t)band * BAND_ROWS;
}

#endif
