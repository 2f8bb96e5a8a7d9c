#include "puzzle/search/crew.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/threads.h"
#include "puzzle/search/tally.h"

#include <stdlib.h>
#include <time.h>

/* With less than this for each, fewer workers are better. */
static const uint64_t smallest_share = 4 << 20;

static void stop(struct crew *crew, moore_status status, const moore_error *error) {
    moore_status none = MOORE_OK;
    if (status != MOORE_OK && atomic_compare_exchange_strong(&crew->status, &none, status))
        crew->error = *error;
}

/* The progress callback of each worker's job. */
static bool may_go_on(void *context, const moore_progress *progress) {
    (void)progress;
    struct worker *worker = context;
    struct crew *crew = worker->crew;
    if (worker->is_on_calling_thread && atomic_load(&crew->status) == MOORE_OK) {
        crew->job->progress.done = worker->passed * crew->progress_per_weight;
        stop(crew, job_check(crew->job), crew->job->error);
    }
    return atomic_load(&crew->status) == MOORE_OK;
}

moore_status crew_init(struct crew *crew, struct quest *quest, struct job *job) {
    *crew = (struct crew){.quest = quest, .job = job};
    uint64_t memory = (job->budget.limit - job->budget.used) / 2;
    unsigned size = job_threads(job, (size_t)MIN(memory / smallest_share, THREADS_MAX));
    crew->workers = calloc(size, sizeof *crew->workers);
    if (!crew->workers)
        return FAIL_MEMORY(job->error);
    crew->pool = pool_new(size);
    crew->share = MAX(memory / size, 1);
    while (crew->size < size) {
        TRY(budget_take(&job->budget, crew->share, job->error));
        struct worker *worker = &crew->workers[crew->size++];
        worker->crew = crew;
        moore_limits limits = {sizeof limits, 1, 0, 0, may_go_on, worker};
        job_start(&worker->job, &limits, &worker->error);
        /* A message about memory then names the user's limit, and not the share. */
        worker->job.budget = (struct budget){job->budget.limit, job->budget.limit - crew->share};
        moore_status status = trial_init(&worker->trial, quest, &worker->job);
        if (status != MOORE_OK)
            return FAIL(job->error, status, "%s", worker->error.message);
    }
    return MOORE_OK;
}

void crew_release(struct crew *crew) {
    pool_free(crew->pool);
    for (unsigned i = 0; i < crew->size; i++) {
        trial_release(&crew->workers[i].trial);
        budget_return(&crew->job->budget, crew->share);
    }
    free(crew->workers);
}

static void work(void *context, size_t task, unsigned thread) {
    struct crew *crew = context;
    struct worker *worker = &crew->workers[task];
    worker->unit = worker->ticket = 0;
    worker->passed = 0;
    worker->is_on_calling_thread = thread == 0;
    atomic_fetch_add(&crew->busy, 1);
    if (atomic_load(&crew->status) == MOORE_OK)
        stop(crew, crew->task(worker, crew->context), &worker->error);
    atomic_fetch_sub(&crew->busy, 1);

    /* Only the calling thread may ask the user whether to stop, so it keeps the others company. */
    while (thread == 0 && atomic_load(&crew->busy) && may_go_on(worker, NULL))
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
}

static moore_status run_round(struct crew *crew, unsigned workers, uint64_t first_ticket,
                              crew_task *task, void *context) {
    TRY(job_check(crew->job));
    crew->task = task;
    crew->context = context;
    atomic_store(&crew->tickets, first_ticket);
    pool_run(workers > 1 ? crew->pool : NULL, workers, work, crew);
    moore_status status = atomic_load(&crew->status);
    if (status != MOORE_OK)
        *crew->job->error = crew->error;
    return status;
}

moore_status crew_run(struct crew *crew, struct ledger *ledger, crew_task *task, void *context) {
    crew->ledger = ledger;
    return run_round(crew, crew->size, 1, task, context);
}

moore_status crew_weigh(struct crew *crew, crew_task *task, void *context, double *weight) {
    crew->progress_per_weight = 0;
    crew->ledger = NULL;
    TRY(run_round(crew, 1, UINT64_MAX, task, context));
    *weight = crew->workers[0].passed;
    return MOORE_OK;
}

static uint64_t take_ticket(struct worker *worker) {
    struct crew *crew = worker->crew;
    if (!crew->ledger)
        return atomic_fetch_add(&crew->tickets, 1);
    uint64_t unit = 0;
    moore_status status = ledger_claim(crew->ledger, &unit, &worker->error);
    stop(crew, status, &worker->error);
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
    moore_status status = buffer_status(&tally, &worker->error);
    if (status == MOORE_OK)
        status = ledger_hand_in(worker->crew->ledger, worker->ticket - 1, buffer_span(&tally),
                                &worker->error);
    buffer_release(&tally);
    return status;
}
