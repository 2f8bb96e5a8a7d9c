#include "puzzle/search/goal.h"

#include "base/error.h"
#include "puzzle/symmetry.h"

#include <stdlib.h>

enum { COMMON = 8 }; /* the meetings after which an arrival goes into the class filter */

/* The greatest distance at which a candidate that may join this run would still be listed. Those
 * have the same population, unless they are samples. */
static uint64_t distance_wanted(const struct run *run) {
    struct cutoff cutoff = run->unit->misses.cutoff;
    return cutoff.distance - (!run->is_sample && run->candidate.count > cutoff.population);
}

void goal_start(struct run *run) {
    const struct problem *problem = run->problem;
    run->watch = (struct watch){problem->goal_box.left, problem->goal_box.right,
                                (int32_t)MIN(distance_wanted(run), INT32_MAX),
                                problem->search->map ? problem->red.box.width : 0,
                                (int32_t)problem->max_population};
    run->nearest = (struct entry){run->candidate, 0, UINT64_MAX};
    run->is_telling = run->has_first = false;
    run->last_answer = 0;
}

moore_status goal_finish(struct run *run) {
    bool is_allowed = run->candidate.count || run->problem->puzzle->goal != GOAL_TRANSPORT;
    return is_allowed && run->nearest.generation && run->nearest.distance
               ? ranking_add(&run->unit->misses, run->nearest, run->scratch.job->error)
               : MOORE_OK;
}

moore_status goal_move_back(struct run *run, const struct bitboard *state, struct point shift,
                            struct points *cells) {
    struct bitboard moved = *state;
    moved.box.left -= shift.x;
    moved.box.top -= shift.y;
    TRY(bitboard_list(&run->scratch, &moved, cells));
    for (size_t i = 0; i < cells->count; i++)
        if (!bitboard_holds(&run->problem->red, cells->at[i]))
            cells->count = 0;
    if (puzzle_find_asymmetry(run->problem->puzzle, *cells) < cells->count)
        cells->count = 0;
    return MOORE_OK;
}

static moore_status first_generation(struct run *run, struct points cells, struct bitboard *first) {
    TRY(bitboard_set(&run->scratch, first, &run->problem->alive, cells));
    return bitboard_advance(&run->scratch, first, 1, first);
}

static moore_status find_first(struct run *run) {
    if (!run->has_first)
        TRY(first_generation(run, run->candidate, &run->first));
    run->has_first = true;
    return MOORE_OK;
}

moore_status goal_confirm_unmarked(struct run *run, bool *is_so) {
    if (!*is_so || !run->problem->filter.words.count)
        return MOORE_OK;
    TRY(find_first(run));
    *is_so = !class_filter_may_hold(&run->problem->filter, &run->first);
    return MOORE_OK;
}

/* Narrows some shifts to those that would put the state over all that the candidate changes in the
 * first generation, as every candidate of its class is. */
static moore_status narrow_to_class(struct run *run, const struct bitboard *state,
                                    struct bounds *shifts) {
    TRY(find_first(run));
    struct bounds near = bounds_widen(bitboard_bounds(state), 1);
    struct bounds effect = bitboard_difference(&run->first, &run->problem->alive_next);
    if (effect.left <= effect.right)
        *shifts = (struct bounds){MAX(shifts->left, near.left - effect.left),
                                  MAX(shifts->top, near.top - effect.top),
                                  MIN(shifts->right, near.right - effect.right),
                                  MIN(shifts->bottom, near.bottom - effect.bottom)};
    return MOORE_OK;
}

/* The shifts that put the red box round a state. */
static struct bounds shifts_round(const struct problem *problem, const struct bitboard *state) {
    struct bounds box = bitboard_bounds(state), red = problem->red_box;
    return (struct bounds){box.right - red.right, box.bottom - red.bottom, box.left - red.left,
                           box.top - red.top};
}

