/* Pruning a candidate while it runs. A run is cut short only by a proof that it will never meet the
 * goal: it repeats, it joins an earlier run that failed, or a ship escapes from it. Candidates that
 * need no run at all are pruned by classes.h. */
#ifndef MOORE_PUZZLE_SEARCH_PRUNE_RUNNING_H
#define MOORE_PUZZLE_SEARCH_PRUNE_RUNNING_H

#include "puzzle/search/run.h"

void prune_start(struct run *run);

/* How many generations the run's next step should take. */
static inline unsigned prune_interval(const struct run *run) {
    return run->generation < 16 && !run->is_sample ? 8 : 16;
}

/* Comes after each step of `length` generations, and sets `run->is_over` if there is a proof. */
moore_status prune_run(struct run *run, unsigned length);

/* Comes after each state that was tested for the goal. Those are dear, so a repeat among them ends
 * the run at once. */
moore_status prune_watched(struct run *run);

/* Enters a run that is over in the transposition table, if it can prune others. */
void prune_remember(struct run *run, const struct candidate *candidate);

/* Likewise for a sample, be it over or dropped, but only among the recent states. */
void prune_remember_sample(struct run *run);

#endif
