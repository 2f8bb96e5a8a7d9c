/* From an answer as a player saved it, to a ruling. */
#include "base/error.h"
#include "pattern/measure.h"
#include "puzzle/judge.h"
#include "puzzle/placement.h"
#include "puzzle/show.h"

#include <stdlib.h>
#include <string.h>

/* The ruling comes first, so that one pointer stands for both. */
struct dossier {
    moore_ruling ruling;
    struct judgement judgement;
    moore_error failure;
    char warning[2 * MOORE_RULE_SIZE + 64];
    char *picture;
};

static moore_status draw(const moore_puzzle *puzzle, struct points answer,
                         struct dossier *dossier) {
    dossier->ruling.answer = dossier->picture = answer_draw(puzzle, answer, '\n');
    return dossier->picture ? MOORE_OK : FAIL_MEMORY(&dossier->failure);
}

static void warn(const moore_puzzle *puzzle, const moore_pattern *answer,
                 const struct placement *placement, struct dossier *dossier) {
    struct rule_name own = rule_name(&answer->rule), used = rule_name(&puzzle->rule);
    if (strcmp(own.text, used.text) != 0) {
        snprintf(dossier->warning, sizeof dossier->warning,
                 "the answer is judged under the puzzle's rule %s, not %s", used.text, own.text);
        dossier->ruling.warning = dossier->warning;
    } else if (placement->is_offset) {
        dossier->ruling.warning =
            "the answer's cells do not start at its 0,0, so they lie that much beyond the place "
            "given; if the file has them in place already, give none";
    } else if (placement->may_be_scene) {
        dossier->ruling.warning =
            "all of the pattern is judged as the answer, since it fits the red "
            "box; if it is a whole scene, give its place";
    } else if (!placement->is_scene) {
        dossier->ruling.warning = answer->origin_warning;
    }
}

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

static moore_status verify(struct stepper *stepper, const moore_puzzle *puzzle,
                           const moore_pattern *answer, const moore_verify_options *options,
                           struct placement *placement, struct dossier *dossier) {
    if (answer->rule.states > 2)
        return FAIL(&dossier->failure, MOORE_BAD_ARGUMENT,
                    "the answer's rule %s has %u states; expected only live and dead cells",
                    rule_name(&answer->rule).text, answer->rule.states);
    uint64_t last = stepper_take_charge(stepper, options->max_generations);
    TRY(count_cells(answer, stepper->job, &dossier->ruling.population));
    if (dossier->ruling.population > (uint64_t)PICTURE_SIDE_MAX * PICTURE_SIDE_MAX)
        placement->is_far_off = true;
    else
        TRY(puzzle_place(stepper, puzzle, answer, options, placement));
    if (!surface_is_infinite_plane(&answer->rule.surface) && !options->is_placed &&
        !placement->is_scene)
        return FAIL(&dossier->failure, MOORE_BAD_ARGUMENT,
                    "the answer is on the bounded grid of %s, whose coordinates do not tell where "
                    "it lies in the red box; "
                    "expected its place to be given, or a whole scene",
                    rule_name(&answer->rule).text);
    TRY(draw(puzzle, placement->answer.cells, dossier));
    warn(puzzle, answer, placement, dossier);
    if (placement->is_far_off) {
        dossier->judgement =
            (struct judgement){FINDING_NEVER, 0, "cells lie far outside the red box"};
        return MOORE_OK;
    }
    dossier->ruling.is_scene = placement->is_scene;
    dossier->ruling.population = placement->answer.cells.count;
    return puzzle_judge_and_explain(stepper, puzzle, placement->answer.cells, last,
                                    &dossier->judgement);
}

moore_status moore_puzzle_verify(const moore_puzzle *puzzle, const moore_pattern *answer,
                                 const moore_verify_options *options, const moore_limits *limits,
                                 moore_ruling **ruling, moore_error *error) {
    static const moore_verdict verdicts[] = {[FINDING_MEETS_GOAL] = MOORE_VERDICT_VALID,
                                             [FINDING_NEVER] = MOORE_VERDICT_INVALID,
                                             [FINDING_NOT_YET] = MOORE_VERDICT_UNDECIDED};
    *ruling = NULL;
    moore_verify_options chosen;
    TRY(OPTIONS_READ(&chosen, options, error));
    TRY(OPTIONS_CHECK(limits, error));
    struct dossier *dossier = calloc(1, sizeof *dossier);
    if (!dossier)
        return FAIL_MEMORY(error);
    struct job job;
    struct stepper stepper;
    struct placement placement = {0};
    job_start(&job, limits, &dossier->failure);
    stepper_init(&stepper, &puzzle->rule, &job);
    moore_status status = verify(&stepper, puzzle, answer, &chosen, &placement, dossier);
    listing_release(&stepper, &placement.answer);
    stepper_release(&stepper);
    if (status != MOORE_OK && !(status_is_limit(status) && dossier->picture)) {
        if (error)
            *error = dossier->failure;
        moore_ruling_free(&dossier->ruling);
        return status;
    }
    *ruling = &dossier->ruling;
    dossier->ruling.verdict = verdicts[dossier->judgement.finding];
    dossier->ruling.generation = dossier->judgement.generation;
    dossier->ruling.reason =
        status == MOORE_OK ? dossier->judgement.reason : dossier->failure.message;
    return MOORE_OK;
}

void moore_ruling_free(moore_ruling *ruling) {
    struct dossier *dossier = (struct dossier *)ruling;
    if (dossier)
        free(dossier->picture);
    free(dossier);
}
