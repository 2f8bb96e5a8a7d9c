#include "puzzle/search/tally.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/write.h"
#include "share/checkpoint.h"

#include <inttypes.h>
#include <stdlib.h>

/* The number after each name stands for the way in which the method cuts its work into units. */
static const char *const methods[] = {
    [MOORE_METHOD_ENUMERATE] = "method enumerate 1\n", [MOORE_METHOD_SAT] = "method sat 1\n"};

void tally_describe(const moore_puzzle *puzzle, const moore_solve_options *search,
                    struct buffer *text) {
    const char *method = search->method < LENGTH(methods) ? methods[search->method] : NULL;
    buffer_printf(text, "%smax-population %" PRIu64 "\nmax-generations %" PRIu64 "\n",
                  method ? method : "", search->max_population, search->max_generations);
    puzzle_write(puzzle, text);
}

moore_status tally_read_description(moore_span text, moore_puzzle **puzzle,
                                    moore_solve_options *search, moore_error *error) {
    *search = (moore_solve_options)MOORE_SOLVE_OPTIONS_INIT;
    for (size_t i = 0; i < LENGTH(methods); i++)
        if (methods[i] && span_take(&text, methods[i]))
            search->method = (moore_method)i;
    if (search->method == MOORE_METHOD_AUTO ||
        !span_take_number(&text, "max-population ", &search->max_population) ||
        !span_take_number(&text, "\nmax-generations ", &search->max_generations))
        return checkpoint_fail_malformed(error);
    moore_status status = moore_puzzle_read(moore_span_source(&text), puzzle, error);
    return status == MOORE_BAD_INPUT ? checkpoint_fail_malformed(error) : status;
}

static void write_entry(const char *word, struct entry entry, struct buffer *tally) {
    buffer_printf(tally, "%s %" PRIu64, word, entry.generation);
    for (size_t i = 0; i < entry.cells.count; i++)
        buffer_printf(tally, " %d,%d", (int)entry.cells.at[i].x, (int)entry.cells.at[i].y);
    buffer_printf(tally, "\n");
}

void tally_write_answer(struct record *record, struct buffer *tally) {
    pthread_mutex_lock(&record->lock);
    if (record->has_answer)
        write_entry("answer", record->answer, tally);
    pthread_mutex_unlock(&record->lock);
}

void tally_write_counts(struct record *record, struct buffer *tally) {
    pthread_mutex_lock(&record->lock);
    for (size_t cells = 0; cells < LENGTH(record->counts); cells++)
        if (record->counts[cells].runs)
            buffer_printf(tally, "cells %zu runs %" PRIu64 " open %" PRIu64 "\n", cells,
                          record->counts[cells].runs, record->counts[cells].open);
    for (size_t i = 0; i < record->listed; i++)
        write_entry("open", record->open[i], tally);
    pthread_mutex_unlock(&record->lock);
}

/* `cells` has room for all the red ones. */
static bool take_cells(moore_span *tally, struct points red, struct points *cells) {
    uint64_t x = 0, y = 0;
    for (cells->count = 0; span_take_number(tally, " ", &x);) {
        if (!span_take_number(tally, ",", &y) || x > PUZZLE_REACH || y > PUZZLE_REACH)
            return false;
        struct point cell = {(int32_t)x, (int32_t)y};
        if (!points_hold(red, cell) ||
            (cells->count && point_compare(&cells->at[cells->count - 1], &cell) >= 0))
            return false;
        cells->at[cells->count++] = cell;
    }
    return span_take(tally, "\n");
}

static moore_status add_line(struct record *record, const moore_puzzle *puzzle, moore_span *tally,
                             struct entry entry, moore_error *error) {
    uint64_t cells = 0;
    struct counts counts;
    if (span_take_number(tally, "cells ", &cells)) {
        if (cells >= LENGTH(record->counts) || !span_take_number(tally, " runs ", &counts.runs) ||
            !span_take_number(tally, " open ", &counts.open) || !span_take(tally, "\n"))
            return checkpoint_fail_malformed(error);
        record_count(record, (size_t)cells, counts);
        return MOORE_OK;
    }
    bool is_answer = span_take_number(tally, "answer ", &entry.generation);
    if ((!is_answer && !span_take_number(tally, "open ", &entry.generation)) ||
        !take_cells(tally, puzzle->red, &entry.cells))
        return checkpoint_fail_malformed(error);
    if (!is_answer)
        return record_list_open(record, entry, error);
    struct job job;
    job_start(&job, NULL, error);
    moore_status status =
        entry.generation ? record_answer(record, puzzle, entry, &job) : MOORE_BAD_ARGUMENT;
    return status == MOORE_BAD_ARGUMENT ? checkpoint_fail_malformed(error) : status;
}

moore_status tally_add(struct record *record, const moore_puzzle *puzzle, moore_span tally,
                       moore_error *error) {
    struct entry room = {.cells.at = malloc(puzzle->red.count * sizeof(struct point))};
    moore_status status = room.cells.at ? MOORE_OK : FAIL_MEMORY(error);
    while (status == MOORE_OK && tally.size > 0)
        status = add_line(record, puzzle, &tally, room, error);
    free(room.cells.at);
    return status;
}
