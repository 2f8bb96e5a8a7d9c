/* Running one candidate until it meets the goal, or prune/running.h shows that it never will. */
#ifndef MOORE_PUZZLE_SEARCH_RUN_H
#define MOORE_PUZZLE_SEARCH_RUN_H

#include "base/cycle.h"
#include "puzzle/search/problem.h"
#include "puzzle/search/prune/escape.h"
#include "puzzle/search/prune/recent.h"

enum { TRANSPOSITION_LOOKUPS = 3 };

/* Told of each arrival: a state that lies in the destinations with these shifts, or in some of them
 * if not all the cells of the red box are red. `is_own` means the puzzle's, and otherwise it is for
 * a map. It clears `matters` if it need never hear of that arrival again. */
struct arrival_listener {
    moore_status (*hear)(void *context, const struct bitboard *state, struct bounds shifts,
                         bool is_own, bool *matters);
    void *context;
};

/* A thread keeps one of these for all its runs. */
struct run {
    struct problem *problem;
    struct scratch scratch;
    struct results *unit; /* what the current unit has found, which counts once it is whole */
    struct arrival_listener listener; /* if it has a function */

    struct points candidate;
    struct bitboard now, before; /* a step apart */
    uint64_t generation;
    bool is_sample; /* it may be dropped, and need not be the smallest of its class */
    bool is_over;
    int32_t max_side; /* beyond which it is too large to go on by itself */
    uint64_t due;     /* the judge saw it within the goal cells at this generation */

    /* For goal.h. */
    struct watch watch;
    struct entry nearest; /* so far; its distance is UINT64_MAX if no state was near enough */
    uint64_t last_answer; /* the latest generation with an arrival from its class, or 0 */
    bool is_telling;      /* some state may matter to another candidate that passes through it */
    bool has_first;
    struct bitboard first;       /* its generation 1, which is the same for all its class */
    struct recent_states shapes; /* of a map's arrivals, with their corners at 0,0 */

    /* For prune/running.h. */
    struct cycle_finder cycle;
    struct point saved_corner; /* of the state that `cycle` has saved */
    struct bitboard watched;   /* one of the latest states that the watch saw */
    uint64_t watched_count;
    bool is_ship; /* as a whole, so that it is sure to pass the goal in the end */
    struct escape_check escape;
    uint64_t hashes[TRANSPOSITION_LOOKUPS]; /* of its states that the table lacked */
    size_t hash_count;
    struct recent_states recent;
    struct bitboard early;  /* of a sample: the state that `recent` lacked */
    uint64_t table_entries; /* that all the runs so far have offered to the table */

    struct bitboard spare[2]; /* for either, within one call */
};

void run_init(struct run *run, struct problem *problem, struct results *unit, struct job *job);
void run_release(struct run *run);

/* Adds to the results the answers in the candidate's class, or else that it stays open, and how
 * near it came. No smaller candidate of that class may be left out of the search. */
moore_status run_decide(struct run *run, const struct candidate *candidate);

/* Likewise for any candidate, but it drops one that grows large or old. */
moore_status run_sample(struct run *run, struct points candidate);

#endif
