/* Any function of nine states, in the form that the kernels run. rule/lookup.c makes these.
 *
 * A pattern meets few of the blocks that its rule allows, so nothing is worked out in advance. This
 * is HashLife at its two smallest levels, with caches that may forget. Each square of 4x4 cells
 * gets a number. Four numbers stand for 8x8 cells, whose middle a generation or two later is again
 * a square. Only for a new 8x8 are single cells looked up, and only for a new block of 3x3 is the
 * function asked. */
#ifndef MOORE_KERNEL_LOOKUP_H
#define MOORE_KERNEL_LOOKUP_H

#include <stddef.h>
#include <stdint.h>

enum { SQUARE_SIDE = 4, MOST_SQUARES = 1 << 16 };

/* A byte for each cell, in reading order. Number 0 is the empty square. */
struct lookup_square {
    uint64_t halves[2];
};

struct middle_entry {
    uint64_t quarters; /* four numbers, the lowest for the north-west */
    uint32_t generations, middle;
};

/* A row of a block is three bytes of a word, the lowest for the west. Zeroed memory says that empty
 * space stays empty, which is true of every rule that gets here. */
struct cell_entry {
    uint64_t upper_rows;
    uint32_t lower_row, next;
};

/* Each cache is direct-mapped. It starts by using only its first entries, so that a short run
 * touches little memory, and takes in more of them as it fills. */
struct cache_use {
    size_t mask, misses;
};

enum { FIRST_CACHE_SIZE = 1 << 9 };
enum { NUMBER_CACHE_SIZE = 1 << 18, MIDDLE_CACHE_SIZE = 1 << 17, CELL_CACHE_SIZE = 1 << 15 };

struct lookup {
    unsigned (*next)(const void *context, const uint8_t block[9]);
    const void *context;
    uint32_t seen[3]; /* for each row, the bytes that `next` depends on */

    size_t last_square;
    struct cache_use number_use, middle_use, cell_use;
    struct lookup_square squares[MOST_SQUARES];
    struct middle_entry middles[MIDDLE_CACHE_SIZE];
    struct cell_entry cells[CELL_CACHE_SIZE];
    uint16_t numbers[NUMBER_CACHE_SIZE];
};

/* Once it is zeroed, and its first three members are set. */
void lookup_start(struct lookup *lookup);

/* The square in the middle of four, up to 2 generations on. Each is given by its 16 bytes. */
struct lookup_square lookup_middle(struct lookup *lookup, const void *const squares[4],
                                   unsigned generations);

/* Advances 32x32 states by up to 8 generations. Each two of those, and an odd one, leave two cells
 * at every edge as they were. */
void lookup_advance(struct lookup *lookup, uint8_t *states, unsigned generations);

static inline unsigned lookup_halo(unsigned generations) {
    return generations + generations % 2;
}

#endif
