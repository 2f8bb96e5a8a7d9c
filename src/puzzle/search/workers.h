/* The threads of a search, and how they share out its work.
 *
 * The work is a sequence of numbered units, which is the same for all workers. Each goes
 * through the whole sequence, and does the units that it is the first to claim. */
#ifndef MOORE_PUZZLE_SEARCH_WORKERS_H
#define MOORE_PUZZLE_SEARCH_WORKERS_H

#include "base/thread_group.h"
#include "puzzle/search/run.h"
#include "share/scheduler.h"

struct worker {
    struct workers *all;
    struct group_thread *thread;
    struct run run;
    struct results found; /* in the unit that it has claimed */

    uint64_t unit;  /* the number of the next in the sequence */
    uint64_t claim; /* the number of the unit that it has claimed, plus 1; or NO_CLAIM */
    double passed;  /* the weight of the units so far */

    /* For a search that stops at any answer: the one that it found, and its claim then. */
    struct entry first;
    uint64_t first_claim;
};

#define NO_CLAIM UINT64_MAX

typedef moore_status worker_task(struct worker *worker, void *context);

/* Who hands out the units of a round. */
enum unit_source {
    UNITS_SCHEDULED, /* the scheduler, for the stage that it has begun */
    UNITS_NONE       /* nobody: the first worker only passes them all, to add up their weights */
};

struct workers {
    struct problem *problem;
    struct scheduler *scheduler;
    struct thread_group group;
    struct worker *at; /* one for each thread */

    /* The current round. */
    enum unit_source source;
    worker_task *task;
    void *context;
    double progress_per_weight;
};

/* Takes half of the memory of the scheduler's job, whose error must not be NULL. The workers need
 * workers_release even if this fails. */
moore_status workers_init(struct workers *workers, struct problem *problem,
                          struct scheduler *scheduler);
void workers_release(struct workers *workers);

/* Has every worker do `task`. */
moore_status workers_run(struct workers *workers, enum unit_source source, worker_task *task,
                         void *context);

/* Whether the search is to stop at any answer, and has one. No more units are claimed then. */
bool workers_are_satisfied(const struct workers *workers);

/* Makes the answer from the earliest unit the only one, so that it does not depend on the threads.
 */
moore_status workers_keep_first(struct workers *workers);

/* Comes to the next unit of the sequence, and returns whether it is this worker's. The weight is a
 * guess at its cost, for the progress report. */
bool worker_claim(struct worker *worker, double weight);

/* Submits what the worker has found in its unit to the scheduler. */
moore_status worker_submit(struct worker *worker);

#endif
