/* A pattern on the infinite plane, in the form that searches step.
 *
 * A sheet is the pattern's bounding box, cut into bands of 48 rows. Each band is one of the
 * kernel's windows, whose other 16 rows repeat the 8 above and the 8 below, so it can go 8
 * generations by itself. The result is then cropped and cut afresh. So a sheet follows its pattern
 * wherever that goes, costs what the pattern's size costs, and has one form for each shape. */
#ifndef MOORE_PUZZLE_SEARCH_SHEET_H
#define MOORE_PUZZLE_SEARCH_SHEET_H

#include "base/job.h"
#include "kernel/window.h"
#include "pattern/points.h"

enum { SHEET_LEAP = 8, BAND_ROWS = 64 - 2 * SHEET_LEAP };

/* The bits of a column that are the band's own. */
#define BAND_BITS (((UINT64_C(1) << BAND_ROWS) - 1) << SHEET_LEAP)

/* All zero is the empty sheet. */
struct sheet {
    int32_t left, top, width, height;
    size_t bands;
    uint64_t *words; /* a margin of zeros before each band, and one after the last */
    size_t capacity;
};

/* What one thread needs to work on sheets. It starts with the first three members set. */
struct desk {
    const struct window_kernel *kernel;
    const struct circuit *circuit;
    struct job *job;
    uint64_t *scratch;
    size_t scratch_capacity;
    struct point *listed;
    size_t listed_capacity;
};

void desk_release(struct desk *desk);
void sheet_release(struct desk *desk, struct sheet *sheet);

/* Makes `sheet` the union of another sheet and some cells, in any order. */
moore_status sheet_set(struct desk *desk, struct sheet *sheet, const struct sheet *base,
                       struct points cells);

/* Makes `to` what another sheet becomes in 1 to SHEET_LEAP generations. */
moore_status sheet_advance(struct desk *desk, const struct sheet *from, unsigned generations,
                           struct sheet *to);

/* Lists the cells, in no useful order. The list belongs to the desk, until the next call. */
moore_status sheet_list(struct desk *desk, const struct sheet *sheet, struct points *cells);

/* Whether the two differ at most in their place. */
bool sheet_same_shape(const struct sheet *a, const struct sheet *b);

uint64_t sheet_hash(const struct sheet *sheet);

static inline bool sheet_equals(const struct sheet *a, const struct sheet *b) {
    return a->left == b->left && a->top == b->top && sheet_same_shape(a, b);
}

static inline bool sheet_is_empty(const struct sheet *sheet) {
    return sheet->bands == 0;
}

static inline struct bounds sheet_bounds(const struct sheet *sheet) {
    return (struct bounds){sheet->left, sheet->top, sheet->left + sheet->width - 1,
                           sheet->top + sheet->height - 1};
}

static inline uint64_t *sheet_band(const struct sheet *sheet, size_t band) {
    return sheet->words + WINDOW_MARGIN + band * ((size_t)sheet->width + WINDOW_MARGIN);
}

/* The row that the lowest bit of a band's columns stands for. */
static inline int32_t sheet_band_top(const struct sheet *sheet, size_t band) {
    return sheet->top - SHEET_LEAP + (int32_t)band * BAND_ROWS;
}

static inline void sheet_swap(struct sheet *a, struct sheet *b) {
    struct sheet other = *a;
    *a = *b;
    *b = other;
}

#endif
