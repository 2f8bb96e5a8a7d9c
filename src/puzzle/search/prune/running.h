/* Pruning a candidate while it runs. A run is cut short only by a proof that it will never meet the
 * goal: it repeats, it joins an earlier run that failed, or a ship escapes from it. Candidates that
 * need no run at all are pruned by classes.h. */
#ifndef MOORE_PUZZLE_SEARCH_PRUNE_RUNNING_H
#define MOORE_PUZZLE_SEARCH_PRUNE_RUNNING_H

#include "puzzle/search/run.h"

void prune_start(struct run *run);

/* Comes after each step, and sets `run->is_over` if there is a proof. */
moore_status prune_run(struct run *run);

/* Enters a run that is over in the transposition table, if it can prune others. */
void prune_remember(struct run *run, const struct candidate *candidate);

#endif
