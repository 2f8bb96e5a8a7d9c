/* Running one candidate until nothing more can come of it. */
#ifndef MOORE_PUZZLE_SEARCH_TRIAL_H
#define MOORE_PUZZLE_SEARCH_TRIAL_H

#include "puzzle/search/escape.h"
#include "puzzle/search/goal.h"

enum { TRIAL_STAGES = 3 };

/* A thread keeps one of these for all its runs. It must not move. */
struct trial {
    struct quest *quest;
    struct desk desk;
    struct watch watch;
    struct lookout lookout;
    struct record unit; /* the open candidates of the unit at hand, which count once it is whole */
    uint64_t effort;    /* since the clock was last read, in the units of trial_spend */
    uint64_t dead_ends; /* entries that it has offered to the table */

    /* The current run. */
    struct sheet now, before, milestone;
    uint64_t generation, milestone_generation;
    bool is_over;
    bool is_ship;      /* as a whole, so that it is sure to pass the zone in the end */
    uint64_t promised; /* the judge saw it in the zone at this generation */
    uint64_t hashes[TRIAL_STAGES];
    size_t stage;

    struct sheet replay, replay_next;
};

/* The trial needs trial_release even if this fails. */
moore_status trial_init(struct trial *trial, struct quest *quest, struct job *job);
void trial_release(struct trial *trial);

/* Records the answers in the candidate's class, or else that it stays open. */
moore_status trial_decide(struct trial *trial, const struct candidate *candidate);

/* Likewise, but it drops a candidate that is slow to decide. */
moore_status trial_glance(struct trial *trial, struct points candidate);

/* Reads the clock once enough effort has been spent. A unit is a nanosecond or so. */
static inline moore_status trial_spend(struct trial *trial, uint64_t effort) {
    trial->effort += effort;
    if (trial->effort < 1 << 20)
        return MOORE_OK;
    trial->effort = 0;
    return job_check(trial->desk.job);
}

#endif
