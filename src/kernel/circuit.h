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

/* The gates of a general rule read and write numbered wires. Wire 0 is always off and wire 1 always
 * on; gate i drives wire CIRCUIT_FIRST_GATE + i with `base` ^ (`cell` & `change`). */
struct gate {
    uint8_t cell; /* 0 to 8: SE S SW E centre W NE N NW */
    uint8_t base, change;
};

enum {
    CIRCUIT_TERMS = 10,
    CIRCUIT_FIRST_GATE = 2,
    /* A gate for each function of two cells, and a full binary tree over the other seven. */
    CIRCUIT_MAX_GATES = 14 + 127
};

struct circuit {
    enum circuit_kind kind;

    /* Totalistic: the next state is the XOR of every terms[i] whose i has no bit that the block's
     * total lacks. That costs two operations a term, where a tree of selections takes three. */
    uint8_t terms[CIRCUIT_TERMS];

    /* General. */
    uint8_t gate_count, output;
    struct gate gates[CIRCUIT_MAX_GATES];
};

enum { LAW_MAX_PLANES = 9 };

/* A whole rule, as the engines run it.
 *
 * A cell is one bit in each of `planes` planes. The first plane holds the live cells, state 1. The
 * others hold, in binary, the age of each dying cell, which is its state less 1. */
struct law {
    struct circuit circuits[2]; /* for stepping from even generations, and from odd ones */
    bool alternates;            /* whether those two differ, as they do under most B0 rules */
    unsigned states, planes;
};

#define LAW_OF_LIFE ((struct law){{{.kind = CIRCUIT_LIFE}, {.kind = CIRCUIT_LIFE}}, false, 2, 1})

#endif
