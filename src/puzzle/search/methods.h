/* The ways to search. Each leaves what it finds in the problem's results. */
#ifndef MOORE_PUZZLE_SEARCH_METHODS_H
#define MOORE_PUZZLE_SEARCH_METHODS_H

#include "puzzle/search/workers.h"

/* Iterative deepening on the population, from 0 up to last_population. Each is a stage of the
 * scheduler's. */
moore_status enumerate(struct workers *workers);

/* The search's bound, or that of the best answer so far if only better ones are wanted. */
uint64_t last_population(const moore_puzzle *puzzle, const moore_solve_options *search,
                         struct results *results);

/* One stage of an enumeration without classes: it runs every candidate that has the symmetry. */
moore_status decide_each(struct workers *workers, size_t population);

/* Tries random candidates, as the scheduler's only stage. */
moore_status sample(struct workers *workers);

/* Whether sampling is only after one good answer. It then draws no larger candidates than the best
 * so far, and ends when that is so small that enumeration will soon prove or beat it. */
bool sampling_adapts(const moore_solve_options *search);

#endif
