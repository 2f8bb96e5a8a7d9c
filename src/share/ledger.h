/* The one mechanism behind checkpoints, shards and clusters.
 *
 * A long job is a series of stages, and a stage is a sequence of numbered units that is the same on
 * every run. Threads claim units from the ledger, and hand in what each unit found as a tally: text
 * that the job can add to its totals in any order. The ledger skips the units that a checkpoint
 * has, or that are another shard's; it saves the totals with the list of finished units; and in a
 * cluster it passes claims and tallies on to rank 0. The job is written once, and knows none of
 * that:
 *
 *     while ledger_begin_stage begins one:
 *         on each thread, while ledger_claim gives a unit of the stage:
 *             ledger_hand_in
 *         ledger_end_stage
 */
#ifndef MOORE_SHARE_LEDGER_H
#define MOORE_SHARE_LEDGER_H

#include "base/job.h"
#include "share/checkpoint.h"

#include <pthread.h>

/* What the ledger needs of a job. It calls these from any thread, but one at a time. */
struct errand {
    moore_job_kind kind;
    moore_span description;
    void *totals;
    moore_status (*add)(void *totals, moore_span tally, moore_error *error);
    void (*write)(void *totals, struct buffer *tally);
};

struct ledger {
    struct errand errand;
    moore_sharing sharing;
    struct job *job;
    moore_limits limits; /* the job's own, whose progress callback the ledger stands in for */
    double next_save;
    bool may_save;

    pthread_mutex_t lock; /* for the rest, and for the totals */
    struct checkpoint state;
    uint64_t next_claim;
    moore_error failure; /* one that the job has not been told yet */
    struct link *link;   /* to the cluster, or NULL */
};

/* Adds a checkpoint's tally to the totals. The ledger must not move, and needs ledger_close even if
 * this fails. */
moore_status ledger_open(struct ledger *ledger, struct errand errand, const moore_sharing *sharing,
                         struct job *job);

/* Takes the job's status, saves for the last time, and returns the status that holds then.
 * `extent` may be NULL. */
moore_status ledger_close(struct ledger *ledger, moore_status status, struct extent *extent);

/* Begins stage `ledger->state.stage` if `is_wanted`. Ranks other than 0 follow rank 0 instead. */
moore_status ledger_begin_stage(struct ledger *ledger, bool is_wanted, bool *is_begun);

/* For when this process has gone past the stage's last unit. It waits for the other ranks. */
moore_status ledger_end_stage(struct ledger *ledger);

/* Any thread may call these two. The units that are claimed rise, and go on past the stage's last.
 */
moore_status ledger_claim(struct ledger *ledger, uint64_t *unit, moore_error *error);
moore_status ledger_hand_in(struct ledger *ledger, uint64_t unit, moore_span tally,
                            moore_error *error);

/* Whether the totals are for the whole job, and not one shard's or one rank's. */
bool ledger_is_whole(const struct ledger *ledger);

/* Whether other processes, now or later, count on the numbers of the units. */
bool sharing_is_asked_for(const moore_sharing *sharing);

#endif
