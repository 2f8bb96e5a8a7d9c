#include "base/job.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/threads.h"

#include <string.h>
#include <time.h>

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

void options_copy(void *copy, size_t size, const void *given) {
    memset(copy, 0, size);
    if (!given)
        return;
    size_t given_size = *(const size_t *)given;
    memcpy(copy, given, given_size ? MIN(size, given_size) : size);
}

void job_start(struct job *job, const moore_limits *limits, moore_error *error) {
    *job = (struct job){.started = clock_seconds(), .error = error, .progress.unit = "steps"};
    job->last_report = job->started;
    options_copy(&job->limits, sizeof job->limits, limits);
    job->budget.limit = job->limits.max_memory ? job->limits.max_memory : memory_default_limit();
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
