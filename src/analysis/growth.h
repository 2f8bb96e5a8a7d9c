/* The proof that a gun, a puffer, a rake or the like grows for ever. See docs/identify.md. */
#ifndef MOORE_ANALYSIS_GROWTH_H
#define MOORE_ANALYSIS_GROWTH_H

#include "analysis/course.h"

struct growth {
    int64_t period; /* 0 if nothing was proved */
    uint64_t cells; /* gained in each period */
    /* Some live cell is always on this course; its period is 0 if no moving one is known. */
    struct course scout;
};

/* Tries to prove that the world gains the same number of cells in every `period` from now on. */
moore_status growth_prove(struct physics *physics, const struct world *world, int64_t period,
                          struct growth *growth);

#endif
