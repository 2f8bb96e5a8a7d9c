#include "puzzle/search/goal.h"

#include "base/error.h"

#include <stdlib.h>

static bool is_within(const struct bitboard *bitboard, struct bounds box, int64_t slack) {
    struct bounds bounds = bitboard_bounds(bitboard);
    return bitboard_is_empty(bitboard) ||
           (bounds.left + slack >= box.left && bounds.right - slack <= box.right &&
            bounds.top + slack >= box.top && bounds.bottom - slack <= box.bottom);
}

static size_t count_shared(struct points cells, struct points others) {
    size_t count = 0;
    for (size_t i = 0; i < cells.count; i++)
        count += points_hold(others, cells.at[i]);
    return count;
}

moore_status goal_list_arrival(struct run *run, struct points *cells) {
    struct bitboard moved = run->arrival;
    moved.left -= run->problem->puzzle->shift.x;
    moved.top -= run->problem->puzzle->shift.y;
    TRY(bitboard_list(&run->scratch, &moved, cells));
    qsort(cells->at, cells->count, sizeof *cells->at, point_compare);
    return MOORE_OK;
}

static moore_status first_generation(struct run *run, struct points cells, struct bitboard *first) {
    TRY(bitboard_set(&run->scratch, first, &run->problem->alive, cells));
    return bitboard_advance(&run->scratch, first, 1, first);
}

static moore_status report(struct run *run, struct points answer, uint64_t generation) {
    return results_add_answer(run->problem->results, run->problem->puzzle,
                              (struct entry){answer, generation}, run->scratch.job);
}

static moore_status test_arrival(struct run *run, const struct bitboard *state,
                                 uint64_t generation) {
    struct bitboard *own = &run->spare[1], *other = &run->spare[2];
    struct points cells;
    run->has_arrival = true;
    TRY(bitboard_set(&run->scratch, &run->arrival, state, (struct points){0}));
    TRY(goal_list_arrival(run, &cells));
    TRY(first_generation(run, run->candidate, own));
    TRY(first_generation(run, cells, other));
    return bitboard_equals(own, other) ? report(run, cells, generation) : MOORE_OK;
}

static moore_status test_state(struct run *run, const struct bitboard *state, uint64_t generation) {
    const struct problem *problem = run->problem;
    if (!is_within(state, problem->goal_box, 0))
        return MOORE_OK;
    struct points cells, target = problem->puzzle->target;
    TRY(bitboard_list(&run->scratch, state, &cells));
    bool is_transport = problem->puzzle->goal == GOAL_TRANSPORT;
    if (is_transport && (cells.count == 0 || cells.count > problem->max_population))
        return MOORE_OK;
    if (count_shared(cells, problem_goal_cells(problem)) < cells.count)
        return MOORE_OK;
    if (is_transport)
        return test_arrival(run, state, generation);
    run->has_met_goal = count_shared(cells, target) == target.count;
    return run->has_met_goal ? report(run, run->candidate, generation) : MOORE_OK;
}

moore_status goal_test_step(struct run *run, unsigned length) {
    /* Nothing spreads faster than a cell a generation, so most steps need no closer look. */
    if (!is_within(&run->now, run->problem->goal_box, length - 1))
        return MOORE_OK;
    struct bitboard *state = &run->spare[0];
    for (unsigned i = 1; i <= length && !run->has_met_goal; i++) {
        TRY(bitboard_advance(&run->scratch, i == 1 ? &run->before : state, 1, state));
        TRY(test_state(run, state, run->generation + i));
    }
    return MOORE_OK;
}
