/* A two-state rule in the form that the kernels run. rule/compile.c makes these. */
#ifndef MOORE_KERNEL_CIRCUIT_H
#define MOORE_KERNEL_CIRCUIT_H

#include <stdbool.h>
#include <stdint.h>

enum circuit_kind {
    CIRCUIT_LIFE,       /* B3/S23, which has gates of its own */
    CIRCUIT_TOTALISTIC, /* depends on the cell and on the total of its 3x3 block */
    CIRCUIT_ISOTROPIC,  /* the same for a block's rotations and reflections */
    CIRCUIT_GENERAL     /* any function of the nine cells */
};

enum { CIRCUIT_TERMS = 128, TERM_UNIT = 8 };

/* A rule in algebraic normal form (a Reed-Muller expansion): an XOR of products of its inputs. That
 * costs two operations a term, where a tree of selections takes three.
 *
 * Each kind has up to nine inputs, which are the bits of a number; see rule/compile.c. Term i is
 * multiplied by the inputs in 4 * i. It is itself one of the 16 functions of the lowest two inputs,
 * x and y, with a bit for each of 1, x, y and xy.
 *
 * Loads are scarce, so a word holds two terms, the even one in its low half. A term is stored times
 * TERM_UNIT, which makes it an offset that an address can scale. */
struct circuit {
    enum circuit_kind kind;
    uint32_t terms[CIRCUIT_TERMS / 2];
};

enum { MAX_PLANES = 9 };

/* A whole rule, bit-sliced. A cell is one bit in each of `planes` planes, as rule/planes.h says. */
struct sliced_rule {
    struct circuit circuits[2]; /* for stepping from even generations, and from odd ones */
    bool alternates;            /* whether those two differ, as they do under most B0 rules */
    unsigned states, planes;
    struct lookup *lookup; /* if not NULL, it takes the place of the circuits; see lookup.h */
};

#endif
