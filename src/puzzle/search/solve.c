/* A search as a long job, and the merging of its shards. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/proof/iterative_deepening.h"
#include "puzzle/search/description.h"
#include "puzzle/search/methods.h"
#include "puzzle/search/results_text.h"
#include "puzzle/search/solution.h"
#include "share/merge.h"

#include <inttypes.h>

static moore_status add_results(void *context, moore_span text, moore_error *error) {
    struct solution *solution = context;
    return results_add_text(&solution->results, solution->puzzle, text, error);
}

static void write_results(void *context, struct buffer *text) {
    struct solution *solution = context;
    results_write_text(&solution->results, &solution->results, text);
}

static struct shared_job shared_job_of(struct solution *solution, moore_span description) {
    return (struct shared_job){MOORE_JOB_SOLVE, description, solution, add_results, write_results};
}

static moore_status run_search(struct solution *solution, const moore_solve_options *search,
                               struct scheduler *scheduler) {
    struct job *job = scheduler->job;
    struct problem problem;
    moore_status status = problem_init(&problem, solution->puzzle, search, &solution->results, job);
    if (status == MOORE_OK) {
        struct workers workers;
        status = workers_init(&workers, &problem, scheduler);
        if (status == MOORE_OK)
            status = (search->method == MOORE_METHOD_SAMPLE ? sample : enumerate)(&workers);
        if (status == MOORE_OK)
            status = workers_keep_first(&workers);
        workers_release(&workers);
    }
    problem_release(&problem, job);
    return status;
}

/* Notes how much of a search with one method is finished. */
static void note_extent(moore_solution *summary, const moore_solve_options *search,
                        struct extent extent) {
    if (search->method == MOORE_METHOD_SAT)
        summary->excluded =
            extent.stages ? search->max_generations : MIN(extent.units, search->max_generations);
    else if (search->method != MOORE_METHOD_SAMPLE)
        summary->searched = extent.stages;
}

static moore_status run_scheduled(struct solution *solution, const moore_solve_options *search,
                                  moore_span description, struct job *job) {
    struct scheduler scheduler;
    moore_status status =
        scheduler_open(&scheduler, shared_job_of(solution, description), search->sharing, job);
    if (status == MOORE_OK && search->method == MOORE_METHOD_SAT)
        status = search_by_sat(solution->puzzle, search, &solution->results, &scheduler);
    else if (status == MOORE_OK)
        status = run_search(solution, search, &scheduler);
    struct extent extent;
    status = scheduler_close(&scheduler, status, &extent);
    results_drop_larger(&solution->results, search->max_population);
    if (scheduler_is_whole(&scheduler))
        note_extent(&solution->summary, search, extent);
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
    if (search.method == MOORE_METHOD_AUTO)
        search.method = !search.map && search.max_generations != MOORE_UNBOUNDED &&
                                sat_suits(solution->puzzle, &search, &(uint64_t){0})
                            ? MOORE_METHOD_SAT
                            : MOORE_METHOD_ENUMERATE;
    moore_sharing sharing;
    TRY(OPTIONS_READ(&sharing, search.sharing, job->error));
    sharing.size = sizeof sharing;
    search.sharing = &sharing;
    struct buffer description = {0}, extended = {0};
    search_describe(solution->puzzle, &search, &description);
    moore_status status = buffer_status(&description, job->error);
    if (status == MOORE_OK)
        status =
            search_extend(solution->puzzle, &search, sharing.checkpoint, &extended, job->error);
    sharing.checkpoint = extended.size ? buffer_span(&extended) : sharing.checkpoint;
    if (status == MOORE_OK)
        status = run_scheduled(solution, &search, buffer_span(&description), job);
    buffer_release(&extended);
    buffer_release(&description);
    return status;
}

/* Enumeration comes before SAT where it costs little, and after it where SAT would never end. */
static moore_status run_alone(struct solution *solution, moore_solve_options search,
                              struct job *job) {
    const moore_span undescribed = {0};
    if (search.method == MOORE_METHOD_SAMPLE) {
        TRY(run_scheduled(solution, &search, undescribed, job));
        if (!sampling_adapts(&search))
            return MOORE_OK;
        search.method = MOORE_METHOD_ENUMERATE;
    }
    if (search.method != MOORE_METHOD_SAT && !search.certificate) {
        moore_solve_options few = search;
        if (search.method != MOORE_METHOD_AUTO || search.map ||
            !sat_suits(solution->puzzle, &search, &few.max_population))
            return run_scheduled(solution, &search, undescribed, job);
        TRY(run_scheduled(solution, &few, undescribed, job));
        if (solution->results.has_answer && !search.all)
            return MOORE_OK;
    }
    search.method = MOORE_METHOD_SAT;
    TRY(run_scheduled(solution, &search, undescribed, job));
    search.method = MOORE_METHOD_ENUMERATE;
    return search.max_generations == MOORE_UNBOUNDED && !solution->puzzle->generation
               ? run_scheduled(solution, &search, undescribed, job)
               : MOORE_OK;
}

