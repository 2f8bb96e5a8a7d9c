#include "puzzle/search/results_text.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/write.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

/* The number after each name stands for the way in which the method cuts its work into units. */
static const char *const methods[] = {
    [MOORE_METHOD_ENUMERATE] = "method enumerate 1\n", [MOORE_METHOD_SAT] = "method sat 1\n"};

void search_describe(const moore_puzzle *puzzle, const moore_solve_options *search,
                     struct buffer *text) {
    assert(search->method < LENGTH(methods) && methods[search->method]);
    buffer_printf(text, "%smax-population %" PRIu64 "\nmax-generations %" PRIu64 "\n",
                  methods[search->method], search->max_population, search->max_generations);
    puzzle_write(puzzle, text);
}

moore_status search_read_description(moore_span text, moore_puzzle **puzzle,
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

static void write_entry(const char *word, struct entry entry, struct buffer *text) {
    buffer_printf(text, "%s %" PRIu64, word, entry.generation);
    for (size_t i = 0; i < entry.cells.count; i++)
        buffer_printf(text, " %d,%d", (int)entry.cells.at[i].x, (int)entry.cells.at[i].y);
    buffer_printf(text, "\n");
}

static void write_counts(struct results *results, struct buffer *text) {
    for (size_t cells = 0; cells < LENGTH(results->counts); cells++)
        if (results->counts[cells].runs)
            buffer_printf(text, "cells %zu runs %" PRIu64 " open %" PRIu64 "\n", cells,
                          results->counts[cells].runs, results->counts[cells].open);
    for (size_t i = 0; i < results->listed; i++)
        write_entry("open", results->open[i], text);
}

void results_write_text(struct results *counted, struct results *best, struct buffer *text) {
    if (counted)
        write_counts(counted, text);
    pthread_mutex_lock(&best->lock);
    if (best->has_answer)
        write_entry("answer", best->answer, text);
    pthread_mutex_unlock(&best->lock);
}

moore_status results_submit(struct scheduler *scheduler, uint64_t unit, struct results *counted,
                            struct results *best, moore_error *error) {
    struct buffer text = {0};
    results_write_text(counted, best, &text);
    moore_status status = buffer_status(&text, error);
    if (status == MOORE_OK)
        status = scheduler_submit(scheduler, unit, buffer_span(&text), error);
    buffer_release(&text);
    return status;
}

/* `cells` has room for all the red ones. */
static bool take_cells(moore_span *text, struct points red, struct points *cells) {
    uint64_t x = 0, y = 0;
    for (cells->count = 0; span_take_number(text, " ", &x);) {
        if (!span_take_number(text, ",", &y) || x > PUZZLE_REACH || y > PUZZLE_REACH)
            return false;
        struct point cell = {(int32_t)x, (int32_t)y};
        if (!points_hold(red, cell) ||
            (cells->count && point_compare(&cells->at[cells->count - 1], &cell) >= 0))
            return false;
        cells->at[cells->count++] = cell;
    }
    return span_take(text, "\n");
}

static moore_status add_line(struct results *results, const moore_puzzle *puzzle, moore_span *text,
                             struct entry entry, moore_error *error) {
    uint64_t cells = 0;
    struct counts counts;
    if (span_take_number(text, "cells ", &cells)) {
        if (cells >= LENGTH(results->counts) || !span_take_number(text, " runs ", &counts.runs) ||
            !span_take_number(text, " open ", &counts.open) || !span_take(text, "\n"))
            return checkpoint_fail_malformed(error);
        results->counts[cells].runs += counts.runs;
        results->counts[cells].open += counts.open;
        return MOORE_OK;
    }
    bool is_answer = span_take_number(text, "answer ", &entry.generation);
    if ((!is_answer && !span_take_number(text, "open ", &entry.generation)) ||
        !take_cells(text, puzzle->red, &entry.cells))
        return checkpoint_fail_malformed(error);
    if (!is_answer)
        return results_list_open(results, entry, error);
    struct job job;
    job_start(&job, NULL, error);
    moore_status status =
        entry.generation ? results_add_answer(results, puzzle, entry, &job) : MOORE_BAD_ARGUMENT;
    return status == MOORE_BAD_ARGUMENT ? checkpoint_fail_malformed(error) : status;
}

moore_status results_add_text(struct results *results, const moore_puzzle *puzzle, moore_span text,
                              moore_error *error) {
    struct entry room = {.cells.at = malloc(puzzle->red.count * sizeof(struct point))};
    moore_status status = room.cells.at ? MOORE_OK : FAIL_MEMORY(error);
    while (status == MOORE_OK && text.size > 0)
        status = add_line(results, puzzle, &text, room, error);
    free(room.cells.at);
    return status;
}
