/* A search's results as text, for the scheduler. docs/long-jobs.md shows the lines. */
#ifndef MOORE_PUZZLE_SEARCH_RESULTS_TEXT_H
#define MOORE_PUZZLE_SEARCH_RESULTS_TEXT_H

#include "puzzle/search/results.h"
#include "share/scheduler.h"

/* Writes all of `counted`, which may be NULL, and the best answer of `best`. The two may differ,
 * since adding an answer twice does no harm. */
void results_write_text(struct results *counted, struct results *best, struct buffer *text);

/* Submits the same text as the results of a unit. */
moore_status results_submit(struct scheduler *scheduler, uint64_t unit, struct results *counted,
                            struct results *best, moore_error *error);

/* The judge confirms any answer again. */
moore_status results_add_text(struct results *results, const moore_puzzle *puzzle, moore_span text,
                              moore_error *error);

#endif
