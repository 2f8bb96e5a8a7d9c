/* The threads of a search, and how they share out its work.
 *
 * The work is a sequence of numbered units, which is the same for all workers. Each goes
 * through the whole sequence, and does the units that it is the first to claim. */
#ifndef MOORE_PUZZLE_SEARCH_CREW_H
#define MOORE_PUZZLE_SEARCH_CREW_H

#include "base/thread_group.h"
#include "puzzle/search/trial.h"
#include "share/scheduler.h"

struct worker {
    struct crew *crew;
    struct group_thread *member;
    struct trial trial;
    uint64_t runs; /* that are not yet handed in */

    uint64_t unit;   /* the number of the next in the sequence */
    uint64_t ticket; /* the number of the unit that it has claimed, plus 1 */
    double passed;   /* the weight of the units so far */
};

typedef moore_status crew_task(struct worker *worker, void *context);

struct crew {
    struct quest *quest;
    struct job *job;
    struct thread_group group;
    struct worker *workers; /* one for each member */
    unsigned size;
    bool is_shared; /* other processes count on the numbers of the units */

    /* The current round. */
    struct scheduler *scheduler; /* hands out the units; if NULL, `tickets` does */
    crew_task *task;
    void *context;
    double progress_per_weight;
    _Atomic uint64_t tickets;
};

/* Takes half of the memory of the job, whose error must not be NULL. The crew needs crew_release
 * even if this fails. */
moore_status crew_init(struct crew *crew, struct quest *quest, struct job *job);
void crew_release(struct crew *crew);

/* Has every worker do `task`, for the stage that the scheduler has begun, if there is a scheduler.
 */
moore_status crew_run(struct crew *crew, struct scheduler *scheduler, crew_task *task,
                      void *context);

/* Goes through the task's sequence without doing any unit, to add up their weights. */
moore_status crew_weigh(struct crew *crew, crew_task *task, void *context, double *weight);

/* Comes to the next unit of the sequence, and returns whether it is this worker's. The weight is a
 * guess at its cost, for the progress report. */
bool worker_claim(struct worker *worker, double weight);

/* Hands the claimed unit in to the scheduler, as one of candidates with `population` cells. */
moore_status worker_hand_in(struct worker *worker, size_t population);

#endif
