/* What stands behind the public moore_solution. */
#ifndef MOORE_PUZZLE_SEARCH_SOLUTION_H
#define MOORE_PUZZLE_SEARCH_SOLUTION_H

#include "puzzle/search/results.h"

struct solution {
    moore_solution summary; /* first, so that a pointer to it is a pointer to the whole */
    const moore_puzzle *puzzle;
    moore_puzzle *own_puzzle; /* the same, if it came from a checkpoint; otherwise NULL */
    struct results results;
    char *answer;
    moore_entry *entries; /* these two, and their answers, are from malloc */
    moore_destination *destinations;
};

moore_status solution_new(const moore_solve_options *search, uint64_t memory,
                          struct solution **solution, moore_error *error);

/* Fills in the rest of the summary, from the results, `searched` and `stop`. */
moore_status solution_conclude(struct solution *solution, const moore_solve_options *search,
                               moore_error *error);

#endif
