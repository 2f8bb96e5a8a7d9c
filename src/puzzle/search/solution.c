#include "puzzle/search/solution.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/writer.h"
#include "puzzle/search/problem.h"
#include "puzzle/show.h"

#include <stdlib.h>
#include <string.h>

moore_status solution_new(const moore_solve_options *search, uint64_t memory,
                          struct solution **solution, moore_error *error) {
    *solution = calloc(1, sizeof **solution);
    if (!*solution)
        return FAIL_MEMORY(error);
    results_init(&(*solution)->results, search, memory);
    return MOORE_OK;
}

static const struct solution *whole(const moore_solution *solution) {
    return (const struct solution *)solution;
}

void moore_solution_free(moore_solution *summary) {
    struct solution *solution = (struct solution *)summary;
    if (!solution)
        return;
    results_release(&solution->results);
    moore_puzzle_free(solution->own_puzzle);
    free(solution->answer);
    for (size_t i = 0; i < summary->entry_count; i++)
        free((void *)solution->entries[i].answer);
    free(solution->entries);
    for (size_t i = 0; i < summary->destination_count; i++)
        free((void *)solution->destinations[i].answer);
    free(solution->destinations);
    free(solution);
}

/* The judge may look at more generations than a run did, or at fewer, and its distance is the one
 * that counts. A pattern that fills the plane gets only a little of its time. */
static moore_status measure(const moore_puzzle *puzzle, uint64_t max_generations,
                            struct entry *miss, struct job *job) {
    struct judgement judgement = {0};
    job_begin_optional(job, STEPPER_DEFAULT_WORK / 64);
    moore_status status = puzzle_measure(puzzle, miss->cells, max_generations, job, &judgement);
    bool counts = status == MOORE_OK || judgement.distance < miss->distance;
    if (counts && judgement.nearest_generation && judgement.distance)
        *miss = (struct entry){miss->cells, judgement.nearest_generation, judgement.distance};
    return job_end_optional(job, status);
}

static moore_status measure_misses(struct solution *solution, const moore_solve_options *search,
                                   moore_error *error) {
    struct ranking *misses = &solution->results.misses;
    struct job job;
    job_start(&job, NULL, error);
    ranking_sort(misses);
    for (size_t i = 0; i < misses->count; i++)
        TRY(measure(solution->puzzle, search->max_generations, &misses->at[i], &job));
    ranking_sort(misses);
    return MOORE_OK;
}

static moore_status list_entries(struct solution *solution, const moore_solve_options *search,
                                 moore_error *error) {
    struct ranking *answers = &solution->results.answers, *misses = &solution->results.misses;
    uint64_t wanted = search->best ? search->best : !search->all && !solution->results.has_answer;
    ranking_sort(answers);
    if (wanted > answers->count)
        TRY(measure_misses(solution, search, error));
    size_t count = (size_t)MIN(wanted, answers->count + misses->count);
    count = search->all && !search->best ? answers->count : count;
    if (count == 0 && !search->all && !search->best)
        return MOORE_OK;
    solution->summary.entries = solution->entries = calloc(count + 1, sizeof *solution->entries);
    if (!solution->entries)
        return FAIL_MEMORY(error);
    solution->summary.entry_count = count;
    for (size_t i = 0; i < count; i++) {
        struct entry entry = i < answers->count ? answers->at[i] : misses->at[i - answers->count];
        solution->entries[i] = (moore_entry){answer_draw(solution->puzzle, entry.cells, '\n'),
                                             entry.cells.count, entry.distance, entry.generation};
        if (!solution->entries[i].answer)
            return FAIL_MEMORY(error);
    }
    return MOORE_OK;
}

static int compare_destinations(const void *a, const void *b) {
    const moore_destination *one = a, *other = b;
    int64_t order = one->dy != other->dy ? one->dy - other->dy : one->dx - other->dx;
    return (order > 0) - (order < 0);
}

static moore_status list_destinations(struct solution *solution, moore_error *error) {
    moore_solution *summary = &solution->summary;
    const struct map *found = &solution->results.destinations;
    moore_destination *list = calloc(found->count + 1, sizeof *list);
    if (!list)
        return FAIL_MEMORY(error);
    summary->destinations = solution->destinations = list;
    summary->destination_count = found->count;
    for (size_t i = 0; i < found->count; i++) {
        const struct entry *best = map_value_at(found, i);
        list[i] = (moore_destination){map_key_at(found, i)->a,
                                      map_key_at(found, i)->b,
                                      answer_draw(solution->puzzle, best->cells, '\n'),
                                      best->cells.count,
                                      best->generation,
                                      best->cells.count < summary->searched &&
                                          !results_are_in_doubt(&solution->results, best)};
        if (!list[i].answer)
            return FAIL_MEMORY(error);
    }
    qsort(list, found->count, sizeof *list, compare_destinations);
    return MOORE_OK;
}

