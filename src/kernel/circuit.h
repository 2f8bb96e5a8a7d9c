/* A two-state rule in the form that the kernels run. rule/compile.c makes these. */
#ifndef MOORE_KERNEL_CIRCUIT_H
#define MOORE_KERNEL_CIRCUIT_H

#include <stdbool.h>
#include <stdint.h>

enum circuit_kind {
    CIRCUIT_LIFE,       /* B3/S23, which has gates of its own */
    CIRCUIT_TOTALISTIC, /* depends on the cell and on the total of its 3x3 block */
    CIRCUIT_GENERAL     /* any function of the nine cells */
};

/* What a term of a totalistic rule is: bit 0 is its value for a dead cell, bit 1 for a live one. */
enum term { TERM_NEVER, TERM_IF_DEAD, TERM_IF_ALIVE, TERM_ALWAYS };

enum { TOTALISTIC_TERMS = 10, GENERAL_TERMS = 128 };

/* The next state is the XOR of every terms[i] whose i has no bit that some number lacks. That costs
 * two operations a term, where a tree of selections takes three.
 *
 * Totalistic: the number is the block's total, and a term is an `enum term`.
 * General: the number's bits are the cells SW, E, centre, W, NE, N and NW, from the lowest. A term
 * is itself such a sum over the other two: its bits stand for 1, SE, S, and SE & S. */
struct circuit {
    enum circuit_kind kind;
    uint8_t terms[GENERAL_TERMS];
};

enum { MAX_PLANES = 9 };

/* A whole rule, bit-sliced. A cell is one bit in each of `planes` planes, as rule/planes.h says. */
struct sliced_rule {
    struct circuit circuits[2]; /* for stepping from even generations, and from odd ones */
    bool alternates;            /* whether those two differ, as they do under most B0 rules */
    unsigned states, planes;
};

#endif
