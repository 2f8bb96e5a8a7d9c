/* The one mechanism behind checkpoints, shards and clusters.
 *
 * A long job is a series of stages, and a stage is a sequence of numbered units that is the same on
 * every run. Threads claim units from the scheduler, and submit the results of each as text, which
 * the job can add to its totals in any order. The scheduler skips the units that a checkpoint has,
 * or that are another shard's; it saves the totals with the list of finished units; and in a
 * cluster it passes claims and results on to rank 0. The job is written once, and knows none of
 * that:
 *
 *     while scheduler_begin_stage begins one:
 *         on each thread, while scheduler_claim gives a unit of the stage:
 *             scheduler_submit
 *         scheduler_end_stage
 */
#ifndef MOORE_SHARE_SCHEDULER_H
#define MOORE_SHARE_SCHEDULER_H

#include "base/job.h"
#include "share/checkpoint.h"

#include <pthread.h>

/* What the scheduler needs of a job. It calls these from any thread, but one at a time. */
struct shared_job {
    moore_job_kind kind;
    moore_span description;
    void *totals;
    moore_status (*add)(void *totals, moore_span results, moore_error *error);
    void (*write)(void *totals, struct buffer *results);
};

struct scheduler {
    struct shared_job shared;
    moore_sharing sharing;
    struct job *job;
    moore_limits limits; /* the job's own, whose progress callback the scheduler wraps */
    double next_sync;    /* the time to save a checkpoint, or for a follower to ping rank 0 */
    bool may_save;

    pthread_mutex_t lock; /* for the rest, and for the totals */
    struct checkpoint state;
    uint64_t next_claim;
    moore_error failure;       /* one that the job has not been told yet */
    struct cluster_link *link; /* to the cluster, or NULL */
};

/* Adds a checkpoint's results to the totals. The scheduler must not move, and needs scheduler_close
 * even if this fails. */
moore_status scheduler_open(struct scheduler *scheduler, struct shared_job shared,
                            const moore_sharing *sharing, struct job *job);

/* Takes the job's status, saves for the last time, and returns the status that holds then.
 * `extent` may be NULL. */
moore_status scheduler_close(struct scheduler *scheduler, moore_status status,
                             struct extent *extent);

/* Begins stage `scheduler->state.stage` if `is_wanted`. Ranks other than 0 follow rank 0 instead.
 */
moore_status scheduler_begin_stage(struct scheduler *scheduler, bool is_wanted, bool *is_begun);

/* For when this process has gone past the stage's last unit. It waits for the other ranks. */
moore_status scheduler_end_stage(struct scheduler *scheduler);

/* Any thread may call these two. The units that are claimed rise, and go on past the stage's last.
 */
moore_status scheduler_claim(struct scheduler *scheduler, uint64_t *unit, moore_error *error);
moore_status scheduler_submit(struct scheduler *scheduler, uint64_t unit, moore_span results,
                              moore_error *error);

/* Whether the totals are for the whole job, and not one shard's or one rank's. */
bool scheduler_is_whole(const struct scheduler *scheduler);

/* Whether other processes, now or later, count on the numbers of the units. */
bool sharing_is_asked_for(const moore_sharing *sharing);

#endif
