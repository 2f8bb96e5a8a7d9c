/* A long job's limits while it runs: threads, memory, the deadline, and the progress callback. */
#ifndef MOORE_BASE_JOB_H
#define MOORE_BASE_JOB_H

#include "base/memory.h"

struct job {
    moore_limits limits;
    struct budget budget;
    double started, last_report;
    moore_progress progress; /* the job keeps this up to date for job_check */
    moore_error *error;      /* where every part of the job describes its failure; may be NULL */
};

/* `limits` may be NULL. */
void job_start(struct job *job, const moore_limits *limits, moore_error *error);

/* How many threads to use for work that can keep `useful` of them busy. */
unsigned job_threads(const struct job *job, size_t useful);

/* Reports progress when that is due, and fails if the job must stop. It reads the clock, so call it
 * about once a millisecond, and only on the thread that started the job. */
moore_status job_check(struct job *job);

/* Seconds on a clock that never goes back. */
double clock_seconds(void);

/* Seconds for which this thread has had a core. Other programs disturb it less, but it is slower to
 * read. */
double clock_thread_seconds(void);

/* Copies a public options struct, whose first member is its size, from a caller that may have been
 * built with fewer or more members. The rest of `copy` becomes zero; `given` may be NULL.
 *
 * A caller that left the size at 0 has the members of the first release. Today those are all of
 * them; tests/base/layout_test.c says what to do when a struct grows. */
void options_copy(void *copy, size_t size, const void *given);

#endif
