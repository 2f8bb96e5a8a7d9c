/* The search by SAT: iterative deepening on the generation, as in bounded model checking. */
#ifndef MOORE_PUZZLE_PROOF_ITERATIVE_DEEPENING_H
#define MOORE_PUZZLE_PROOF_ITERATIVE_DEEPENING_H

#include "puzzle/search/results.h"
#include "share/scheduler.h"

/* Whether the bounds suit SAT better than enumeration. If so, enumeration is still the quicker up
 * to `*few_cells`. */
bool sat_suits(const moore_puzzle *puzzle, const moore_solve_options *search, uint64_t *few_cells);

/* Decides the generations up to the search's bound, or if it has none, up to the first that has an
 * answer. They are the units of the scheduler's one stage, from generation 1 as unit 0. */
moore_status search_by_sat(const moore_puzzle *puzzle, const moore_solve_options *search,
                           struct results *results, struct scheduler *scheduler);

#endif
