/* A search as a long job, and the merging of its shards. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "base/seed.h"
#include "puzzle/proof/deepen.h"
#include "puzzle/search/methods.h"
#include "puzzle/search/solution.h"
#include "puzzle/search/tally.h"
#include "share/merge.h"

#include <inttypes.h>

static moore_status add_tally(void *context, moore_span tally, moore_error *error) {
    struct solution *solution = context;
    return tally_add(&solution->record, solution->puzzle, tally, error);
}

static void write_tally(void *context, struct buffer *tally) {
    struct solution *solution = context;
    tally_write_counts(&solution->record, tally);
    tally_write_answer(&solution->record, tally);
}

static struct shared_job shared_job_of(struct solution *solution, moore_span description) {
    return (struct shared_job){MOORE_JOB_SOLVE, description, solution, add_tally, write_tally};
}

static moore_status search_with(struct crew *crew, const moore_solve_options *search,
                                struct scheduler *scheduler) {
    if (search->method == MOORE_METHOD_SAMPLE)
        TRY(sample(crew, search->seed ? search->seed : DEFAULT_SEED));
    return enumerate(crew, scheduler);
}

static moore_status run_search(struct solution *solution, const moore_solve_options *search,
                               struct scheduler *scheduler) {
    struct job *job = scheduler->job;
    struct quest quest;
    moore_status status = quest_init(&quest, solution->puzzle, search, &solution->record, job);
    if (status == MOORE_OK) {
        struct crew crew;
        status = crew_init(&crew, &quest, job);
        if (status == MOORE_OK)
            status = search_with(&crew, search, scheduler);
        for (unsigned i = 0; i < crew.size; i++)
            solution->shown.runs += crew.workers[i].runs;
        crew_release(&crew);
    }
    quest_release(&quest, job);
    return status;
}

/* Notes how much of a search with one method is finished. */
static void note_extent(moore_solution *shown, const moore_solve_options *search,
                        struct extent extent) {
    if (search->method == MOORE_METHOD_SAT)
        shown->excluded =
            extent.stages ? search->max_generations : MIN(extent.units, search->max_generations);
    else
        shown->searched = extent.stages;
}

static moore_status run_errand(struct solution *solution, const moore_solve_options *search,
                               moore_span description, struct job *job) {
    struct scheduler scheduler;
    moore_status status =
        scheduler_open(&scheduler, shared_job_of(solution, description), search->sharing, job);
    if (status == MOORE_OK && search->method == MOORE_METHOD_SAT)
        status = deepen(solution->puzzle, search, &solution->record, &scheduler);
    else if (status == MOORE_OK)
        status = run_search(solution, search, &scheduler);
    struct extent extent;
    status = scheduler_close(&scheduler, status, &extent);
    if (scheduler_is_whole(&scheduler))
        note_extent(&solution->shown, search, extent);
    else if (status == MOORE_OK)
        status = FAIL(job->error, MOORE_INCOMPLETE,
                      "shard %" PRIu64 "/%" PRIu64
                      " is finished, and waits to be merged with the others",
                      scheduler.state.shard, scheduler.state.shard_count);
    return status;
}

/* A job that is shared keeps to one method. */
static moore_status run_shared(struct solution *solution, moore_solve_options search,
                               struct job *job) {
    uint64_t few_cells = 0;
    if (search.method == MOORE_METHOD_AUTO)
        search.method = deepening_suits(solution->puzzle, &search, &few_cells)
                            ? MOORE_METHOD_SAT
                            : MOORE_METHOD_ENUMERATE;
    struct buffer description = {0};
    tally_describe(solution->puzzle, &search, &description);
    moore_status status = buffer_status(&description, job->error);
    if (status == MOORE_OK)
        status = run_errand(solution, &search, buffer_span(&description), job);
    buffer_release(&description);
    return status;
}

/* Enumeration comes before SAT where it costs little, and after it where SAT would never end. */
static moore_status run_alone(struct solution *solution, moore_solve_options search,
                              struct job *job) {
    const moore_span nameless = {0};
    if (search.method != MOORE_METHOD_SAT && !search.certificate) {
        moore_solve_options few = search;
        if (search.method != MOORE_METHOD_AUTO ||
            !deepening_suits(solution->puzzle, &search, &few.max_population))
            return run_errand(solution, &search, nameless, job);
        TRY(run_errand(solution, &few, nameless, job));
        if (solution->record.has_answer)
            return MOORE_OK;
    }
    search.method = MOORE_METHOD_SAT;
    TRY(run_errand(solution, &search, nameless, job));
    search.method = MOORE_METHOD_ENUMERATE;
    return search.max_generations == MOORE_UNBOUNDED ? run_errand(solution, &search, nameless, job)
                                                     : MOORE_OK;
}

