#include "base/team.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/threads.h"

#include <stdlib.h>

void member_report(struct member *member, moore_status status) {
    moore_status none = MOORE_OK;
    if (status != MOORE_OK && atomic_compare_exchange_strong(&member->team->status, &none, status))
        member->team->error = member->error;
}

bool member_may_go_on(struct member *member) {
    struct team *team = member->team;
    if (member->is_on_calling_thread && atomic_load(&team->status) == MOORE_OK) {
        struct job *job = team->job;
        job->progress.done =
            team->work.done(team->work.context, (unsigned)(member - team->members));
        moore_status status = job_check(job);
        if (status != MOORE_OK && job->error)
            member->error = *job->error;
        member_report(member, status);
    }
    return atomic_load(&team->status) == MOORE_OK;
}

static bool on_progress(void *member, const moore_progress *progress) {
    (void)progress;
    return member_may_go_on(member);
}

moore_status team_init(struct team *team, struct job *job, uint64_t memory, uint64_t smallest_share,
                       uint64_t useful) {
    useful = MIN(useful, memory / smallest_share);
    unsigned size = job_threads(job, (size_t)MIN(useful, THREADS_MAX));
    *team = (struct team){.job = job, .share = MAX(memory / size, 1)};
    team->members = calloc(size, sizeof *team->members);
    if (!team->members)
        return FAIL_MEMORY(job->error);
    team->pool = pool_new(size);
    while (team->size < size) {
        TRY(budget_take(&job->budget, team->share, job->error));
        struct member *member = &team->members[team->size++];
        member->team = team;
        moore_limits limits = {.size = sizeof limits,
                               .threads = 1,
                               .max_memory = team->share,
                               .progress = on_progress,
                               .context = member};
        job_start(&member->job, &limits, &member->error);
        member->job.budget.whole = job->budget.limit;
    }
    return MOORE_OK;
}

void team_release(struct team *team) {
    pool_free(team->pool);
    if (team->size)
        budget_return(&team->job->budget, team->size * team->share);
    free(team->members);
}

static void take_part(void *context, size_t index, unsigned thread) {
    struct team *team = context;
    struct member *member = &team->members[index];
    member->is_on_calling_thread = thread == 0;
    if (atomic_load(&team->status) == MOORE_OK)
        member_report(member, team->work.run(team->work.context, (unsigned)index));
}

static void keep_watch(void *context) {
    member_may_go_on(((struct team *)context)->members);
}

moore_status team_run(struct team *team, unsigned count, struct team_work work) {
    TRY(job_check(team->job));
    team->work = work;
    pool_run(team->pool, count, take_part, keep_watch, team);
    moore_status status = atomic_load(&team->status);
    if (status != MOORE_OK && team->job->error)
        *team->job->error = team->error;
    return status;
}
