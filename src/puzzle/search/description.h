/* What a search is, as text for the scheduler: all that its results and its units depend on. */
#ifndef MOORE_PUZZLE_SEARCH_DESCRIPTION_H
#define MOORE_PUZZLE_SEARCH_DESCRIPTION_H

#include "base/buffer.h"
#include "moore/solve.h"

/* `search` names its method, not MOORE_METHOD_AUTO. */
void search_describe(const moore_puzzle *puzzle, const moore_solve_options *search,
                     struct buffer *text);

/* It leaves out the seed. */
moore_status search_read_description(moore_span text, moore_puzzle **puzzle,
                                     moore_solve_options *search, moore_error *error);

/* If `checkpoint` is of this enumeration but for a lower bound on the population, writes in
 * `extended` one from which this can go on. Otherwise it writes nothing. */
moore_status search_extend(const moore_puzzle *puzzle, const moore_solve_options *search,
                           moore_span checkpoint, struct buffer *extended, moore_error *error);

#endif
