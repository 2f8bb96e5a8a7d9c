/* Steps a grid on a bounded surface, and notices when it has fallen into a cycle. */
#ifndef MOORE_ENGINE_DENSE_STEPPER_H
#define MOORE_ENGINE_DENSE_STEPPER_H

#include "engine/dense/sweep.h"

struct stepper {
    /* 0 until the grid is seen to repeat; from then on, a multiple of its period. */
    uint64_t period;

    struct grid *grid;
    struct grid spare;
    struct circuit circuit;
    struct sweeper sweeper;
    struct job *job;
    uint64_t charged; /* to the job's budget */
    uint64_t age;     /* the generations really computed */

    /* Brent's method: each state is compared with one kept from an age that doubles. */
    struct grid snapshot;
    uint64_t snapshot_age;
    size_t differing_row; /* where the last comparison ended, and the next starts */
};

/* `surface` has the grid's size. The stepper needs stepper_release even if this fails. */
moore_status stepper_init(struct stepper *stepper, const struct kernel *kernel, struct grid *grid,
                          const struct circuit *circuit, const struct surface *surface,
                          struct job *job);

/* Leaves the grid with a clean margin. */
void stepper_release(struct stepper *stepper);

/* Advances the grid, and adds the generations that it has covered to `*taken` and to the job's
 * progress. They are fewer than `steps` only if the job says stop. */
moore_status stepper_advance(struct stepper *stepper, uint64_t steps, uint64_t *taken);

#endif
