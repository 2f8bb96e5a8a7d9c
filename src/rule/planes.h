/* How a cell's state is held in bit planes, under every rule and in every engine.
 *
 * The first plane has the live cells, state 1. For a higher state, the others hold the state less
 * 1, in binary. So a two-state rule needs one plane, and under any rule the neighbours that count
 * are one plane, ready for the kernel. */
#ifndef MOORE_RULE_PLANES_H
#define MOORE_RULE_PLANES_H

#include "kernel/circuit.h"

static inline unsigned planes_for_states(unsigned states) {
    return states <= 2 ? 1 : 33 - (unsigned)__builtin_clz(states - 2);
}

/* Bit p is the cell's bit in plane p. */
static inline unsigned state_to_bits(unsigned state) {
    return state < 2 ? state : (state - 1) << 1;
}

static inline unsigned state_from_bits(unsigned bits) {
    return bits < 2 ? bits : (bits >> 1) + 1;
}

#endif