/* Adds an answer, unless the puzzle wants it at another generation. */
static moore_status report(struct run *run, struct points cells, struct point shift, bool is_own) {
    const struct problem *problem = run->problem;
    struct entry answer = {cells, run->generation, 0};
    struct job *job = run->scratch.job;
    if (run->generation < problem->puzzle->generation)
        return MOORE_OK;
    if (problem->puzzle->generation && problem->puzzle->goal == GOAL_TRANSPORT) {
        moore_puzzle moved = *problem->puzzle;
        struct judgement judgement;
        moved.shift = shift;
        TRY(puzzle_judge(&moved, cells, run->generation, job, &judgement));
        if (judgement.finding != FINDING_MEETS_GOAL)
            return MOORE_OK;
    }
    if (!is_own)
        return abs(shift.x) <= problem->reach && abs(shift.y) <= problem->reach
                   ? results_keep_destination(run->unit, shift, answer, job->error)
                   : MOORE_OK;
    /* The best answer counts at once, in case the unit is cut short. */
    if (results_would_be_best(problem->results, answer))
        TRY(results_add_answer(problem->results, problem->puzzle, answer, job));
    return ranking_add(&run->unit->answers, answer, job->error);
}

enum purpose { FOR_PUZZLE, FOR_MAP, FOR_NOTHING };

/* A sample stands only for itself, since each arrival gets a run of its own. */
static moore_status try_as_candidate(struct run *run, const struct bitboard *state,
                                     struct bounds shifts, enum purpose purpose, bool *is_met) {
    struct points cells = run->candidate;
    if (cells.count != bitboard_population(&run->scratch, state))
        return MOORE_OK;
    struct bounds box = points_bounds(cells);
    struct point shift = {state->box.left - box.left, state->box.top - box.top};
    bool is_same = shift.x >= shifts.left && shift.x <= shifts.right && shift.y >= shifts.top &&
                   shift.y <= shifts.bottom;
    for (size_t i = 0; i < cells.count && is_same; i++)
        is_same = bitboard_holds(state, point_sum(cells.at[i], shift));
    *is_met |= is_same;
    return is_same && purpose != FOR_NOTHING ? report(run, cells, shift, purpose == FOR_PUZZLE)
                                             : MOORE_OK;
}

/* Puts into `spare[0]` the first generation of the candidate that goal_move_back lists, if any. */
static moore_status move_back_and_step(struct run *run, const struct bitboard *state,
                                       struct point shift, struct points *cells) {
    TRY(job_spend(run->scratch.job, 8 * bitboard_size(&run->problem->alive_next) + 128));
    TRY(goal_move_back(run, state, shift, cells));
    return cells->count ? first_generation(run, *cells, &run->spare[0]) : MOORE_OK;
}

static moore_status mark_classes(struct run *run, const struct bitboard *state) {
    struct bounds shifts = shifts_round(run->problem, state);
    for (int32_t dy = shifts.top; dy <= shifts.bottom; dy++)
        for (int32_t dx = shifts.left; dx <= shifts.right; dx++) {
            struct points cells;
            TRY(move_back_and_step(run, state, (struct point){dx, dy}, &cells));
            if (cells.count)
                class_filter_mark(&run->problem->filter, &run->spare[0]);
        }
    return MOORE_OK;
}

/* Counts a meeting with a map's arrival, and says whether the class filter has all its classes. */
static moore_status note_meeting(struct run *run, const struct bitboard *state, bool *is_marked) {
    struct bitboard shape = *state;
    shape.box.left = shape.box.top = 0;
    uint64_t *meetings = recent_meet(&run->shapes, bitboard_hash(&shape), &shape);
    if (meetings && *meetings < COMMON && class_filter_has_room(&run->problem->filter)) {
        if (*meetings == COMMON - 1)
            TRY(mark_classes(run, state));
        ++*meetings;
    }
    *is_marked = meetings && *meetings == COMMON;
    return MOORE_OK;
}

