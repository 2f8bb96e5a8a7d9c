/* The search by SAT, from generation 1 up. */
#ifndef MOORE_PUZZLE_PROOF_DEEPEN_H
#define MOORE_PUZZLE_PROOF_DEEPEN_H

#include "puzzle/search/record.h"
#include "share/scheduler.h"

/* Whether the bounds suit SAT better than enumeration. If so, enumeration is still the quicker up
 * to `*few_cells`. */
bool deepening_suits(const moore_puzzle *puzzle, const moore_solve_options *search,
                     uint64_t *few_cells);

/* Settles the generations up to the search's bound, or if it has none, up to the first that has an
 * answer. They are the units of the scheduler's one stage, from generation 1 as unit 0. */
moore_status deepen(const moore_puzzle *puzzle, const moore_solve_options *search,
                    struct record *record, struct scheduler *scheduler);

#endif
