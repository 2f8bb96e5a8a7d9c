/* Threads that work on one job, and stop together.
 *
 * Budgets and errors cannot be shared between threads, so each thread has a job of its own, with a
 * share of the memory. That job's checks fail once any thread has failed, or the whole job must
 * stop. Only the calling thread looks at the clock and asks the user. */
#ifndef MOORE_BASE_THREAD_GROUP_H
#define MOORE_BASE_THREAD_GROUP_H

#include "base/job.h"

#include <stdatomic.h>

struct group_thread {
    struct thread_group *group;
    struct job job;
    moore_error error;
    bool is_on_calling_thread; /* as the first always is */
};

struct group_work {
    moore_status (*run)(void *context, unsigned thread);
    /* The job's progress.done, as the calling thread sees it. */
    double (*done)(void *context, unsigned thread);
    void *context;
};

struct thread_group {
    struct job *job;
    struct pool *pool;
    struct group_thread *threads;
    unsigned size;
    uint64_t share; /* of the job's memory, for each thread */

    struct group_work work;
    _Atomic moore_status status; /* the first failure, which is final */
    moore_error error;
};

/* Shares `memory` of the job's budget among up to `useful` threads, or fewer if each would get less
 * than `smallest_share`. The group must stay where it is, and needs thread_group_release even if
 * this fails. */
moore_status thread_group_init(struct thread_group *group, struct job *job, uint64_t memory,
                               uint64_t smallest_share, uint64_t useful);
void thread_group_release(struct thread_group *group);

/* Has the first `count` threads each do the work once. */
moore_status thread_group_run(struct thread_group *group, unsigned count, struct group_work work);

/* Stops the group with the thread's error, unless `status` is MOORE_OK. */
void group_thread_report(struct group_thread *thread, moore_status status);

/* Like job_check, for a thread that needs no message. It notices a failure sooner. */
bool group_thread_continues(struct group_thread *thread);

#endif
