/* The ways to search. Each leaves what it finds in the problem's results. */
#ifndef MOORE_PUZZLE_SEARCH_METHODS_H
#define MOORE_PUZZLE_SEARCH_METHODS_H

#include "puzzle/search/workers.h"

/* Iterative deepening on the population: from 0, up to the problem's bound or to that of the best
 * answer. Each is a stage of the scheduler's. */
moore_status enumerate(struct workers *workers);

/* Tries random candidates. It returns MOORE_OK only when it has an answer so small that enumeration
 * will soon prove or beat it. */
moore_status sample(struct workers *workers, const char *seed);

#endif
