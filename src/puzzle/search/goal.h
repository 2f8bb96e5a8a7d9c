/* Testing a run for the goal, for near misses, and for a map's destinations.
 *
 * One run stands for its class: every candidate with the same first generation. Under `vanish` and
 * `match` they all fare alike. Under `transport` each has a goal of its own, so each arrival, a
 * state that lies wholly in a destination, is moved back to the red cells: it is an answer if it
 * belongs to the class. That finds the answers whose spare cells die without a trace, though they
 * are never run themselves. */
#ifndef MOORE_PUZZLE_SEARCH_GOAL_H
#define MOORE_PUZZLE_SEARCH_GOAL_H

#include "puzzle/search/run.h"

/* Sets the run's watch, so that the kernel stops at each state that may matter. */
void goal_start(struct run *run);

/* Tests the run's present state, and adds any answer to the results. */
moore_status goal_test(struct run *run);

/* Adds the run's nearest miss. */
moore_status goal_finish(struct run *run);

/* Whether a state, in some place, may be a candidate of the run's class. */
moore_status goal_may_be_in_class(struct run *run, const struct bitboard *state, bool *may_be);

/* Clears `is_so` if the class filter may hold the run's class. */
moore_status goal_confirm_unmarked(struct run *run, bool *is_so);

/* Lists the candidate that a state would be the answer for, as bitboard_list does. It lists nothing
 * if the state is not wholly in that destination, or lacks the puzzle's symmetry. */
moore_status goal_move_back(struct run *run, const struct bitboard *state, struct point shift,
                            struct points *cells);

#endif
