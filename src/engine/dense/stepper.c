#include "engine/dense/stepper.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/dense/margin.h"

enum {
    COMPARISON_INTERVAL = GRID_DEEP_MARGIN, /* in generations; even, so that the parities agree */
    FIRST_COMPARISON = 256                  /* past what a judge asks for */
};

moore_status grid_stepper_init(struct grid_stepper *stepper, const struct compiled_rule *rule,
                               struct grid *planes, unsigned parity, const struct surface *surface,
                               struct job *job) {
    *stepper = (struct grid_stepper){.rule = rule, .planes = planes, .parity = parity, .job = job};
    cycle_finder_restart(&stepper->cycle, FIRST_COMPARISON);
    uint64_t bytes = (uint64_t)(rule_planes(rule) + rule_seen_planes(rule)) * planes->block_size;
    TRY(budget_take(&job->budget, bytes, job->error));
    stepper->charged = bytes;
    for (unsigned plane = 0; plane < rule_seen_planes(rule); plane++)
        TRY(grid_init_like(&stepper->spares[plane], planes, job->error));
    return sweeper_init(&stepper->sweeper, rule, planes, surface, job);
}

void grid_stepper_release(struct grid_stepper *stepper) {
    grid_stepper_clear_margin(stepper);
    sweeper_release(&stepper->sweeper);
    for (unsigned plane = 0; plane < rule_seen_planes(stepper->rule); plane++)
        grid_release(&stepper->spares[plane]);
    cycle_finder_release(&stepper->cycle, stepper->job);
    budget_return(&stepper->job->budget, stepper->charged);
}

void grid_stepper_clear_margin(struct grid_stepper *stepper) {
    for (unsigned plane = 0; plane < rule_planes(stepper->rule); plane++)
        margin_clear(&stepper->planes[plane]);
}

void grid_stepper_note_edit(struct grid_stepper *stepper) {
    stepper->period = stepper->age = 0;
    stepper->sweeper.may_skip = false;
    cycle_finder_restart(&stepper->cycle, FIRST_COMPARISON);
}

static void step_higher_states(struct grid_stepper *stepper) {
    uint8_t *planes[MAX_PLANES];
    for (unsigned plane = 0; plane < rule_planes(stepper->rule); plane++)
        planes[plane] = stepper->planes[plane].origin;
    rule_finish_step(stepper->rule, planes, stepper->spares->origin,
                     stepper->planes->rows * stepper->planes->stride);
}

static void step_all_planes(struct grid_stepper *stepper) {
    struct patch from[MAX_PLANES], to[MAX_PLANES];
    for (unsigned plane = 0; plane < rule_planes(stepper->rule); plane++) {
        from[plane] = (struct patch){stepper->planes[plane].origin, stepper->planes->stride};
        to[plane] = (struct patch){stepper->spares[plane].origin, stepper->planes->stride};
    }
    rule_step_planes(stepper->rule, from, to, stepper->planes->width, stepper->planes->rows);
}

static void step(struct grid_stepper *stepper, size_t generations) {
    struct sweeper *sweeper = &stepper->sweeper;
    unsigned seen = rule_seen_planes(stepper->rule);
    for (size_t depth = 0; generations > 0; generations -= depth) {
        depth = MIN(generations, sweeper->max_depth);
        for (unsigned plane = 0; plane < seen; plane++)
            margin_fill(&stepper->planes[plane], &sweeper->surface, sweeper->max_depth);
        if (seen > 1)
            step_all_planes(stepper);
        else
            sweep(sweeper, stepper->parity, stepper->planes, stepper->spares, depth);
        if (rule_planes(stepper->rule) > seen)
            step_higher_states(stepper);
        for (unsigned plane = 0; plane < seen; plane++) {
            struct grid old = stepper->planes[plane];
            stepper->planes[plane] = stepper->spares[plane];
            stepper->spares[plane] = old;
        }
        stepper->age += depth;
        stepper->parity ^= depth % 2;
    }
}

static void look_for_cycle(struct grid_stepper *stepper) {
    grid_stepper_clear_margin(stepper); /* so that equal states are equal bytes */
    moore_span state[MAX_PLANES];
    for (unsigned plane = 0; plane < rule_planes(stepper->rule); plane++) {
        const struct grid *grid = &stepper->planes[plane];
        state[plane] = (moore_span){grid->origin, grid->rows * grid->stride};
    }
    stepper->period = cycle_finder_see(&stepper->cycle, stepper->age, state,
                                       rule_planes(stepper->rule), stepper->job);
}

void grid_stepper_advance(struct grid_stepper *stepper, uint64_t generations) {
    while (generations > 0) {
        uint64_t batch = MIN(generations, COMPARISON_INTERVAL - stepper->age % COMPARISON_INTERVAL);
        step(stepper, (size_t)batch);
        generations -= batch;
        if (!stepper->period && stepper->age >= FIRST_COMPARISON &&
            stepper->age % COMPARISON_INTERVAL == 0)
            look_for_cycle(stepper);
        if (stepper->period)
            generations %= stepper->period;
    }
}
