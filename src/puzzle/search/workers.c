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
        struct worker *worker = &workers->at[i];
        *worker = (struct worker){workers, .thread = &workers->group.threads[i]};
        results_init(&worker->found, problem->search, problem->results->budget.limit);
        run_init(&worker->run, problem, &worker->found, &worker->thread->job);
    }
    return MOORE_OK;
}

void workers_release(struct workers *workers) {
    for (unsigned i = 0; workers->at && i < workers->group.size; i++) {
        struct worker *worker = &workers->at[i];
        run_release(&worker->run);
        entry_release(&worker->first, &worker->found.budget);
        results_release(&worker->found);
    }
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
    return thread_group_run(&workers->group, source == UNITS_NONE ? 1 : workers->group.size,
                            (struct group_work){work, work_done, workers});
}

bool workers_are_satisfied(const struct workers *workers) {
    const struct problem *problem = workers->problem;
    return problem->search->first &&
           results_best_population(problem->results) <= problem->max_population;
}

moore_status workers_keep_first(struct workers *workers) {
    const struct worker *earliest = NULL;
    for (const struct worker *worker = workers->at; worker < workers->at + workers->group.size;
         worker++)
        if (worker->first_claim && (!earliest || worker->first_claim < earliest->first_claim))
            earliest = worker;
    if (!earliest)
        return MOORE_OK;
    struct problem *problem = workers->problem;
    results_drop_answers(problem->results);
    return results_add_answer(problem->results, problem->puzzle, earliest->first,
                              workers->group.job);
}

/* Takes over the cutoff that the other workers have reached. */
static void share_cutoff(struct worker *worker) {
    struct results *all = worker->all->problem->results;
    pthread_mutex_lock(&all->lock);
    worker->found.misses.cutoff = cutoff_stricter(worker->found.misses.cutoff, all->misses.cutoff);
    pthread_mutex_unlock(&all->lock);
}

static uint64_t claim_next(struct worker *worker) {
    struct workers *workers = worker->all;
    if (workers->source == UNITS_NONE || workers_are_satisfied(workers))
        return NO_CLAIM;
    share_cutoff(worker);
    uint64_t unit = 0;
    moore_status status = scheduler_claim(workers->scheduler, &unit, &worker->thread->error);
    group_thread_report(worker->thread, status);
    return status == MOORE_OK ? unit + 1 : NO_CLAIM;
}

bool worker_claim(struct worker *worker, double weight) {
    if (worker->claim <= worker->unit)
        worker->claim = claim_next(worker);
    worker->passed += weight;
    return worker->claim == ++worker->unit;
}

static moore_status note_first(struct worker *worker) {
    const struct problem *problem = worker->all->problem;
    struct ranking *answers = &worker->found.answers;
    ranking_sort(answers);
    if (worker->first_claim || answers->count == 0 ||
        answers->at[0].cells.count > problem->max_population)
        return MOORE_OK;
    struct entry first = answers->at[0];
    TRY(entry_copy(&first, &worker->found.budget, &worker->thread->error));
    worker->first = first;
    worker->first_claim = worker->claim;
    return MOORE_OK;
}

moore_status worker_submit(struct worker *worker) {
    const struct problem *problem = worker->all->problem;
    if (problem->search->first)
        TRY(note_first(worker));
    moore_status status = results_submit(worker->all->scheduler, worker->claim - 1, &worker->found,
                                         problem->results, &worker->thread->error);
    results_clear(&worker->found);
    return status;
}
