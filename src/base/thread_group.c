#include "base/thread_group.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/threads.h"

#include <assert.h>
#include <stdlib.h>

void group_thread_report(struct group_thread *thread, moore_status status) {
    moore_status none = MOORE_OK;
    if (status != MOORE_OK && atomic_compare_exchange_strong(&thread->group->status, &none, status))
        thread->group->error = thread->error;
}

bool group_thread_continues(struct group_thread *thread) {
    struct thread_group *group = thread->group;
    if (thread->is_on_calling_thread && atomic_load(&group->status) == MOORE_OK) {
        struct job *job = group->job;
        job->progress.done =
            group->work.done(group->work.context, (unsigned)(thread - group->threads));
        moore_status status = job_check(job);
        if (status != MOORE_OK && job->error)
            thread->error = *job->error;
        group_thread_report(thread, status);
    }
    return atomic_load(&group->status) == MOORE_OK;
}

static bool on_progress(void *thread, const moore_progress *progress) {
    (void)progress;
    return group_thread_continues(thread);
}

moore_status thread_group_init(struct thread_group *group, struct job *job, uint64_t memory,
                               uint64_t smallest_share, uint64_t useful) {
    useful = MIN(useful, memory / smallest_share);
    unsigned size = job_threads(job, (size_t)MIN(useful, THREADS_MAX));
    *group = (struct thread_group){.job = job, .share = MAX(memory / size, 1)};
    group->threads = calloc(size, sizeof *group->threads);
    if (!group->threads)
        return FAIL_MEMORY(job->error);
    group->pool = pool_new(size);
    while (group->size < size) {
        TRY(budget_take(&job->budget, group->share, job->error));
        struct group_thread *thread = &group->threads[group->size++];
        thread->group = group;
        moore_limits limits = {.size = sizeof limits,
                               .threads = 1,
                               .max_memory = group->share,
                               .progress = on_progress,
                               .context = thread};
        job_start(&thread->job, &limits, &thread->error);
        thread->job.budget.whole = job->budget.limit;
    }
    return MOORE_OK;
}

void thread_group_release(struct thread_group *group) {
    pool_free(group->pool);
    if (group->size)
        budget_return(&group->job->budget, group->size * group->share);
    free(group->threads);
}

static void run_thread(void *context, size_t index, unsigned worker) {
    struct thread_group *group = context;
    struct group_thread *thread = &group->threads[index];
    thread->is_on_calling_thread = worker == 0;
    if (atomic_load(&group->status) == MOORE_OK)
        group_thread_report(thread, group->work.run(group->work.context, (unsigned)index));
}

static void check_limits(void *context) {
    group_thread_continues(((struct thread_group *)context)->threads);
}

moore_status thread_group_run(struct thread_group *group, unsigned count, struct group_work work) {
    assert(count <= group->size);
    TRY(job_check(group->job));
    group->work = work;
    pool_run(group->pool, count, run_thread, check_limits, group);
    moore_status status = atomic_load(&group->status);
    if (status != MOORE_OK && group->job->error)
        *group->job->error = group->error;
    return status;
}
