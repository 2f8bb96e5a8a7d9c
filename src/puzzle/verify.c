#include "puzzle/verify.h"

#include "base/error.h"
#include "pattern/measure.h"

static moore_status count_cells(const moore_pattern *answer, struct job *job, uint64_t *count) {
    struct big population;
    int64_t value = 0;
    TRY(pattern_population(answer, &population, job));
    if (!big_to_int64(&population, &value))
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "the answer has more than 2^63 cells; expected one that fits the red box");
    *count = (uint64_t)value;
    return MOORE_OK;
}

moore_status puzzle_verify(const moore_puzzle *puzzle, const moore_pattern *answer,
                           const moore_verify_options *options, struct job *job,
                           struct verification *verification) {
    struct placement *placement = &verification->placement;
    struct judge *judge = &verification->judge;
    *verification = (struct verification){0};
    judge_init(judge, puzzle, job);
    if (answer->rule.states > 2)
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "the answer's rule %s has %u states; expected only live and dead cells",
                    rule_name(&answer->rule).text, answer->rule.states);
    uint64_t last = stepper_limit_run(&judge->stepper, options->max_generations);
    TRY(count_cells(answer, job, &verification->population));
    if (verification->population > (uint64_t)PICTURE_SIDE_MAX * PICTURE_SIDE_MAX)
        placement->is_far_off = true;
    else
        TRY(puzzle_place(&judge->stepper, puzzle, answer, options, placement));
    if (!surface_is_infinite_plane(&answer->rule.surface) && !options->is_placed &&
        !placement->is_scene)
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "the answer is on the bounded grid of %s, whose coordinates do not tell where "
                    "it lies in the red box; expected its place to be given, or a whole scene",
                    rule_name(&answer->rule).text);
    verification->is_placed = true;
    if (placement->is_far_off) {
        return judgement_set(&judge->judgement, FINDING_NEVER, "cells lie far outside the red box");
    }
    verification->population = placement->answer.count;
    return judge_run(judge, cell_list_points(&placement->answer), last);
}

void verification_release(struct verification *verification) {
    ARRAY_RELEASE(verification->judge.stepper.job, verification->placement.answer);
    judge_release(&verification->judge);
}
