#include "puzzle/search/prune/long_runs.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <stdlib.h>

/* Life settles in the end, while many rules fill the plane, so it is followed much further. */
enum { LIFE_GENERATIONS = 1 << 17 };

/* How many more generations the judge may take. Without a bound from the user, that includes the
 * time for a glider to reach the goal. */
static uint64_t generations_allowed(const struct run *run) {
    const struct problem *problem = run->problem;
    if (problem->max_generations != UINT64_MAX)
        return problem->max_generations - run->generation;
    struct bounds now = bitboard_bounds(&run->now), goal = problem->goal_box;
    int32_t way = 0;
    if (problem->goal_cells.count)
        way = MAX(MAX(goal.right - now.right, now.left - goal.left),
                  MAX(goal.bottom - now.bottom, now.top - goal.top));
    bool is_life = problem->circuit.kind == CIRCUIT_LIFE;
    return 4 * (uint64_t)MAX(way, 0) + (is_life ? LIFE_GENERATIONS : run->generation);
}

static moore_status judge_for_goal(struct run *run, struct points cells,
                                   struct judgement *judgement) {
    moore_puzzle question = *run->problem->puzzle;
    question.generation = 0;
    question.alive = cells;
    if (question.goal == GOAL_TRANSPORT) {
        question.goal = GOAL_MATCH;
        question.either = problem_goal_cells(run->problem);
        question.shift = (struct point){0, 0};
    }
    return puzzle_judge(&question, (struct points){0}, generations_allowed(run), run->scratch.job,
                        judgement);
}

/* Whether cells on the two tracks are too far apart for the red box, from now on. */
static bool are_too_far_apart(const struct track *a, struct track b, struct window red) {
    for (int d = 0; d < DIRECTION_COUNT; d++)
        b.fronts[d] += abs(directions[d].x) * red.width + abs(directions[d].y) * red.height;
    return tracks_stay_apart(a, &b);
}

/* The generation by which a pattern has fitted the red box if it ever does, or UINT64_MAX. */
static uint64_t find_deadline(const struct fate *fate, struct window red) {
    const struct part *parts = fate->parts.at;
    const struct track *witness = &fate->growth.witness;
    bool moves_as_one = fate->kind == FATE_SETTLED;
    for (size_t i = 0; i < fate->parts.count; i++) {
        if (!parts[i].is_isolated)
            continue;
        moves_as_one = moves_as_one && track_compare(&parts[0].track, &parts[i].track) == 0;
        if (witness->period && are_too_far_apart(&parts[i].track, *witness, red))
            return 0;
        for (size_t j = 0; j < i; j++)
            if (parts[j].is_isolated && are_too_far_apart(&parts[i].track, parts[j].track, red))
                return 0;
    }
    uint64_t period = moves_as_one ? (uint64_t)parts_period(&fate->parts) : 0;
    return period ? fate->examined + period : UINT64_MAX;
}

/* The parts of a settled pattern are not examined again, so their tracks are moved on here. */
static bool have_drifted_apart(const struct fate *fate, struct window red) {
    struct track first = {0};
    for (size_t i = 0; fate->kind == FATE_SETTLED && i < fate->parts.count; i++) {
        struct track track = fate->parts.at[i].track;
        int64_t age = (int64_t)(fate->generation - fate->examined);
        for (int d = 0; d < DIRECTION_COUNT; d++)
            track.fronts[d] += age * dot(directions[d], track.shift) / track.period + 1;
        if (i == 0)
            first = track;
        else if (are_too_far_apart(&first, track, red))
            return true;
    }
    return false;
}

static bool fits(const struct cell_set *cells, struct window red) {
    int64_t fronts[DIRECTION_COUNT];
    cell_set_fronts(cells, fronts);
    return fronts[0] + fronts[4] < red.width && fronts[2] + fronts[6] < red.height;
}

static moore_status run_until_it_fits(struct fate *fate, struct window red,
                                      struct judgement *judgement) {
    uint64_t deadline = find_deadline(fate, red);
    *judgement = (struct judgement){.finding = FINDING_NOT_YET};
    while (judgement->finding == FINDING_NOT_YET && fate->generation < fate->last) {
        uint64_t examined = fate->examined;
        enum fate_kind kind = fate->kind;
        TRY(fate_step(fate));
        if (fate->examined != examined || fate->kind != kind)
            deadline = find_deadline(fate, red);
        judgement->generation = fate->generation;
        if (fate->now.count && fits(&fate->now, red))
            judgement->finding = FINDING_MEETS_GOAL;
        else if (!fate->now.count || fate->generation >= deadline || have_drifted_apart(fate, red))
            judgement->finding = FINDING_NEVER;
    }
    return MOORE_OK;
}

static moore_status judge_for_map(struct run *run, struct points cells,
                                  struct judgement *judgement) {
    struct stepper *stepper = &run->escape.stepper;
    struct cell_set start = {0};
    struct fate fate = {0};
    moore_status status = cell_set_from_points(stepper, &start, cells, (struct point){0, 0});
    if (status == MOORE_OK)
        status = fate_start(&fate, stepper, &start, generations_allowed(run), true);
    if (status == MOORE_OK)
        status = run_until_it_fits(&fate, run->problem->red.box, judgement);
    fate_release(&fate);
    cell_set_release(stepper, &start);
    return status;
}

moore_status long_run_judge(struct run *run, struct judgement *judgement) {
    struct points cells;
    TRY(bitboard_list(&run->scratch, &run->now, &cells));
    return (run->problem->search->map ? judge_for_map : judge_for_goal)(run, cells, judgement);
}
