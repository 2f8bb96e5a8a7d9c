#include "puzzle/search/record.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdlib.h>

void record_init(struct record *record) {
    *record = (struct record){0};
    pthread_mutex_init(&record->lock, NULL);
}

void record_release(struct record *record) {
    free(record->answer.cells.at);
    for (size_t i = 0; i < record->listed; i++)
        free(record->open[i].cells.at);
    free(record->open);
    pthread_mutex_destroy(&record->lock);
}

/* Fewer cells, then fewer generations, then the one whose last cell comes first in reading order,
 * and so on backwards. classes.c relies on this order. */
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

static moore_status own_cells(struct entry *entry, moore_error *error) {
    struct point *copy = malloc((entry->cells.count + 1) * sizeof *copy);
    if (!copy)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < entry->cells.count; i++)
        copy[i] = entry->cells.at[i];
    entry->cells.at = copy;
    return MOORE_OK;
}

static bool is_best(const struct record *record, struct entry answer) {
    return !record->has_answer || comes_before(answer, record->answer);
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

moore_status record_answer(struct record *record, const moore_puzzle *puzzle, struct entry answer,
                           struct job *job) {
    pthread_mutex_lock(&record->lock);
    bool is_wanted = is_best(record, answer);
    pthread_mutex_unlock(&record->lock);
    if (!is_wanted)
        return MOORE_OK;
    TRY(confirm(puzzle, answer, job));
    TRY(own_cells(&answer, job->error));

    pthread_mutex_lock(&record->lock);
    struct point *loser = answer.cells.at;
    if (is_best(record, answer)) {
        loser = record->answer.cells.at;
        record->answer = answer;
        record->has_answer = true;
    }
    pthread_mutex_unlock(&record->lock);
    free(loser);
    return MOORE_OK;
}

static moore_status list_open(struct record *record, struct entry candidate, moore_error *error) {
    if (!record->open)
        record->open = calloc(MOORE_OPEN_LISTED + 1, sizeof *record->open);
    if (!record->open)
        return FAIL_MEMORY(error);
    TRY(own_cells(&candidate, error));
    size_t place = record->listed;
    for (; place > 0 && comes_before(candidate, record->open[place - 1]); place--)
        record->open[place] = record->open[place - 1];
    record->open[place] = candidate;
    if (record->listed < MOORE_OPEN_LISTED)
        record->listed++;
    else
        free(record->open[MOORE_OPEN_LISTED].cells.at);
    return MOORE_OK;
}

void record_count(struct record *record, size_t population, struct counts counts) {
    pthread_mutex_lock(&record->lock);
    record->counts[population].runs += counts.runs;
    record->counts[population].open += counts.open;
    pthread_mutex_unlock(&record->lock);
}

moore_status record_open(struct record *record, struct entry candidate, moore_error *error) {
    record_count(record, candidate.cells.count, (struct counts){.open = 1});
    return record_list_open(record, candidate, error);
}

moore_status record_list_open(struct record *record, struct entry candidate, moore_error *error) {
    pthread_mutex_lock(&record->lock);
    moore_status status = list_open(record, candidate, error);
    pthread_mutex_unlock(&record->lock);
    return status;
}

uint64_t record_population(struct record *record) {
    pthread_mutex_lock(&record->lock);
    uint64_t population = record->has_answer ? record->answer.cells.count : UINT64_MAX;
    pthread_mutex_unlock(&record->lock);
    return population;
}

uint64_t record_too_many_at(struct record *record, uint64_t generation) {
    pthread_mutex_lock(&record->lock);
    const struct entry *best = &record->answer;
    uint64_t cells =
        record->has_answer ? best->cells.count + (generation <= best->generation) : UINT64_MAX;
    pthread_mutex_unlock(&record->lock);
    return cells;
}

bool record_is_in_doubt(const struct record *record) {
    if (record->listed == 0)
        return false;
    struct entry hope = record->open[0];
    hope.generation++;
    const struct entry *answer = &record->answer;
    return !record->has_answer || hope.cells.count < answer->cells.count ||
           (hope.cells.count == answer->cells.count && hope.generation < answer->generation);
}
