#include "puzzle/search/crew.h"

#include "base/error.h"
#include "puzzle/search/tally.h"

#include <stdlib.h>

/* With less than this for each, fewer workers are better. */
static const uint64_t smallest_share = 4 << 20;

moore_status crew_init(struct crew *crew, struct quest *quest, struct job *job) {
    *crew = (struct crew){.quest = quest, .job = job};
    uint64_t memory = (job->budget.limit - job->budget.used) / 2;
    TRY(thread_group_init(&crew->group, job, memory, smallest_share, UINT64_MAX));
    crew->workers = calloc(crew->group.size, sizeof *crew->workers);
    if (!crew->workers)
        return FAIL_MEMORY(job->error);
    while (crew->size < crew->group.size) {
        struct worker *worker = &crew->workers[crew->size];
        worker->crew = crew;
        worker->member = &crew->group.threads[crew->size++];
        moore_status status = trial_init(&worker->trial, quest, &worker->member->job);
        if (status != MOORE_OK)
            return FAIL(job->error, status, "%s", worker->member->error.message);
    }
    return MOORE_OK;
}

void crew_release(struct crew *crew) {
    for (unsigned i = 0; i < crew->size; i++)
        trial_release(&crew->workers[i].trial);
    free(crew->workers);
    thread_group_release(&crew->group);
}

static moore_status work(void *context, unsigned member) {
    struct crew *crew = context;
    struct worker *worker = &crew->workers[member];
    worker->unit = worker->ticket = 0;
    worker->passed = 0;
    return crew->task(worker, crew->context);
}

static double work_done(void *context, unsigned member) {
    const struct crew *crew = context;
    return crew->workers[member].passed * crew->progress_per_weight;
}

static moore_status run_round(struct crew *crew, unsigned workers, uint64_t first_ticket,
                              crew_task *task, void *context) {
    crew->task = task;
    crew->context = context;
    atomic_store(&crew->tickets, first_ticket);
    return thread_group_run(&crew->group, workers, (struct group_work){work, work_done, crew});
}

moore_status crew_run(struct crew *crew, struct scheduler *scheduler, crew_task *task,
                      void *context) {
    crew->scheduler = scheduler;
    return run_round(crew, crew->size, 1, task, context);
}

moore_status crew_weigh(struct crew *crew, crew_task *task, void *context, double *weight) {
    crew->progress_per_weight = 0;
    crew->scheduler = NULL;
    TRY(run_round(crew, 1, UINT64_MAX, task, context));
    *weight = crew->workers[0].passed;
    return MOORE_OK;
}

static uint64_t take_ticket(struct worker *worker) {
    struct crew *crew = worker->crew;
    if (!crew->scheduler)
        return atomic_fetch_add(&crew->tickets, 1);
    uint64_t unit = 0;
    moore_status status = scheduler_claim(crew->scheduler, &unit, &worker->member->error);
    group_thread_report(worker->member, status);
    return status == MOORE_OK ? unit + 1 : UINT64_MAX;
}

bool worker_claim(struct worker *worker, double weight) {
    if (worker->ticket <= worker->unit)
        worker->ticket = take_ticket(worker);
    worker->passed += weight;
    return worker->ticket == ++worker->unit;
}

moore_status worker_hand_in(struct worker *worker, size_t population) {
    struct record *unit = &worker->trial.unit;
    struct buffer tally = {0};
    record_count(unit, population, (struct counts){.runs = worker->runs});
    worker->runs = 0;
    tally_write_counts(unit, &tally);
    tally_write_answer(worker->crew->quest->record, &tally);
    record_release(unit);
    record_init(unit);
    moore_status status = buffer_status(&tally, &worker->member->error);
    if (status == MOORE_OK)
        status = scheduler_submit(worker->crew->scheduler, worker->ticket - 1, buffer_span(&tally),
                                  &worker->member->error);
    buffer_release(&tally);
    return status;
}
