/* Running one candidate until it meets the goal, or prune/running.h shows that it never will. */
#ifndef MOORE_PUZZLE_SEARCH_RUN_H
#define MOORE_PUZZLE_SEARCH_RUN_H

#include "base/cycle.h"
#include "puzzle/search/problem.h"
#include "puzzle/search/prune/escape.h"

enum { TRANSPOSITION_LOOKUPS = 3 };

/* A thread keeps one of these for all its runs. */
struct run {
    struct problem *problem;
    struct scratch scratch;
    struct results unit; /* the open candidates of the current unit, which count once it is whole */

    struct points candidate;
    struct bitboard now, before; /* a step apart */
    uint64_t generation;
    bool is_over;
    uint64_t due; /* the judge saw it within the goal cells at this generation */

    /* For goal.h. */
    bool has_met_goal; /* later generations can give no better answer */
    bool has_arrival;
    struct bitboard arrival; /* its latest state that might have been an answer */

    /* For prune/running.h. */
    struct cycle_finder cycle;
    struct point saved_corner; /* of the state that `cycle` has saved */
    bool is_ship;              /* as a whole, so that it is sure to pass the goal in the end */
    struct escape_check escape;
    uint64_t hashes[TRANSPOSITION_LOOKUPS]; /* of its states that the table lacked */
    size_t hash_count;
    uint64_t table_entries; /* that all the runs so far have offered to the table */

    struct bitboard spare[3]; /* for either, within one call */
};

void run_init(struct run *run, struct problem *problem, struct job *job);
void run_release(struct run *run);

/* Adds to the results the answers in the candidate's class, or else that it stays open. */
moore_status run_decide(struct run *run, const struct candidate *candidate);

/* Likewise, but it drops a candidate that is slow to decide. */
moore_status run_sample(struct run *run, struct points candidate);

#endif
