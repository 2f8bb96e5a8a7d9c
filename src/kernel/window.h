/* The kernel's routine for searches, which step very many small patterns.
 *
 * It takes a pattern's bounding box, steps it with a few spare rows and columns round it, and crops
 * it again. The lanes of a vector hold rows that are far apart, so a cell's neighbours above and
 * below are in the vectors before and after its own, and the work follows the height closely. */
#ifndef MOORE_KERNEL_WINDOW_H
#define MOORE_KERNEL_WINDOW_H

#include "kernel/circuit.h"

#include <stddef.h>

enum {
    WINDOW_SPARE = 2,    /* the fewest spare rows or columns on each side */
    WINDOW_PADDING = 12, /* the most spare rows on each side */
    WINDOW_WORK = 5
};

/* A bounding box. Each row is window_pitch words, with the leftmost cell in the lowest bit of the
 * first. WINDOW_PADDING rows of zeros lie before the first row, and after the last. */
struct window {
    int32_t left, top, width, height;
    uint64_t *rows;
};

/* The states at which to stop: those with at most `strays` cells outside the columns from `left` to
 * `right`, and those of at most `width` columns and `cells` cells. */
struct watch {
    int32_t left, right, strays;
    int32_t width, cells;
};

struct window_steps {
    unsigned generations;
    bool is_watched; /* the last of them gave a state that the watch describes, or an empty one */
};

static inline size_t window_pitch(int32_t width) {
    return ((size_t)width + 63) / 64;
}

/* The words that the result of a step may need. The work needs WINDOW_WORK times as many. */
static inline size_t window_room(const struct window *from) {
    return window_pitch(from->width + 2 * WINDOW_SPARE) *
           ((size_t)from->height + 4 * (size_t)WINDOW_PADDING + WINDOW_PADDING / 2);
}

struct window_kernel {
    /* Advances a window that is not empty, under a rule without B0, by 1 to `generations`. It stops
     * early for the watch, or when the spare rows or columns are used up. The new rows go somewhere
     * in `to`, where the old ones may be too. An empty result has a width of 0. */
    struct window_steps (*advance)(const struct circuit *circuit, struct window *window,
                                   unsigned generations, const struct watch *watch, uint64_t *to,
                                   uint64_t *work);
};

#endif
