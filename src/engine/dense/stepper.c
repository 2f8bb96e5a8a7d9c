#include "engine/dense/stepper.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/dense/margin.h"

#include <string.h>

enum {
    ROUND = GRID_DEEP_MARGIN, /* the generations between comparisons */
    FIRST_SNAPSHOT_AGE = 128,
    BYTES_BETWEEN_CHECKS = 1 << 22
};

static moore_status add_grid(struct stepper *stepper, struct grid *grid, moore_error *error) {
    TRY(budget_take(&stepper->job->budget, stepper->grid->block_size, error));
    stepper->charged += stepper->grid->block_size;
    return grid_init_like(grid, stepper->grid, error);
}

moore_status stepper_init(struct stepper *stepper, const struct kernel *kernel, struct grid *grid,
                          const struct circuit *circuit, const struct surface *surface,
                          struct job *job) {
    *stepper = (struct stepper){.grid = grid, .circuit = *circuit, .job = job};
    TRY(budget_take(&job->budget, grid->block_size, job->error));
    stepper->charged = grid->block_size;
    TRY(add_grid(stepper, &stepper->spare, job->error));
    TRY(sweeper_init(&stepper->sweeper, kernel, grid, surface, true, job));
    margin_fill(grid, surface, stepper->sweeper.max_depth);
    return MOORE_OK;
}

void stepper_release(struct stepper *stepper) {
    margin_clear(stepper->grid);
    sweeper_release(&stepper->sweeper, stepper->job);
    grid_release(&stepper->spare);
    grid_release(&stepper->snapshot);
    budget_return(&stepper->job->budget, stepper->charged);
}

static void step(struct stepper *stepper, size_t generations) {
    struct sweeper *sweeper = &stepper->sweeper;
    const struct circuit *circuits[2] = {&stepper->circuit, &stepper->circuit};
    for (size_t depth = 0; generations > 0; generations -= depth) {
        depth = MIN(generations, sweeper->max_depth);
        sweep(sweeper, circuits, stepper->grid, &stepper->spare, depth);
        struct grid old = *stepper->grid;
        *stepper->grid = stepper->spare;
        stepper->spare = old;
        margin_fill(stepper->grid, &sweeper->surface, sweeper->max_depth);
        stepper->age += depth;
    }
}

static bool equals_snapshot(struct stepper *stepper) {
    const struct grid *grid = stepper->grid;
    for (size_t i = 0; i < grid->rows; i++) {
        size_t row = (stepper->differing_row + i) % grid->rows;
        if (memcmp(grid_row(grid, (ptrdiff_t)row), grid_row(&stepper->snapshot, (ptrdiff_t)row),
                   grid->width) != 0) {
            stepper->differing_row = row;
            return false;
        }
    }
    return true;
}

static void watch_for_cycle(struct stepper *stepper, uint64_t steps_left) {
    if (stepper->snapshot.block && equals_snapshot(stepper)) {
        stepper->period = stepper->age - stepper->snapshot_age;
        return;
    }
    if (stepper->age < MAX(2 * stepper->snapshot_age, (uint64_t)FIRST_SNAPSHOT_AGE) ||
        steps_left < stepper->age)
        return;
    stepper->snapshot_age = stepper->age;
    /* Without the memory for a snapshot the answer still comes, only later. */
    if (stepper->snapshot.block || add_grid(stepper, &stepper->snapshot, NULL) == MOORE_OK)
        memcpy(stepper->snapshot.block, stepper->grid->block, stepper->grid->block_size);
}

moore_status stepper_advance(struct stepper *stepper, uint64_t steps, uint64_t *taken) {
    size_t unchecked = 0;
    while (steps > 0) {
        uint64_t covered = stepper->period ? steps - steps % stepper->period : 0;
        if (covered == 0) {
            if (unchecked >= BYTES_BETWEEN_CHECKS) {
                TRY(job_check(stepper->job));
                unchecked = 0;
            }
            covered = MIN(steps, ROUND - stepper->age % ROUND);
            step(stepper, (size_t)covered);
            unchecked += stepper->grid->block_size * ROUND;
            if (!stepper->period && stepper->age % ROUND == 0)
                watch_for_cycle(stepper, steps - covered);
        }
        steps -= covered;
        *taken += covered;
        stepper->job->progress.done += (double)covered;
    }
    return MOORE_OK;
}
