/* A search as text, for the scheduler: what the job is, and what it has found. */
#ifndef MOORE_PUZZLE_SEARCH_TALLY_H
#define MOORE_PUZZLE_SEARCH_TALLY_H

#include "base/buffer.h"
#include "puzzle/search/record.h"

/* `search` names its method, not MOORE_METHOD_AUTO. */
void tally_describe(const moore_puzzle *puzzle, const moore_solve_options *search,
                    struct buffer *text);
moore_status tally_read_description(moore_span text, moore_puzzle **puzzle,
                                    moore_solve_options *search, moore_error *error);

/* The answer can be written apart, as adding it twice does no harm. */
void tally_write_answer(struct record *record, struct buffer *tally);
void tally_write_counts(struct record *record, struct buffer *tally);

/* The judge confirms any answer again. */
moore_status tally_add(struct record *record, const moore_puzzle *puzzle, moore_span tally,
                       moore_error *error);

#endif
