/* Testing a run for the goal.
 *
 * One run stands for its class: every candidate with the same first generation. Under `vanish` and
 * `match` they all fare alike. Under `transport` each has a goal of its own, so each arrival, a
 * state that lies wholly in the destination, is moved back to the red cells: it is an answer if it
 * belongs to the class. That finds the answers whose spare cells die without a trace, though they
 * are never run themselves. */
#ifndef MOORE_PUZZLE_SEARCH_GOAL_H
#define MOORE_PUZZLE_SEARCH_GOAL_H

#include "puzzle/search/run.h"

/* Tests each of the `length` generations after `run->before`, which is at `run->generation`, and
 * adds any answer to the results. */
moore_status goal_test_step(struct run *run, unsigned length);

/* Lists the candidate that the run's arrival would be the answer for, as bitboard_list does. */
moore_status goal_list_arrival(struct run *run, struct points *cells);

#endif
