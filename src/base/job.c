#include "base/job.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/threads.h"

#include <assert.h>
#include <time.h>

enum { WORK_BETWEEN_CHECKS = 1 << 20 };

static const double report_interval = 0.1;

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double clock_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double clock_thread_seconds(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

moore_status job_start(struct job *job, const moore_limits *limits, moore_error *error) {
    *job = (struct job){.error = error, .progress.unit = "steps", .work_limit = UINT64_MAX};
    job->started = job->last_report = clock_seconds();
    job->next_check = WORK_BETWEEN_CHECKS;
    moore_status status = OPTIONS_READ(&job->limits, limits, error);
    job->budget.limit = job->limits.max_memory ? job->limits.max_memory : memory_default_limit();
    return status;
}

unsigned job_threads(const struct job *job, size_t useful) {
    if (useful <= 1)
        return 1;
    unsigned wanted = job->limits.threads ? job->limits.threads : threads_available();
    return (unsigned)MIN(MIN(wanted, (size_t)THREADS_MAX), useful);
}

moore_status job_check(struct job *job) {
    double now = clock_seconds();
    if (job->limits.timeout > 0 && now - job->started >= job->limits.timeout)
        return FAIL(job->error, MOORE_TIMED_OUT, "the time limit of %g s was reached",
                    job->limits.timeout);
    if (job->limits.progress && now - job->last_report >= report_interval) {
        job->last_report = now;
        if (!job->limits.progress(job->limits.context, &job->progress))
            return FAIL(job->error, MOORE_CANCELLED, "interrupted");
    }
    return MOORE_OK;
}

void job_limit_work(struct job *job, uint64_t work, const char *message) {
    job->work_limit = work > UINT64_MAX - job->work ? UINT64_MAX : job->work + work;
    job->work_limit_message = message;
    job->next_check = MIN(job->next_check, job->work_limit);
}

moore_status job_check_work(struct job *job) {
    if (job_is_out_of_work(job))
        return FAIL(job->error, MOORE_TIMED_OUT, "%s", job->work_limit_message);
    job->next_check = MIN(job->work + WORK_BETWEEN_CHECKS, job->work_limit);
    if (job->progress_is_work)
        job->progress.done = (double)job->work;
    return job_check(job);
}

void job_begin_optional(struct job *job, uint64_t work) {
    assert(job->work_limit == UINT64_MAX); /* limits do not nest */
    job_limit_work(job, work, "the limit on work was reached");
}

moore_status job_end_optional(struct job *job, moore_status status) {
    bool ran_out = status == MOORE_TIMED_OUT && job_is_out_of_work(job);
    job->work_limit = UINT64_MAX;
    return ran_out ? MOORE_OK : status;
}
