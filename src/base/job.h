/* A long job's limits while it runs: threads, memory, time, work, and the progress callback. */
#ifndef MOORE_BASE_JOB_H
#define MOORE_BASE_JOB_H

#include "base/memory.h"
#include "base/options.h"

struct job {
    moore_limits limits;
    struct budget budget;
    double started, last_report;
    moore_progress progress; /* the job keeps this up to date for job_check */
    bool progress_is_work;   /* or else job_spend does, with the work done */
    moore_error *error;      /* where every part of the job describes its failure; may be NULL */

    /* The work meter. A unit is a nanosecond's worth or so, but it is counted, not read from a
     * clock: a job that is cut short by its work ends alike on every machine. */
    uint64_t work, work_limit, next_check;
    const char *work_limit_message;
};

/* `limits` may be NULL. It fails only as OPTIONS_CHECK does, and a job needs no release. */
moore_status job_start(struct job *job, const moore_limits *limits, moore_error *error);

/* How many threads to use for work that can keep `useful` of them busy. */
unsigned job_threads(const struct job *job, size_t useful);

/* Reports progress when that is due, and fails if the job must stop. It reads the clock, so call it
 * about once a millisecond, and only on the thread that started the job. */
moore_status job_check(struct job *job);

/* Allows `work` more than has been done so far; UINT64_MAX, as at the start, allows any amount.
 * Going past that makes job_spend fail with MOORE_TIMED_OUT and the `message`, a literal. */
void job_limit_work(struct job *job, uint64_t work, const char *message);

static inline bool job_is_out_of_work(const struct job *job) {
    return job->work > job->work_limit;
}

moore_status job_check_work(struct job *job);

/* Counts work that was done, and calls job_check about once a millisecond. It is cheap enough for
 * inner loops. */
static inline moore_status job_spend(struct job *job, uint64_t work) {
    job->work += work;
    return job->work <= job->next_check ? MOORE_OK : job_check_work(job);
}

/* Like job_spend, for work that does not count towards the work limit. */
static inline moore_status job_spend_exempt(struct job *job, uint64_t work) {
    job->work_limit += job->work_limit == UINT64_MAX ? 0 : work;
    return job_spend(job, work);
}

/* These go round a step that may be left unfinished after `work`. The second lifts the limit, and
 * gives the step's `status`, or MOORE_OK if it only ran out of work. */
void job_begin_optional(struct job *job, uint64_t work);
moore_status job_end_optional(struct job *job, moore_status status);

/* Seconds on a clock that never goes back. */
double clock_seconds(void);

/* Seconds for which this thread has had a core. Other programs disturb it less, but it is slower to
 * read. */
double clock_thread_seconds(void);

#endif
