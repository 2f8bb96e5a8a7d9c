#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/search/methods.h"
#include "puzzle/search/prune/classes.h"

#include <stdlib.h>

enum {
    /* A unit has at most this part of a population's candidates, within these bounds.
     * Checkpoints count on these, and on how classes.c and decide_each make units of them. */
    UNITS = 1 << 9,
    SMALLEST_UNIT = 1 << 10,
    LARGEST_UNIT = 1 << 30,

    /* Each further cell multiplies the transposition table's entries by less than this. */
    ENTRY_GROWTH = 12,
    FEWEST_ENTRIES = 1 << 14
};

/* Moves on to the next candidate of the same population, in colexicographic order, or returns
 * false. */
static bool next_candidate(struct candidate *candidate, size_t red_count) {
    for (size_t i = 0; i < candidate->count; i++) {
        size_t limit = i + 1 < candidate->count ? candidate->cells[i + 1] : red_count;
        if (++candidate->cells[i] < limit)
            return true;
        candidate->cells[i] = (uint32_t)i;
    }
    return false;
}

/* A task for the workers, for red boxes that are too large to sort into classes. */
static moore_status decide_each(struct worker *worker, void *population) {
    struct candidate candidate = {.count = *(size_t *)population};
    for (size_t i = 0; i < candidate.count; i++)
        candidate.cells[i] = (uint32_t)i;
    for (bool has_more = true; has_more;) {
        bool is_mine = worker_claim(worker, SMALLEST_UNIT);
        for (size_t i = 0; i < SMALLEST_UNIT && has_more; i++) {
            if (is_mine)
                TRY(run_decide(&worker->run, &candidate));
            worker->runs += is_mine;
            has_more = next_candidate(&candidate, worker->all->problem->puzzle->red.count);
        }
        if (is_mine)
            TRY(worker_submit(worker, candidate.count));
        TRY(job_spend(&worker->thread->job, SMALLEST_UNIT));
    }
    return MOORE_OK;
}

static moore_status decide_all(struct workers *workers, struct rows *rows, size_t population) {
    double candidates = ways_to_choose(workers->problem->puzzle->red.count, population);
    workers->group.job->progress = (moore_progress){"candidates", 0, candidates};
    workers->progress_per_weight = 1;
    if (!rows)
        return workers_run(workers, UNITS_SCHEDULED, decide_each, &population);
    rows_select(rows, population,
                MAX(MIN(candidates / (double)UNITS, (double)LARGEST_UNIT), (double)SMALLEST_UNIT));
    workers->progress_per_weight = 0;
    TRY(workers_run(workers, UNITS_NONE, classes_decide, rows));
    workers->progress_per_weight = candidates / MAX(workers->at[0].passed, 1);
    return workers_run(workers, UNITS_SCHEDULED, classes_decide, rows);
}

static moore_status search_population(struct workers *workers, struct rows *rows,
                                      size_t population) {
    if (population > CANDIDATE_MAX)
        return FAIL(workers->group.job->error, MOORE_OUT_OF_MEMORY,
                    "the limit of %d cells was reached", CANDIDATE_MAX);
    uint64_t entries = FEWEST_ENTRIES;
    for (unsigned i = 0; i < workers->group.size; i++) {
        entries += ENTRY_GROWTH * workers->at[i].run.table_entries;
        workers->at[i].run.table_entries = 0;
    }
    struct problem *problem = workers->problem;
    transpositions_init(&problem->transpositions, problem->puzzle->red, population, entries,
                        &workers->group.job->budget);
    moore_status status = decide_all(workers, rows, population);
    transpositions_release(&problem->transpositions, &workers->group.job->budget);
    return status;
}

static moore_status search_populations(struct workers *workers, struct rows *rows) {
    const struct problem *problem = workers->problem;
    struct scheduler *scheduler = workers->scheduler;
    for (;;) {
        uint64_t most = MIN(problem->max_population, results_best_population(problem->results));
        bool is_begun = false;
        TRY(scheduler_begin_stage(scheduler, scheduler->state.stage <= most, &is_begun));
        if (!is_begun)
            return MOORE_OK;
        TRY(search_population(workers, rows, (size_t)scheduler->state.stage));
        TRY(scheduler_end_stage(scheduler));
    }
}

moore_status enumerate(struct workers *workers) {
    struct rows *rows = NULL;
    TRY(rows_new(workers->problem->puzzle, &rows, workers->group.job->error));
    moore_status status = search_populations(workers, rows);
    free(rows);
    return status;
}
