/* What a player sees. */
#ifndef MOORE_MINES_ODDS_POSITION_H
#define MOORE_MINES_ODDS_POSITION_H

#include "moore/position.h"

enum { POSITION_CELLS_MAX = 1 << 28, NEIGHBOURS = 8 };

/* What a cell may show besides the public values. */
enum {
    SHOWS_OUTSIDE = MOORE_SHOWS_FLAG + 1,
    SHOWS_SAFE /* proved safe, with its hint yet to be seen */
};

/* The cells lie inside a border of SHOWS_OUTSIDE, so that every one has eight neighbours. One
 * border cell serves both the end of a row and the start of the next. */
struct moore_position {
    uint32_t width, height, stride;
    uint32_t size; /* of `shows` */
    uint64_t mines;
    uint32_t around[NEIGHBOURS]; /* added to a cell, modulo 2^32, these give its neighbours */
    uint8_t shows[];
};

/* The size of a set of neighbours. Without a popcount instruction, the builtin is a slow call. */
static inline int neighbours_in(uint8_t set) {
    return (int)(((set * 0x08040201U >> 3 & 0x11111111U) * 0x11111111U) >> 28);
}

moore_status position_check_size(size_t width, size_t height, moore_error *error);

/* The `size` of a position: its cells with the border, at a byte each. */
static inline uint32_t position_size(size_t width, size_t height) {
    return (uint32_t)((width + 1) * (height + 2) + 1);
}

static inline uint32_t position_cell(const moore_position *position, size_t x, size_t y) {
    return (uint32_t)((y + 1) * position->stride + x + 1);
}

static inline uint32_t position_x(const moore_position *position, uint32_t cell) {
    return cell % position->stride - 1;
}

static inline uint32_t position_y(const moore_position *position, uint32_t cell) {
    return cell / position->stride - 1;
}

#endif
