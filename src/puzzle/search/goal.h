/* Watching a run for the goal.
 *
 * One run stands for its class: every candidate with the same first generation. Under `vanish` and
 * `match` they all fare alike. Under `transport` each has a goal of its own, so whenever the run
 * lies wholly in the destination, that state is moved back to the red cells and taken as a guess:
 * it is an answer if it belongs to the class. That finds the answers whose spare cells die without
 * a trace, though they are never run themselves. */
#ifndef MOORE_PUZZLE_SEARCH_GOAL_H
#define MOORE_PUZZLE_SEARCH_GOAL_H

#include "puzzle/search/quest.h"

/* Start from zero, with `quest` and `desk` set. */
struct watch {
    struct quest *quest;
    struct desk *desk;
    struct sheet alive; /* the puzzle's own cells */

    /* The current run. */
    struct points candidate;
    bool has_met; /* later generations can give no better answer */
    bool has_guess;
    struct sheet guess; /* its latest state that might have been an answer */

    struct sheet phase, next, start, first, rival;
};

void watch_release(struct watch *watch);

/* Looks at each generation of a leap, which went from `before`, at `generation`, to `after`, and
 * records any answer. */
moore_status watch_leap(struct watch *watch, const struct sheet *before, uint64_t generation,
                        unsigned length, const struct sheet *after);

/* Lists the candidate that a state in the destination would be the answer for, as sheet_list does.
 */
moore_status watch_move_back(struct watch *watch, const struct sheet *state, struct points *cells);

#endif
