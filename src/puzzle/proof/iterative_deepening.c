#include "puzzle/proof/iterative_deepening.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/proof/prover.h"
#include "puzzle/search/results_text.h"
#include "puzzle/symmetry.h"
#include "sat/solver.h"

#include <math.h>

enum { MOST_SUITABLE_GENERATIONS = 64 };
static const double few_candidates = 2e6;

/* As population_within, but it counts only the candidates that have the puzzle's symmetry. */
static uint64_t symmetric_population_within(const moore_puzzle *puzzle, double limit) {
    if (!puzzle->symmetry)
        return population_within(puzzle->red.count, limit);
    struct bounds box = points_bounds(puzzle->red);
    double ways[CANDIDATE_MAX + 1] = {1}, total = 1;
    for (size_t i = 0; i < puzzle->red.count; i++) {
        struct point orbit[ORBIT_MAX];
        size_t size = puzzle_orbit(puzzle, box, puzzle->red.at[i], orbit);
        if (size && point_compare(&orbit[0], &puzzle->red.at[i]) == 0)
            for (size_t cells = CANDIDATE_MAX; cells >= size; cells--)
                ways[cells] += ways[cells - size];
    }
    for (size_t cells = 1; cells <= CANDIDATE_MAX; cells++) {
        total += ways[cells];
        if (total > limit)
            return cells - 1;
    }
    return puzzle->red.count <= CANDIDATE_MAX ? MOORE_UNBOUNDED : CANDIDATE_MAX;
}

bool sat_suits(const moore_puzzle *puzzle, const moore_solve_options *search, uint64_t *few_cells) {
    uint64_t last =
        MIN(search->max_generations, puzzle->generation ? puzzle->generation : MOORE_UNBOUNDED);
    if (last > MOST_SUITABLE_GENERATIONS || !solver_is_present())
        return false;
    /* Enumeration's cost grows with the candidates, and the solver's with the generations. */
    double break_even = few_candidates * exp2((double)last / 2);
    *few_cells = symmetric_population_within(puzzle, few_candidates);
    return search->max_population > symmetric_population_within(puzzle, break_even);
}

/* The empty answer may be used, unless it has to be carried. */
static uint64_t fewest_cells(const moore_puzzle *puzzle) {
    return puzzle->goal == GOAL_TRANSPORT;
}

static moore_status solve_generation(struct prover *prover, const moore_puzzle *puzzle,
                                     const moore_solve_options *search, uint64_t generation,
                                     uint64_t too_many) {
    if (generation < puzzle->generation)
        return MOORE_OK;
    if (search->first)
        return prover_find_any(prover, generation, search->max_population);
    if (search->all)
        TRY(prover_find_all(prover, generation, search->max_population));
    if ((search->all && !search->certificate) || too_many == fewest_cells(puzzle))
        return MOORE_OK;
    return prover_solve_generation(prover, generation, MIN(search->max_population, too_many - 1));
}

static moore_status solve_generations(struct prover *prover, const moore_puzzle *puzzle,
                                      const moore_solve_options *search, struct results *results,
                                      struct scheduler *scheduler) {
    bool is_bounded = search->max_generations != MOORE_UNBOUNDED || puzzle->generation;
    for (;;) {
        uint64_t unit = 0;
        TRY(scheduler_claim(scheduler, &unit, scheduler->job->error));
        uint64_t too_many = results_too_many_at(results, unit + 1);
        bool is_unbeatable = too_many == fewest_cells(puzzle) && is_bounded && !search->all;
        bool is_too_late = puzzle->generation && unit >= puzzle->generation;
        if (unit >= search->max_generations || is_unbeatable || is_too_late)
            return scheduler_end_stage(scheduler);
        if (too_many != UINT64_MAX && !is_bounded && !search->all)
            return MOORE_OK;
        scheduler->job->progress = (moore_progress){"generations", (double)unit, 0};
        TRY(solve_generation(prover, puzzle, search, unit + 1, too_many));
        if (search->first && results_best_population(results) != UINT64_MAX)
            return MOORE_OK; /* with the generation unfinished, so that it is not excluded */
        /* The prover adds to the totals, but those of a cluster are on another rank. */
        TRY(results_submit(scheduler, unit, scheduler->link ? results : NULL, results,
                           scheduler->job->error));
    }
}

moore_status search_by_sat(const moore_puzzle *puzzle, const moore_solve_options *search,
                           struct results *results, struct scheduler *scheduler) {
    for (;;) {
        bool is_begun = false;
        TRY(scheduler_begin_stage(scheduler, scheduler->state.stage == 0, &is_begun));
        if (!is_begun)
            return MOORE_OK;
        struct prover *prover = NULL;
        moore_status status =
            prover_new(puzzle, search->certificate, results, scheduler->job, &prover);
        if (status == MOORE_OK)
            status = solve_generations(prover, puzzle, search, results, scheduler);
        prover_free(prover);
        if (status != MOORE_OK || scheduler->state.stage == 0)
            return status;
    }
}
