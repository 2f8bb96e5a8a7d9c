/* From an answer as a player saved it, to a ruling. */
#include "analysis/fate.h"
#include "pattern/measure.h"
#include "puzzle/judge.h"
#include "puzzle/placement.h"

#include <stdlib.h>
#include <string.h>

/* The ruling comes first, so that one pointer stands for both. */
struct record {
    moore_ruling ruling;
    struct judgement judgement;
    moore_error failure;
    char warning[2 * MOORE_RULE_SIZE + 64];
    char *picture;
};

static moore_status draw(const moore_puzzle *puzzle, struct points answer, struct record *record) {
    struct bounds red = points_bounds(puzzle->red);
    size_t pitch = (size_t)(red.right - red.left) + 2;
    size_t size = pitch * (size_t)(red.bottom - red.top + 1);
    char *picture = record->picture = calloc(size + 1, 1);
    if (!picture)
        return FAIL_MEMORY(&record->failure);
    for (size_t i = 0; i < size; i++)
        picture[i] = i % pitch == pitch - 1 ? '\n' : '.';
    for (size_t i = 0; i < answer.count; i++) {
        struct point cell = answer.at[i];
        if (cell.x >= red.left && cell.x <= red.right && cell.y >= red.top && cell.y <= red.bottom)
            picture[(size_t)(cell.y - red.top) * pitch + (size_t)(cell.x - red.left)] = 'X';
    }
    record->ruling.answer = picture;
    return MOORE_OK;
}

static void warn(const moore_puzzle *puzzle, const moore_pattern *answer,
                 const struct placement *placement, struct record *record) {
    struct rule_name own = rule_name(&answer->rule), used = rule_name(&puzzle->rule);
    if (strcmp(own.text, used.text) != 0) {
        snprintf(record->warning, sizeof record->warning,
                 "the answer is judged under the puzzle's rule %s, not %s", used.text, own.text);
        record->ruling.warning = record->warning;
    } else if (placement->is_offset) {
        record->ruling.warning =
            "the place given is that of the answer's 0,0, and its cells start further on; "
            "a file with no position and no dead edges goes exactly there";
    } else if (placement->may_be_scene) {
        record->ruling.warning =
            "all of the pattern is judged as the answer, since it fits the red "
            "box; if it is a whole scene, give its place";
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

static moore_status verify(struct physics *physics, const moore_puzzle *puzzle,
                           const moore_pattern *answer, const moore_verify_options *options,
                           struct placement *placement, struct record *record) {
    if (answer->rule.states > 2)
        return FAIL(&record->failure, MOORE_BAD_ARGUMENT,
                    "the answer's rule %s has %u states; expected only live and dead cells",
                    rule_name(&answer->rule).text, answer->rule.states);
    uint64_t last = physics_take_charge(physics, options->max_generations);
    TRY(count_cells(answer, physics->job, &record->ruling.population));
    if (record->ruling.population > (uint64_t)PICTURE_SIDE_MAX * PICTURE_SIDE_MAX)
        placement->is_far_off = true;
    else
        TRY(puzzle_place(physics, puzzle, answer, options, placement));
    if (!surface_is_infinite_plane(&answer->rule.surface) && !options->is_placed &&
        !placement->is_scene)
        return FAIL(&record->failure, MOORE_BAD_ARGUMENT,
                    "the answer is on the bounded grid of %s, whose coordinates do not tell where "
                    "it lies in the red box; "
                    "expected its place to be given, or a whole scene",
                    rule_name(&answer->rule).text);
    TRY(draw(puzzle, placement->answer.cells, record));
    warn(puzzle, answer, placement, record);
    if (placement->is_far_off) {
        record->judgement =
            (struct judgement){FINDING_NEVER, 0, "cells lie far outside the red box"};
        return MOORE_OK;
    }
    record->ruling.is_scene = placement->is_scene;
    record->ruling.population = placement->answer.cells.count;
    return puzzle_judge_and_explain(physics, puzzle, placement->answer.cells, last,
                                    &record->judgement);
}

moore_status moore_puzzle_verify(const moore_puzzle *puzzle, const moore_pattern *answer,
                                 const moore_verify_options *options, const moore_limits *limits,
                                 moore_ruling **ruling, moore_error *error) {
    static const moore_verdict verdicts[] = {[FINDING_MEETS_GOAL] = MOORE_VERDICT_VALID,
                                             [FINDING_NEVER] = MOORE_VERDICT_INVALID,
                                             [FINDING_NOT_YET] = MOORE_VERDICT_UNDECIDED};
    *ruling = NULL;
    struct record *record = calloc(1, sizeof *record);
    if (!record)
        return FAIL_MEMORY(error);
    moore_verify_options chosen;
    struct job job;
    struct physics physics;
    struct placement placement = {0};
    options_copy(&chosen, sizeof chosen, options);
    job_start(&job, limits, &record->failure);
    physics_init(&physics, &puzzle->rule, &job);
    moore_status status = verify(&physics, puzzle, answer, &chosen, &placement, record);
    listing_release(&physics, &placement.answer);
    physics_release(&physics);
    if (status != MOORE_OK && !(status_is_limit(status) && record->picture)) {
        if (error)
            *error = record->failure;
        moore_ruling_free(&record->ruling);
        return status;
    }
    *ruling = &record->ruling;
    record->ruling.verdict = verdicts[record->judgement.finding];
    record->ruling.generation = record->judgement.generation;
    record->ruling.reason = status == MOORE_OK ? record->judgement.reason : record->failure.message;
    return MOORE_OK;
}

void moore_ruling_free(moore_ruling *ruling) {
    struct record *record = (struct record *)ruling;
    if (record)
        free(record->picture);
    free(record);
}
