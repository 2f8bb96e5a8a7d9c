/* What a player sees. */
#ifndef MOORE_MINES_ODDS_POSITION_H
#define MOORE_MINES_ODDS_POSITION_H

#include "moore/position.h"

enum { POSITION_CELLS_MAX = 1 << 28, SHOWS_OUTSIDE = 11, NEIGHBOURS = 8 };

/* The cells lie inside a border of SHOWS_OUTSIDE, so that every one has eight neighbours. One
 * border cell serves both the end of a row and the start of the next. */
struct moore_position {
    uint32_t width, height, stride;
    uint32_t size; /* of `shows` */
    uint64_t mines;
    uint32_t around[NEIGHBOURS]; /* added to a cell, modulo 2^32, these give its neighbours */
    uint8_t shows[];
};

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
