#include "puzzle/proof/deepen.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/proof/prover.h"
#include "sat/solver.h"

#include <math.h>

enum { MOST_SUITABLE_GENERATIONS = 64 };
static const double few_candidates = 2e6;

/* The most cells for which there are no more candidates than `limit`. */
static uint64_t population_within(size_t red, double limit) {
    double ways = 1, total = 1;
    for (size_t cells = 1; cells <= red; cells++) {
        ways = ways * (double)(red - cells + 1) / (double)cells;
        total += ways;
        if (total > limit)
            return cells - 1;
    }
    return MOORE_UNBOUNDED;
}

bool deepening_suits(const moore_puzzle *puzzle, const moore_search *search, uint64_t *few_cells) {
    if (search->max_generations > MOST_SUITABLE_GENERATIONS || solver_require(NULL) != MOORE_OK)
        return false;
    /* Enumeration's cost grows with the candidates, and the solver's with the generations. */
    double break_even = few_candidates * exp2((double)search->max_generations / 2);
    *few_cells = population_within(puzzle->red.count, few_candidates);
    return search->max_population > population_within(puzzle->red.count, break_even);
}

static moore_status settle_in_turn(struct prover *prover, const moore_puzzle *puzzle,
                                   const moore_search *search, struct record *record,
                                   struct job *job, uint64_t *excluded) {
    bool is_bounded = search->max_generations != MOORE_UNBOUNDED;
    uint64_t fewest_possible = puzzle->goal == GOAL_TRANSPORT;
    for (*excluded = 0; *excluded < search->max_generations; ++*excluded) {
        uint64_t to_beat = record_population(record);
        if (to_beat == fewest_possible || (to_beat != UINT64_MAX && !is_bounded))
            break;
        job->progress = (moore_progress){"generations", (double)*excluded, 0};
        TRY(prover_settle(prover, *excluded + 1, MIN(search->max_population, to_beat - 1)));
    }
    return MOORE_OK;
}

moore_status deepen(const moore_puzzle *puzzle, const moore_search *search, struct record *record,
                    struct job *job, uint64_t *excluded) {
    struct prover *prover = NULL;
    moore_status status = prover_new(puzzle, search->certificate, record, job, &prover);
    if (status == MOORE_OK)
        status = settle_in_turn(prover, puzzle, search, record, job, excluded);
    prover_free(prover);
    return status;
}
