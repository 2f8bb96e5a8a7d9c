/* Threads that work on one job, and stop together.
 *
 * Budgets and errors cannot be shared between threads, so each member has a job of its own, with a
 * share of the memory. That job's checks fail once any member has failed, or the whole job must
 * stop. Only the calling thread looks at the clock and asks the user. */
#ifndef MOORE_BASE_TEAM_H
#define MOORE_BASE_TEAM_H

#include "base/job.h"

#include <stdatomic.h>

struct member {
    struct team *team;
    struct job job;
    moore_error error;
    bool is_on_calling_thread; /* as the first always is */
};

struct team_work {
    moore_status (*run)(void *context, unsigned member);
    /* The job's progress.done, as the member on the calling thread sees it. */
    double (*done)(void *context, unsigned member);
    void *context;
};

struct team {
    struct job *job;
    struct pool *pool;
    struct member *members;
    unsigned size;
    uint64_t share; /* of the job's memory, for each member */

    struct team_work work;
    _Atomic moore_status status; /* the first failure, which is final */
    moore_error error;
};

/* Shares `memory` of the job's budget among up to `useful` members, or fewer if each would get less
 * than `smallest_share`. The team must stay where it is, and needs team_release even if this fails.
 */
moore_status team_init(struct team *team, struct job *job, uint64_t memory, uint64_t smallest_share,
                       uint64_t useful);
void team_release(struct team *team);

/* Has the first `count` members each do the work once. */
moore_status team_run(struct team *team, unsigned count, struct team_work work);

/* Stops the team with the member's error, unless `status` is MOORE_OK. */
void member_report(struct member *member, moore_status status);

/* Like job_check, for a member that needs no message. It notices a failure sooner. */
bool member_may_go_on(struct member *member);

#endif
