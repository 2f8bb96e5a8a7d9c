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
    uint64_t runs; /* that are not yet submitted */

    uint64_t unit;  /* the number of the next in the sequence */
    uint64_t claim; /* the number of the unit that it has claimed, plus 1 */
    double passed;  /* the weight of the units so far */
};

typedef moore_status worker_task(struct worker *worker, void *context);

/* Who hands out the units of a round. */
enum unit_source {
    UNITS_SCHEDULED, /* the scheduler, for the stage that it has begun */
    UNITS_LOCAL,     /* a counter, so that no other process or checkpoint knows of them */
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
    _Atomic uint64_t next_unit; /* for UNITS_LOCAL */
};

/* Takes half of the memory of the scheduler's job, whose error must not be NULL. The workers need
 * workers_release even if this fails. */
moore_status workers_init(struct workers *workers, struct problem *problem,
                          struct scheduler *scheduler);
void workers_release(struct workers *workers);

/* Has every worker do `task`. */
moore_status workers_run(struct workers *workers, enum unit_source source, worker_task *task,
                         void *context);

/* Comes to the next unit of the sequence, and returns whether it is this worker's. The weight is a
 * guess at its cost, for the progress report. */
bool worker_claim(struct worker *worker, double weight);

/* Submits the claimed unit to the scheduler, as one of candidates with `population` cells. */
moore_status worker_submit(struct worker *worker, size_t population);

#endif