/* Hands the solution over if the search ended well, or only at a limit. Any failure is in `stop`.
 */
static moore_status deliver(struct solution *solution, const moore_solve_options *search,
                            moore_status status, moore_solution **shown, moore_error *error) {
    solution->shown.method = search->method;
    solution->shown.max_population = search->max_population;
    solution->shown.max_generations = search->max_generations;
    if (status == MOORE_OK || status == MOORE_INCOMPLETE || status_is_limit(status))
        status = solution_conclude(solution, error);
    else if (error)
        *error = solution->shown.stop;
    if (status == MOORE_OK)
        *shown = &solution->shown;
    else
        moore_solution_free(&solution->shown);
    return status;
}

static moore_status check_search(const moore_solve_options *search, moore_error *error) {
    if ((unsigned)search->method > MOORE_METHOD_SAT)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no method %u", (unsigned)search->method);
    if (search->certificate && search->method != MOORE_METHOD_AUTO &&
        search->method != MOORE_METHOD_SAT)
        return FAIL(error, MOORE_BAD_ARGUMENT, "only the method 'sat' can write a certificate");
    const char *obstacle = NULL;
    if (search->method == MOORE_METHOD_SAMPLE)
        obstacle = "sampling has no end; give each run a seed of its own instead";
    else if (search->certificate)
        obstacle = "a certificate is written by one run, from generation 1 up";
    else if (search->method == MOORE_METHOD_SAT && search->max_generations == MOORE_UNBOUNDED)
        obstacle = "SAT needs a bound on the generations for that";
    if (obstacle && sharing_is_asked_for(search->sharing))
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "this search takes no checkpoint, shard or cluster: %s", obstacle);
    return MOORE_OK;
}

moore_status moore_puzzle_solve(const moore_puzzle *puzzle, const moore_solve_options *given,
                                const moore_limits *limits, moore_solution **shown,
                                moore_error *error) {
    *shown = NULL;
    moore_solve_options search = MOORE_SOLVE_OPTIONS_INIT;
    if (given)
        TRY(OPTIONS_READ(&search, given, error));
    if (search.max_generations == 0)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the bound on the generations is 0; expected 1 or more");
    TRY(check_search(&search, error));
    TRY(OPTIONS_CHECK(limits, error));
    struct solution *solution = NULL;
    TRY(solution_new(&solution, error));
    solution->puzzle = puzzle;

    struct job job;
    job_start(&job, limits, &solution->shown.stop);
    moore_status status =
        (sharing_is_asked_for(search.sharing) ? run_shared : run_alone)(solution, search, &job);
    return deliver(solution, &search, status, shown, error);
}

static moore_status merge(struct solution *solution, const moore_checkpoint *checkpoints,
                          size_t count, moore_solve_options *search, moore_error *error) {
    moore_span description;
    moore_error unfinished;
    TRY(merge_find_job(checkpoints, count, MOORE_JOB_SOLVE, &description, error));
    TRY(tally_read_description(description, &solution->own_puzzle, search, error));
    solution->puzzle = solution->own_puzzle;
    struct extent extent;
    TRY(merge_results(checkpoints, count, shared_job_of(solution, description), &extent,
                      &unfinished, error));
    note_extent(&solution->shown, search, extent);
    uint64_t most_cells = MIN(search->max_population, solution->puzzle->red.count);
    uint64_t last_stage = search->method == MOORE_METHOD_SAT
                              ? 0
                              : MIN(most_cells, record_population(&solution->record));
    if (extent.stages <= last_stage)
        solution->shown.stop = unfinished;
    return MOORE_OK;
}

moore_status moore_puzzle_merge(const moore_checkpoint *checkpoints, size_t count,
                                moore_solution **shown, moore_error *error) {
    *shown = NULL;
    struct solution *solution = NULL;
    TRY(solution_new(&solution, error));
    moore_solve_options search;
    moore_status status = merge(solution, checkpoints, count, &search, error);
    if (status == MOORE_OK)
        return deliver(solution, &search, status, shown, error);
    moore_solution_free(&solution->shown);
    return status;
}
