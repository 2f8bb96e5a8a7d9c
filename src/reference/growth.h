/* The proof that a gun, a puffer, a rake or the like grows for ever. See docs/identify.md. */
#ifndef MOORE_REFERENCE_GROWTH_H
#define MOORE_REFERENCE_GROWTH_H

#include "reference/track.h"

struct growth {
    int64_t period; /* 0 if nothing was proved */
    uint64_t cells; /* gained in a period, in the long run */
    /* Some live cell is always on this track; its period is 0 if no moving one is known. */
    struct track witness;
};

/* Tries to prove that the cell set gains the same number of cells in every `period` from now on. */
moore_status growth_prove(struct stepper *stepper, const struct cell_set *set, int64_t period,
                          struct growth *growth);

#endif
