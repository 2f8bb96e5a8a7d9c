/* Steps a grid on a bounded surface, and notices when it has fallen into a cycle. */
#ifndef MOORE_ENGINE_DENSE_STEPPER_H
#define MOORE_ENGINE_DENSE_STEPPER_H

#include "engine/dense/sweep.h"

struct grid_stepper {
    /* 0 until the grid is seen to repeat; from then on, a multiple of its period. */
    uint64_t period;

    const struct sliced_rule *law;
    struct grid *planes; /* the caller's; the live cells swap places with `spare` */
    struct grid spare;
    unsigned parity;
    struct sweeper sweeper;
    struct job *job;
    uint64_t charged; /* to the job's budget */
    uint64_t age;     /* the generations really computed */

    /* Brent's method: each state is compared with one kept from an age that doubles. */
    struct grid snapshot[MAX_PLANES];
    uint64_t snapshot_age;
    size_t differing_row; /* where the last comparison ended, and the next starts */
};

/* `planes` are as many grids as the law asks for, at a generation of that `parity`, and `surface`
 * has their size. The stepper needs grid_stepper_release even if this fails. */
moore_status grid_stepper_init(struct grid_stepper *stepper, const struct kernel *kernel,
                               const struct sliced_rule *law, struct grid *planes, unsigned parity,
                               const struct surface *surface, struct job *job);

/* Leaves the live cells with a clean margin. */
void grid_stepper_release(struct grid_stepper *stepper);

/* Advances the grid, and adds the generations that it has covered to `*taken` and to the job's
 * progress. They are fewer than `steps` only if the job says stop. */
moore_status grid_stepper_advance(struct grid_stepper *stepper, uint64_t steps, uint64_t *taken);

#endif