/* Hands the solution over if the search ended well, or only at a limit. Any failure is in `stop`.
 */
static moore_status deliver(struct solution *solution, const moore_solve_options *search,
                            moore_status status, moore_solution **summary, moore_error *error) {
    solution->summary.method = search->method;
    solution->summary.max_population = search->max_population;
    solution->summary.max_generations = search->max_generations;
    if (status == MOORE_OK || status == MOORE_INCOMPLETE || status_is_limit(status))
        status = solution_conclude(solution, search, error);
    else if (error)
        *error = solution->summary.stop;
    if (status == MOORE_OK)
        *summary = &solution->summary;
    else
        moore_solution_free(&solution->summary);
    return status;
}

static moore_status check_map(const moore_puzzle *puzzle, const moore_solve_options *search,
                              moore_error *error) {
    if (puzzle->goal != GOAL_TRANSPORT)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "this puzzle has no destination to move; a map needs the goal 'transport'");
    if (search->method == MOORE_METHOD_SAT || search->certificate || search->all || search->first)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "a map has the best answer for each destination, by enumeration or sampling");
    return MOORE_OK;
}

static moore_status check_search(const moore_solve_options *search, moore_error *error) {
    if ((unsigned)search->method > MOORE_METHOD_SAT)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no method %u", (unsigned)search->method);
    if (search->certificate && search->method != MOORE_METHOD_AUTO &&
        search->method != MOORE_METHOD_SAT)
        return FAIL(error, MOORE_BAD_ARGUMENT, "only the method 'sat' can write a certificate");
    if (search->all && search->first)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "both all answers and only the first are asked for; expected one or the other");
    if (search->samples && search->method != MOORE_METHOD_SAMPLE)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "only the method 'sample' takes a number of samples");
    const char *obstacle = NULL;
    if (search->certificate)
        obstacle = "a certificate is written by one run, from generation 1 up";
    else if (search->method == MOORE_METHOD_SAT && search->max_generations == MOORE_UNBOUNDED)
        obstacle = "SAT needs a bound on the generations for that";
    if (obstacle && sharing_is_asked_for(search->sharing))
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "this search takes no checkpoint, shard or cluster: %s", obstacle);
    return MOORE_OK;
}

moore_status moore_puzzle_solve(const moore_puzzle *puzzle, const moore_solve_options *given,
                                const moore_limits *limits, moore_solution **summary,
                                moore_error *error) {
    *summary = NULL;
    moore_solve_options search = MOORE_SOLVE_OPTIONS_INIT;
    if (given)
        TRY(GROWN_OPTIONS_READ(&search, all, given, error));
    if (search.max_generations == 0)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the bound on the generations is 0; expected 1 or more");
    if (search.samples && search.method == MOORE_METHOD_AUTO)
        search.method = MOORE_METHOD_SAMPLE;
    TRY(check_search(&search, error));
    if (search.map)
        TRY(check_map(puzzle, &search, error));
    struct job job;
    TRY(job_start(&job, limits, error));
    struct solution *solution = NULL;
    TRY(solution_new(&search, job.budget.limit, &solution, error));
    solution->puzzle = puzzle;
    job.error = &solution->summary.stop;
    moore_status status =
        (sharing_is_asked_for(search.sharing) ? run_shared : run_alone)(solution, search, &job);
    return deliver(solution, &search, status, summary, error);
}

static moore_status merge(struct solution *solution, const moore_checkpoint *checkpoints,
                          size_t count, moore_span description, const moore_solve_options *search,
                          moore_error *error) {
    moore_error unfinished;
    struct extent extent;
    struct results *results = &solution->results;
    TRY(merge_results(checkpoints, count, shared_job_of(solution, description), &extent,
                      &unfinished, error));
    results_drop_larger(results, search->max_population);
    note_extent(&solution->summary, search, extent);
    uint64_t last_stage = search->method == MOORE_METHOD_ENUMERATE
                              ? last_population(solution->puzzle, search, results)
                              : 0;
    if (extent.stages <= last_stage && !(search->first && results->has_answer))
        solution->summary.stop = unfinished;
    return MOORE_OK;
}

moore_status moore_puzzle_merge(const moore_checkpoint *checkpoints, size_t count,
                                moore_solution **summary, moore_error *error) {
    *summary = NULL;
    moore_span description;
    moore_solve_options search;
    moore_puzzle *puzzle = NULL;
    struct solution *solution = NULL;
    TRY(merge_find_job(checkpoints, count, MOORE_JOB_SOLVE, &description, error));
    TRY(search_read_description(description, &puzzle, &search, error));
    moore_status status = solution_new(&search, memory_default_limit(), &solution, error);
    if (status != MOORE_OK) {
        moore_puzzle_free(puzzle);
        return status;
    }
    solution->puzzle = solution->own_puzzle = puzzle;
    status = merge(solution, checkpoints, count, description, &search, error);
    if (status == MOORE_OK)
        return deliver(solution, &search, status, summary, error);
    moore_solution_free(&solution->summary);
    return status;
}
