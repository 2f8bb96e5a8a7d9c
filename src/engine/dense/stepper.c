#include "engine/dense/stepper.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/dense/margin.h"

#include <string.h>

enum {
    ROUND = GRID_DEEP_MARGIN, /* the generations between comparisons */
    FIRST_SNAPSHOT_AGE = 256, /* past what a judge asks for */
    BYTES_BETWEEN_CHECKS = 1 << 22
};

static moore_status charge(struct grid_stepper *stepper, size_t grids, moore_error *error) {
    TRY(budget_take(&stepper->job->budget, (uint64_t)grids * stepper->planes->block_size, error));
    stepper->charged += (uint64_t)grids * stepper->planes->block_size;
    return MOORE_OK;
}

moore_status grid_stepper_init(struct grid_stepper *stepper, const struct kernel *kernel,
                               const struct sliced_rule *law, struct grid *planes, unsigned parity,
                               const struct surface *surface, struct job *job) {
    *stepper = (struct grid_stepper){.law = law, .planes = planes, .parity = parity, .job = job};
    TRY(charge(stepper, law->planes + 1, job->error));
    TRY(grid_init_like(&stepper->spare, planes, job->error));
    TRY(sweeper_init(&stepper->sweeper, kernel, planes, surface, law->planes == 1, job));
    margin_fill(planes, surface, stepper->sweeper.max_depth);
    return MOORE_OK;
}

void grid_stepper_release(struct grid_stepper *stepper) {
    margin_clear(stepper->planes);
    sweeper_release(&stepper->sweeper, stepper->job);
    grid_release(&stepper->spare);
    for (unsigned plane = 0; plane < stepper->law->planes; plane++)
        grid_release(&stepper->snapshot[plane]);
    budget_return(&stepper->job->budget, stepper->charged);
}

static void decay(struct grid_stepper *stepper) {
    const struct grid *grid = stepper->planes;
    uint8_t *planes[MAX_PLANES];
    for (unsigned plane = 0; plane < stepper->law->planes; plane++)
        planes[plane] = stepper->planes[plane].origin;
    stepper->sweeper.kernel->decay(stepper->law, planes, stepper->spare.origin,
                                   grid->rows * grid->stride);
    /* The margin's cells have aged too, and must not make equal states look different. */
    for (unsigned plane = 1; plane < stepper->law->planes; plane++)
        for (size_t y = grid->height; y < grid->rows * GRID_BANDS; y++)
            line_clear(grid_line(&stepper->planes[plane], (ptrdiff_t)y), grid->width);
}

static void step(struct grid_stepper *stepper, size_t generations) {
    struct sweeper *sweeper = &stepper->sweeper;
    for (size_t depth = 0; generations > 0; generations -= depth) {
        depth = MIN(generations, sweeper->max_depth);
        const struct circuit *circuits[2] = {&stepper->law->circuits[stepper->parity],
                                             &stepper->law->circuits[!stepper->parity]};
        sweep(sweeper, circuits, stepper->planes, &stepper->spare, depth);
        if (stepper->law->planes > 1)
            decay(stepper);
        struct grid old = stepper->planes[0];
        stepper->planes[0] = stepper->spare;
        stepper->spare = old;
        margin_fill(stepper->planes, &sweeper->surface, sweeper->max_depth);
        stepper->age += depth;
        stepper->parity ^= depth % 2;
    }
}

static bool equals_snapshot(struct grid_stepper *stepper) {
    for (size_t i = 0; i < stepper->planes->rows; i++) {
        size_t row = (stepper->differing_row + i) % stepper->planes->rows;
        for (unsigned plane = 0; plane < stepper->law->planes; plane++)
            if (memcmp(grid_row(&stepper->planes[plane], (ptrdiff_t)row),
                       grid_row(&stepper->snapshot[plane], (ptrdiff_t)row),
                       stepper->planes->width) != 0) {
                stepper->differing_row = row;
                return false;
            }
    }
    return true;
}

/* Without the memory for a snapshot the answer still comes, only later. */
static void take_snapshot(struct grid_stepper *stepper) {
    for (unsigned plane = 0; plane < stepper->law->planes; plane++) {
        struct grid *copy = &stepper->snapshot[plane];
        if (!copy->block && (charge(stepper, 1, NULL) != MOORE_OK ||
                             grid_init_like(copy, stepper->planes, NULL) != MOORE_OK))
            return;
        memcpy(copy->block, stepper->planes[plane].block, copy->block_size);
    }
}

static void watch_for_cycle(struct grid_stepper *stepper) {
    if (stepper->snapshot[stepper->law->planes - 1].block && equals_snapshot(stepper)) {
        stepper->period = stepper->age - stepper->snapshot_age;
    } else if (stepper->age >= MAX(2 * stepper->snapshot_age, (uint64_t)FIRST_SNAPSHOT_AGE)) {
        stepper->snapshot_age = stepper->age;
        take_snapshot(stepper);
    }
}

moore_status grid_stepper_advance(struct grid_stepper *stepper, uint64_t steps, uint64_t *taken) {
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
            unchecked += stepper->planes->block_size * ROUND;
            if (!stepper->period && stepper->age % ROUND == 0)
                watch_for_cycle(stepper);
        }
        steps -= covered;
        *taken += covered;
        stepper->job->progress.done += (double)covered;
    }
    return MOORE_OK;
}
