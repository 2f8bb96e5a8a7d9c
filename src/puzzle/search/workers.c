#include "puzzle/search/workers.h"

#include "base/error.h"
#include "puzzle/search/results_text.h"

#include <stdlib.h>

/* With less than this for each, fewer workers are better. */
static const uint64_t smallest_share = 4 << 20;

moore_status workers_init(struct workers *workers, struct problem *problem,
                          struct scheduler *scheduler) {
    *workers = (struct workers){problem, .scheduler = scheduler};
    struct job *job = scheduler->job;
    uint64_t memory = (job->budget.limit - job->budget.used) / 2;
    TRY(thread_group_init(&workers->group, job, memory, smallest_share, UINT64_MAX));
    workers->at = calloc(workers->group.size, sizeof *workers->at);
    if (!workers->at)
        return FAIL_MEMORY(job->error);
    for (unsigned i = 0; i < workers->group.size; i++) {
        workers->at[i] = (struct worker){workers, .thread = &workers->group.threads[i]};
        run_init(&workers->at[i].run, problem, &workers->group.threads[i].job);
    }
    return MOORE_OK;
}

void workers_release(struct workers *workers) {
    for (unsigned i = 0; workers->at && i < workers->group.size; i++)
        run_release(&workers->at[i].run);
    free(workers->at);
    thread_group_release(&workers->group);
}

static moore_status work(void *context, unsigned thread) {
    struct workers *workers = context;
    struct worker *worker = &workers->at[thread];
    worker->unit = worker->claim = 0;
    worker->passed = 0;
    return workers->task(worker, workers->context);
}

static double work_done(void *context, unsigned thread) {
    const struct workers *workers = context;
    return workers->at[thread].passed * workers->progress_per_weight;
}

moore_status workers_run(struct workers *workers, enum unit_source source, worker_task *task,
                         void *context) {
    workers->source = source;
    workers->task = task;
    workers->context = context;
    atomic_store(&workers->next_unit, 0);
    return thread_group_run(&workers->group, source == UNITS_NONE ? 1 : workers->group.size,
                            (struct group_work){work, work_done, workers});
}

static uint64_t claim_next(struct worker *worker) {
    struct workers *workers = worker->all;
    if (workers->source != UNITS_SCHEDULED)
        return workers->source == UNITS_LOCAL ? atomic_fetch_add(&workers->next_unit, 1) + 1
                                              : UINT64_MAX;
    uint64_t unit = 0;
    moore_status status = scheduler_claim(workers->scheduler, &unit, &worker->thread->error);
    group_thread_report(worker->thread, status);
    return status == MOORE_OK ? unit + 1 : UINT64_MAX;
}

bool worker_claim(struct worker *worker, double weight) {
    if (worker->claim <= worker->unit)
        worker->claim = claim_next(worker);
    worker->passed += weight;
    return worker->claim == ++worker->unit;
}

moore_status worker_submit(struct worker *worker, size_t population) {
    struct results *unit = &worker->run.unit;
    unit->counts[population].runs += worker->runs;
    worker->runs = 0;
    moore_status status = results_submit(worker->all->scheduler, worker->claim - 1, unit,
                                         worker->all->problem->results, &worker->thread->error);
    results_release(unit);
    results_init(unit);
    return status;
}