static moore_status estimate(struct solution *solution, const moore_solve_options *search,
                             moore_error *error) {
    moore_solution *summary = &solution->summary;
    const struct results *results = &solution->results;
    summary->runs += summary->samples = results->samples;
    summary->arrivals = results->arrivals.count;
    summary->answers_expected = summary->destinations_expected = -1;
    if (results->samples == 0 || solution->puzzle->goal != GOAL_TRANSPORT)
        return MOORE_OK;
    summary->answers_expected = arrivals_expected_answers(&results->arrivals, results->samples);
    return search->map ? arrivals_expected_destinations(&results->shapes, results->samples,
                                                        &results->destinations,
                                                        &summary->destinations_expected, error)
                       : MOORE_OK;
}

static void count_runs(struct solution *solution, const moore_solve_options *search) {
    moore_solution *summary = &solution->summary;
    struct results *results = &solution->results;
    bool ends_at_answer = results->has_answer && !search->all && !search->map &&
                          (search->method != MOORE_METHOD_SAMPLE || summary->searched);
    /* A shard that has not seen the answer goes on to larger candidates, as a whole job does not.
     */
    if (ends_at_answer) {
        size_t most = results->answer.cells.count;
        summary->searched = MIN(summary->searched, most + 1);
        results_drop_larger(results, most);
    }
    for (size_t cells = 0; cells < LENGTH(results->counts); cells++) {
        summary->runs += results->counts[cells].runs;
        summary->open += results->counts[cells].open;
    }
    ranking_sort(&results->open);
    summary->decided = summary->searched;
    if (results->open.count && results->open.at[0].cells.count < summary->decided)
        summary->decided = results->open.at[0].cells.count;
}

static moore_status note_outcome(struct solution *solution, const moore_solve_options *search,
                                 moore_error *error) {
    moore_solution *summary = &solution->summary;
    const struct results *results = &solution->results;
    const struct entry *answer = results->has_answer ? &results->answer : NULL;
    bool is_exhaustive = search->method != MOORE_METHOD_SAMPLE || summary->searched;
    bool is_proved = is_exhaustive && summary->stop.status == MOORE_OK &&
                     !(answer && search->first) && !results_are_in_doubt(results, answer);
    if (!answer) {
        summary->outcome = is_proved ? MOORE_OUTCOME_NONE : MOORE_OUTCOME_UNDECIDED;
        return MOORE_OK;
    }
    summary->outcome = MOORE_OUTCOME_FOUND;
    summary->is_optimal = is_proved;
    summary->population = answer->cells.count;
    summary->generation = answer->generation;
    summary->answer = solution->answer = answer_draw(solution->puzzle, answer->cells, '\n');
    return solution->answer ? MOORE_OK : FAIL_MEMORY(error);
}

moore_status solution_conclude(struct solution *solution, const moore_solve_options *search,
                               moore_error *error) {
    int32_t reach = problem_reach(solution->puzzle, search);
    solution->summary.reach = reach < PUZZLE_REACH ? (uint64_t)reach : MOORE_UNBOUNDED;
    count_runs(solution, search);
    TRY(estimate(solution, search, error));
    TRY(note_outcome(solution, search, error));
    TRY(list_entries(solution, search, error));
    return search->map ? list_destinations(solution, error) : MOORE_OK;
}

moore_status moore_solution_scene(const moore_solution *solution, moore_pattern **scene,
                                  moore_error *error) {
    *scene = NULL;
    if (!solution->answer)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no answer to make a scene of");
    return answer_scene(whole(solution)->puzzle, whole(solution)->results.answer.cells, scene,
                        error);
}

moore_status moore_solution_write_open(const moore_solution *solution, moore_sink sink,
                                       moore_error *error) {
    const struct results *results = &whole(solution)->results;
    struct writer writer;
    TRY(writer_open(&writer, sink, error));
    for (size_t i = 0; i < results->open.count && !writer.failed; i++) {
        char *rows = answer_draw(whole(solution)->puzzle, results->open.at[i].cells, '/');
        if (!rows) {
            writer_close(&writer, NULL);
            return FAIL_MEMORY(error);
        }
        writer_bytes(&writer, rows, strlen(rows) - 1);
        writer_byte(&writer, '\t');
        writer_number(&writer, results->open.at[i].generation);
        writer_byte(&writer, '\n');
        free(rows);
    }
    return writer_close(&writer, error);
}
