/* Runs that have grown large or old. The reference stepper suits sparse patterns, and knows more
 * proofs. */
#ifndef MOORE_PUZZLE_SEARCH_PRUNE_LONG_RUNS_H
#define MOORE_PUZZLE_SEARCH_PRUNE_LONG_RUNS_H

#include "puzzle/search/run.h"

/* Finds when the run will next lie within the goal cells, or for a map, fit the red box. That is a
 * question about the whole class, which the puzzle's own goal is not. The generation counts from
 * the run's. */
moore_status long_run_judge(struct run *run, struct judgement *judgement);

#endif
