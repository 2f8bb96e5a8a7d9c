#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/search/methods.h"
#include "puzzle/search/prune/classes.h"

#include <stdlib.h>

enum {
    /* A unit has at most this part of a population's candidates, within these bounds.
     * Checkpoints count on these, and on how classes.c makes units of them. */
    UNITS = 1 << 9,
    SMALLEST_UNIT = 1 << 10,
    LARGEST_UNIT = 1 << 30,

    /* Each further cell multiplies the transposition table's entries by less than this. */
    ENTRY_GROWTH = 12,
    FEWEST_ENTRIES = 1 << 14
};

static moore_status decide_classes(struct workers *workers, struct rows *rows, size_t population) {
    double candidates = ways_to_choose(workers->problem->puzzle->red.count, population);
    workers->group.job->progress = (moore_progress){"candidates", 0, candidates};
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
        recent_restart(&workers->at[i].run.recent, entries, &workers->at[i].thread->job);
        if (workers->problem->search->map)
            recent_restart(&workers->at[i].run.shapes, entries, &workers->at[i].thread->job);
    }
    struct problem *problem = workers->problem;
    transpositions_init(&problem->transpositions, problem->puzzle->red, population, entries,
                        &workers->group.job->budget);
    moore_status status =
        rows ? decide_classes(workers, rows, population) : decide_each(workers, population);
    transpositions_release(&problem->transpositions, &workers->group.job->budget);
    return status;
}

uint64_t last_population(const moore_puzzle *puzzle, const moore_solve_options *search,
                         struct results *results) {
    uint64_t most = MIN(search->max_population, puzzle->red.count);
    return search->all || search->map ? most : MIN(most, results_best_population(results));
}

static moore_status search_populations(struct workers *workers, struct rows *rows) {
    const struct problem *problem = workers->problem;
    struct scheduler *scheduler = workers->scheduler;
    for (;;) {
        uint64_t most = last_population(problem->puzzle, problem->search, problem->results);
        bool is_begun = false;
        TRY(scheduler_begin_stage(scheduler,
                                  scheduler->state.stage <= most && !workers_are_satisfied(workers),
                                  &is_begun));
        if (!is_begun)
            return MOORE_OK;
        TRY(search_population(workers, rows, (size_t)scheduler->state.stage));
        if (workers_are_satisfied(workers))
            return MOORE_OK;
        TRY(scheduler_end_stage(scheduler));
    }
}

moore_status enumerate(struct workers *workers) {
    /* A class would give only its best candidate, unless each has a goal of its own. */
    const moore_puzzle *puzzle = workers->problem->puzzle;
    const moore_solve_options *search = workers->problem->search;
    bool lists_members = search->all && puzzle->goal != GOAL_TRANSPORT;
    struct rows *rows = NULL;
    if (!puzzle->symmetry && !lists_members)
        TRY(rows_new(puzzle, workers->problem->circuit.kind == CIRCUIT_LIFE, &rows,
                     workers->group.job->error));
    moore_status status = search_populations(workers, rows);
    free(rows);
    return status;
}
