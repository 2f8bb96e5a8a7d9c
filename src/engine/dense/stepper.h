/* Steps a grid on a bounded surface, and notices when it has fallen into a cycle. */
#ifndef MOORE_ENGINE_DENSE_STEPPER_H
#define MOORE_ENGINE_DENSE_STEPPER_H

#include "base/cycle.h"
#include "engine/dense/sweep.h"

struct grid_stepper {
    /* 0 until the grid is seen to repeat; from then on, a multiple of its period. */
    uint64_t period;
    uint64_t age; /* the generations really computed */

    const struct compiled_rule *rule;
    struct grid *planes; /* the caller's; those that are seen swap places with the spares */
    struct grid spares[MAX_PLANES];
    unsigned parity;
    struct sweeper sweeper;
    struct cycle_finder cycle;
    struct job *job;
    uint64_t charged; /* to the job's budget */
};

/* `planes` are as many grids as the rule needs, at a generation of that `parity`, and `surface` has
 * their size. The stepper needs grid_stepper_release even if this fails. */
moore_status grid_stepper_init(struct grid_stepper *stepper, const struct compiled_rule *rule,
                               struct grid *planes, unsigned parity, const struct surface *surface,
                               struct job *job);
void grid_stepper_release(struct grid_stepper *stepper);

/* Advances the grid. It does not look at the job's clock. */
void grid_stepper_advance(struct grid_stepper *stepper, uint64_t generations);

/* Clears the grid's margin, as others who read it expect. */
void grid_stepper_clear_margin(struct grid_stepper *stepper);

/* Must follow any change to the cells. */
void grid_stepper_note_edit(struct grid_stepper *stepper);

#endif
