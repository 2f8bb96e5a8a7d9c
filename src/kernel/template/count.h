/* The neighbour count that Life and Minesweeper share.
 *
 * It is bit-sliced: a number is held as one vector for each of its binary digits, so a gate works
 * on as many cells as a vector has bits. Each row's three cells are added once, and that sum serves
 * the three rows that touch it. */
#ifndef MOORE_KERNEL_TEMPLATE_COUNT_H
#define MOORE_KERNEL_TEMPLATE_COUNT_H

#include "kernel/template/vector.h"

/* Three cells in a row, and their sum. The compiler drops whatever a routine does not use. */
struct triple {
    vector west, centre, east;
    vector ones, twos;
};

/* The live cells of a 3x3 block, 0 to 9. */
struct total {
    vector ones, twos, fours, eights;
};

INLINE struct triple triple_of(vector west, vector centre, vector east) {
    vector ones = parity(east, west, centre);
#ifdef TERNARY
    vector twos = TERNARY(west, centre, ones, 0xD4); /* the majority, once `east` is overwritten */
#else
    vector twos = majority(east, west, centre);
#endif
    return (struct triple){west, centre, east, ones, twos};
}

/* For a grid's rows, where neighbours are in neighbouring bytes. */
INLINE struct triple triple_at(const uint8_t *bytes) {
    return triple_of(load(bytes - 1), load(bytes), load(bytes + 1));
}

/* The order of the rows does not change the total, but two calls with the same `a` and `b` share
 * the gates that add those. */
INLINE struct total total_of(struct triple a, struct triple b, struct triple c) {
    vector ones = a.ones ^ b.ones, carry = a.ones & b.ones, twos = parity(a.twos, b.twos, carry);
    vector two_to_five = (a.twos ^ b.twos) | (a.twos ^ carry);
    vector last_carry = ones & c.ones, last_twos = twos ^ c.twos;
    vector fours = flip_where(two_to_five, last_twos, twos ^ last_carry);
    return (struct total){ones ^ c.ones, last_twos ^ last_carry, fours, a.twos & b.twos & ~fours};
}

#endif
