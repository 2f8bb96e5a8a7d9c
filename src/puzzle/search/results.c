#include "puzzle/search/results.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdlib.h>

void results_init(struct results *results) {
    *results = (struct results){0};
    pthread_mutex_init(&results->lock, NULL);
}

void results_release(struct results *results) {
    free(results->answer.cells.at);
    for (size_t i = 0; i < results->listed; i++)
        free(results->open[i].cells.at);
    free(results->open);
    pthread_mutex_destroy(&results->lock);
}

/* Fewer cells, then fewer generations, then the one whose last cell comes first in reading order,
 * and so on backwards. prune/classes.c relies on this order. */
static bool comes_before(struct entry a, struct entry b) {
    if (a.cells.count != b.cells.count)
        return a.cells.count < b.cells.count;
    if (a.generation != b.generation)
        return a.generation < b.generation;
    int order = 0;
    for (size_t i = a.cells.count; i-- > 0 && order == 0;)
        order = point_compare(&a.cells.at[i], &b.cells.at[i]);
    return order < 0;
}

static moore_status copy_cells(struct entry *entry, moore_error *error) {
    struct point *copy = malloc((entry->cells.count + 1) * sizeof *copy);
    if (!copy)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < entry->cells.count; i++)
        copy[i] = entry->cells.at[i];
    entry->cells.at = copy;
    return MOORE_OK;
}

static bool is_best(const struct results *results, struct entry answer) {
    return !results->has_answer || comes_before(answer, results->answer);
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

moore_status results_add_answer(struct results *results, const moore_puzzle *puzzle,
                                struct entry answer, struct job *job) {
    pthread_mutex_lock(&results->lock);
    bool is_wanted = is_best(results, answer);
    pthread_mutex_unlock(&results->lock);
    if (!is_wanted)
        return MOORE_OK;
    TRY(confirm(puzzle, answer, job));
    TRY(copy_cells(&answer, job->error));

    pthread_mutex_lock(&results->lock);
    struct point *unused = answer.cells.at;
    if (is_best(results, answer)) {
        unused = results->answer.cells.at;
        results->answer = answer;
        results->has_answer = true;
    }
    pthread_mutex_unlock(&results->lock);
    free(unused);
    return MOORE_OK;
}

moore_status results_list_open(struct results *results, struct entry candidate,
                               moore_error *error) {
    if (!results->open)
        results->open = calloc(MOORE_OPEN_LISTED + 1, sizeof *results->open);
    if (!results->open)
        return FAIL_MEMORY(error);
    TRY(copy_cells(&candidate, error));
    size_t place = results->listed;
    for (; place > 0 && comes_before(candidate, results->open[place - 1]); place--)
        results->open[place] = results->open[place - 1];
    results->open[place] = candidate;
    if (results->listed < MOORE_OPEN_LISTED)
        results->listed++;
    else
        free(results->open[MOORE_OPEN_LISTED].cells.at);
    return MOORE_OK;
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

bool results_are_in_doubt(const struct results *results) {
    if (results->listed == 0)
        return false;
    struct entry earliest = results->open[0];
    earliest.generation++;
    const struct entry *answer = &results->answer;
    return !results->has_answer || earliest.cells.count < answer->cells.count ||
           (earliest.cells.count == answer->cells.count &&
            earliest.generation < answer->generation);
}
