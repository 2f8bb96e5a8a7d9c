#include "puzzle/search/results.h"

#include "base/error.h"

#include <inttypes.h>
#include <string.h>

static struct ranking ranking_of(uint64_t limit, struct budget *budget) {
    return (struct ranking){.limit = limit, .budget = budget, .cutoff = NO_CUTOFF};
}

void results_init(struct results *results, const moore_solve_options *search, uint64_t memory) {
    struct budget *budget = &results->budget;
    uint64_t listed = MAX(search->best, 1);
    *results = (struct results){
        .budget = {.limit = memory},
        .answers = ranking_of(search->all && !search->best ? UINT64_MAX : listed, budget),
        .misses = ranking_of(listed, budget),
        .open = ranking_of(MOORE_OPEN_LISTED, budget),
    };
    map_init(&results->destinations, sizeof(struct entry), budget);
    map_init(&results->arrivals, sizeof(struct arrival), budget);
    map_init(&results->shapes, sizeof(struct arrival), budget);
    pthread_mutex_init(&results->lock, NULL);
}

void results_clear(struct results *results) {
    entry_release(&results->answer, &results->budget);
    results->has_answer = false;
    ranking_release(&results->answers);
    ranking_release(&results->misses);
    ranking_release(&results->open);
    for (size_t i = 0; i < results->destinations.count; i++)
        entry_release(map_value_at(&results->destinations, i), &results->budget);
    map_release(&results->destinations);
    memset(results->counts, 0, sizeof results->counts);
    results->samples = 0;
    map_release(&results->arrivals);
    map_release(&results->shapes);
}

void results_release(struct results *results) {
    results_clear(results);
    pthread_mutex_destroy(&results->lock);
}

static moore_status confirm(const moore_puzzle *puzzle, struct entry answer, struct job *job) {
    struct judgement judgement;
    TRY(puzzle_judge(puzzle, answer.cells, answer.generation, job, &judgement));
    if (judgement.finding != FINDING_MEETS_GOAL || judgement.generation != answer.generation)
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "the judge does not confirm an answer that the search found at generation "
                    "%" PRIu64 ", which is a bug in moore",
                    answer.generation);
    return MOORE_OK;
}

/* Negative if the answer is better than the best so far, and 0 if it is that one. */
static int compare_with_best(const struct results *results, struct entry answer) {
    return results->has_answer ? entry_compare(&answer, &results->answer) : -1;
}

bool results_would_be_best(struct results *results, struct entry answer) {
    pthread_mutex_lock(&results->lock);
    bool is_best = compare_with_best(results, answer) < 0;
    pthread_mutex_unlock(&results->lock);
    return is_best;
}

static bool is_wanted(const struct results *results, struct entry answer) {
    int order = compare_with_best(results, answer);
    return order < 0 || (order > 0 && results->answers.limit > 1 &&
                         cutoff_admits(results->answers.cutoff, 0, answer.cells.count));
}

static moore_status keep_answer(struct results *results, struct entry answer, moore_error *error) {
    TRY(ranking_add(&results->answers, answer, error));
    if (compare_with_best(results, answer) >= 0)
        return MOORE_OK;
    TRY(entry_copy(&answer, &results->budget, error));
    entry_release(&results->answer, &results->budget);
    results->answer = answer;
    results->has_answer = true;
    return MOORE_OK;
}

moore_status results_add_answer(struct results *results, const moore_puzzle *puzzle,
                                struct entry answer, struct job *job) {
    pthread_mutex_lock(&results->lock);
    bool is_kept = is_wanted(results, answer);
    pthread_mutex_unlock(&results->lock);
    if (!is_kept)
        return MOORE_OK;
    TRY(confirm(puzzle, answer, job));
    pthread_mutex_lock(&results->lock);
    moore_status status = keep_answer(results, answer, job->error);
    pthread_mutex_unlock(&results->lock);
    return status;
}

static bool is_best_for(const struct results *results, struct point shift, struct entry answer) {
    const struct entry *best = map_find(&results->destinations, (struct map_key){shift.x, shift.y});
    return !best || entry_compare(&answer, best) < 0;
}

moore_status results_keep_destination(struct results *results, struct point shift,
                                      struct entry answer, moore_error *error) {
    if (!is_best_for(results, shift, answer))
        return MOORE_OK;
    TRY(entry_copy(&answer, &results->budget, error));
    struct entry *best =
        map_obtain(&results->destinations, (struct map_key){shift.x, shift.y}, error);
    entry_release(best ? best : &answer, &results->budget);
    if (!best)
        return MOORE_OUT_OF_MEMORY;
    *best = answer;
    return MOORE_OK;
}

moore_status results_add_destination(struct results *results, const moore_puzzle *puzzle,
                                     struct point shift, struct entry answer, struct job *job) {
    pthread_mutex_lock(&results->lock);
    bool is_kept = is_best_for(results, shift, answer);
    pthread_mutex_unlock(&results->lock);
    if (!is_kept)
        return MOORE_OK;
    moore_puzzle moved = *puzzle;
    moved.shift = shift;
    TRY(confirm(&moved, answer, job));
    pthread_mutex_lock(&results->lock);
    moore_status status = results_keep_destination(results, shift, answer, job->error);
    pthread_mutex_unlock(&results->lock);
    return status;
}

uint64_t results_best_population(struct results *results) {
    pthread_mutex_lock(&results->lock);
    uint64_t population = results->has_answer ? results->answer.cells.count : UINT64_MAX;
    pthread_mutex_unlock(&results->lock);
    return population;
}

uint64_t results_too_many_at(struct results *results, uint64_t generation) {
    pthread_mutex_lock(&results->lock);
    const struct entry *best = &results->answer;
    uint64_t cells =
        results->has_answer ? best->cells.count + (generation <= best->generation) : UINT64_MAX;
    pthread_mutex_unlock(&results->lock);
    return cells;
}

void results_drop_answers(struct results *results) {
    entry_release(&results->answer, &results->budget);
    results->has_answer = false;
    ranking_release(&results->answers);
    results->answers.cutoff = NO_CUTOFF;
}

void results_drop_larger(struct results *results, uint64_t population) {
    if (results->has_answer && results->answer.cells.count > population)
        results_drop_answers(results);
    ranking_drop_larger(&results->answers, population);
    ranking_drop_larger(&results->misses, population);
    ranking_drop_larger(&results->open, population);
    for (size_t cells = 0; cells < LENGTH(results->counts); cells++)
        if (cells > population)
            results->counts[cells] = (struct counts){0};
}

bool results_are_in_doubt(const struct results *results, const struct entry *answer) {
    if (results->open.count == 0)
        return false;
    const struct entry *first = &results->open.at[0];
    return !answer || first->cells.count < answer->cells.count ||
           (first->cells.count == answer->cells.count &&
            first->generation + 1 < answer->generation);
}