/* Tries a state as the answer for each of some shifts, and sets `is_met` if it is one. */
static moore_status try_shifts(struct run *run, const struct bitboard *state, struct bounds shifts,
                               enum purpose purpose, bool *is_met) {
    if (run->is_sample)
        return try_as_candidate(run, state, shifts, purpose, is_met);
    bool is_marked = false;
    if (purpose != FOR_PUZZLE)
        TRY(note_meeting(run, state, &is_marked));
    run->is_telling |= !is_marked;
    bool is_foreign = is_marked;
    TRY(goal_confirm_unmarked(run, &is_foreign));
    if (is_foreign)
        return MOORE_OK;
    TRY(narrow_to_class(run, state, &shifts));
    for (int32_t dy = shifts.top; dy <= shifts.bottom; dy++)
        for (int32_t dx = shifts.left; dx <= shifts.right; dx++) {
            struct point shift = {dx, dy};
            struct points cells;
            TRY(move_back_and_step(run, state, shift, &cells));
            if (cells.count == 0 || !bitboard_equals(&run->first, &run->spare[0]))
                continue;
            *is_met = true;
            if (purpose != FOR_NOTHING)
                TRY(report(run, cells, shift, purpose == FOR_PUZZLE));
        }
    return MOORE_OK;
}

/* Smaller candidates of the run's class have had their own turn. */
static bool is_large_enough(const struct run *run, size_t population) {
    return population > 0 && (run->is_sample || population >= run->candidate.count);
}

static bool is_for_map(const struct run *run, const struct bitboard *state, size_t population) {
    const struct problem *problem = run->problem;
    return state->box.width <= problem->red.box.width &&
           state->box.height <= problem->red.box.height && is_large_enough(run, population) &&
           population <= problem->max_population;
}

moore_status goal_may_be_in_class(struct run *run, const struct bitboard *state, bool *may_be) {
    if (!is_for_map(run, state, bitboard_population(&run->scratch, state)))
        return MOORE_OK;
    run->is_telling |= run->is_sample;
    return try_shifts(run, state, shifts_round(run->problem, state), FOR_NOTHING, may_be);
}

static moore_status test_arrival(struct run *run, struct bounds shifts, enum purpose purpose) {
    bool is_met = false, matters = run->is_sample;
    TRY(try_shifts(run, &run->now, shifts, purpose, &is_met));
    run->last_answer = is_met ? run->generation : run->last_answer;
    if (run->listener.hear)
        TRY(run->listener.hear(run->listener.context, &run->now, shifts, purpose == FOR_PUZZLE,
                               &matters));
    run->is_telling |= matters;
    return MOORE_OK;
}

/* `least` is the distance for the most fortunate candidate that may join this run. */
static void note_distance(struct run *run, uint64_t distance, uint64_t least) {
    uint64_t wanted = distance_wanted(run);
    run->is_telling |= least <= wanted;
    if (distance <= wanted && distance < run->nearest.distance)
        run->nearest = (struct entry){run->candidate, run->generation, distance};
}

static moore_status test_transport(struct run *run, size_t population, size_t inside) {
    const struct problem *problem = run->problem;
    struct point shift = problem->puzzle->shift;
    size_t wanted = run->candidate.count, right = 0;
    for (size_t i = 0; i < wanted && inside; i++)
        right += bitboard_holds(&run->now, point_sum(run->candidate.at[i], shift));
    note_distance(run, population + wanted - 2 * right,
                  run->is_sample ? population - inside
                                 : population + wanted - 2 * MIN(inside, wanted));
    if (inside == population && is_large_enough(run, population) &&
        (!run->is_sample || population <= problem->max_population))
        TRY(test_arrival(run, point_bounds(shift), FOR_PUZZLE));
    if (problem->search->map && is_for_map(run, &run->now, population))
        TRY(test_arrival(run, shifts_round(problem, &run->now), FOR_MAP));
    return MOORE_OK;
}

moore_status goal_test(struct run *run) {
    const struct problem *problem = run->problem;
    size_t population = bitboard_population(&run->scratch, &run->now);
    size_t inside = bitboard_count_shared(&run->now, &problem->goal);
    if (problem->puzzle->goal == GOAL_TRANSPORT)
        return test_transport(run, population, inside);
    size_t distance = population - inside + problem->puzzle->target.count -
                      bitboard_count_shared(&run->now, &problem->target);
    note_distance(run, distance, distance);
    run->is_over = distance == 0;
    return run->is_over ? report(run, run->candidate, problem->puzzle->shift, true) : MOORE_OK;
}
