/* A pattern on the infinite plane, in the form that searches step.
 *
 * A bitboard is one of the kernel's windows, with its memory: the pattern's bounding box, as rows
 * of bits. It is cropped after each step. So it follows its pattern wherever that goes, costs what
 * the pattern's size costs, and has one form for each shape. */
#ifndef MOORE_PUZZLE_SEARCH_BITBOARD_H
#define MOORE_PUZZLE_SEARCH_BITBOARD_H

#include "base/array.h"
#include "base/map.h"
#include "kernel/kernel.h"
#include "kernel/window.h"
#include "pattern/points.h"

/* Inside out, so that it adds nothing to a union. */
#define NO_BOUNDS ((struct bounds){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

/* All zero is the empty bitboard. */
struct bitboard {
    struct window box;
    ARRAY(uint64_t) words; /* which hold the box's rows, and their padding */
};

/* What one thread needs to work on bitboards. It starts with the first three members set. */
struct scratch {
    const struct kernel *kernel;
    const struct circuit *circuit;
    struct job *job;
    ARRAY(uint64_t) work;
    ARRAY(struct point) cells;
};

void scratch_release(struct scratch *scratch);

/* Makes `board` the union of another bitboard, or NULL, and some cells, in any order. */
moore_status bitboard_set(struct scratch *scratch, struct bitboard *board,
                          const struct bitboard *base, struct points cells);

static inline moore_status bitboard_copy(struct scratch *scratch, struct bitboard *board,
                                         const struct bitboard *from) {
    return bitboard_set(scratch, board, from, (struct points){0});
}

/* Makes `to` what `from` becomes in `generations`, 1 or more, or sooner if the watch sees a state.
 * They may be the same. */
moore_status bitboard_watch(struct scratch *scratch, const struct bitboard *from,
                            unsigned generations, const struct watch *watch, struct bitboard *to,
                            struct window_steps *steps);

/* The same, without a watch. */
moore_status bitboard_advance(struct scratch *scratch, const struct bitboard *from,
                              unsigned generations, struct bitboard *to);

/* Lists the cells in reading order. The list belongs to the scratch, until the next call. */
moore_status bitboard_list(struct scratch *scratch, const struct bitboard *board,
                           struct points *cells);

size_t bitboard_population(const struct scratch *scratch, const struct bitboard *board);

/* How many cells both have. */
size_t bitboard_count_shared(const struct bitboard *a, const struct bitboard *b);

/* The box round the cells that only one of them has, or NO_BOUNDS. */
struct bounds bitboard_difference(const struct bitboard *a, const struct bitboard *b);

/* Whether the two differ at most in their place. */
bool bitboard_same_shape(const struct bitboard *a, const struct bitboard *b);

uint64_t bitboard_shape_hash(const struct bitboard *board);

static inline uint64_t bitboard_hash(const struct bitboard *board) {
    uint64_t place = (uint64_t)(uint32_t)board->box.left << 32 | (uint32_t)board->box.top;
    return hash_pair(bitboard_shape_hash(board), place);
}

static inline bool bitboard_equals(const struct bitboard *a, const struct bitboard *b) {
    return a->box.left == b->box.left && a->box.top == b->box.top && bitboard_same_shape(a, b);
}

static inline bool bitboard_is_empty(const struct bitboard *board) {
    return board->box.width == 0;
}

static inline struct point bitboard_corner(const struct bitboard *board) {
    return (struct point){board->box.left, board->box.top};
}

static inline struct bounds bitboard_bounds(const struct bitboard *board) {
    struct window box = board->box;
    return bitboard_is_empty(board) ? NO_BOUNDS
                                    : (struct bounds){box.left, box.top, box.left + box.width - 1,
                                                      box.top + box.height - 1};
}

/* The words in all its rows. */
static inline size_t bitboard_size(const struct bitboard *board) {
    return window_pitch(board->box.width) * (size_t)board->box.height;
}

static inline bool bitboard_holds(const struct bitboard *board, struct point cell) {
    struct window box = board->box;
    uint32_t x = (uint32_t)(cell.x - box.left), y = (uint32_t)(cell.y - box.top);
    return x < (uint32_t)box.width && y < (uint32_t)box.height &&
           box.rows[y * window_pitch(box.width) + x / 64] >> x % 64 & 1;
}

#endif
