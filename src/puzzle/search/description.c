#include "puzzle/search/description.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/random.h"
#include "base/seed.h"
#include "puzzle/search/results_text.h"
#include "puzzle/write.h"

#include <assert.h>
#include <inttypes.h>

/* The number after each name stands for the way in which the method cuts its work into units. */
static const char *const methods[] = {[MOORE_METHOD_ENUMERATE] = "method enumerate 1\n",
                                      [MOORE_METHOD_SAMPLE] = "method sample 1\n",
                                      [MOORE_METHOD_SAT] = "method sat 1\n"};

void search_describe(const moore_puzzle *puzzle, const moore_solve_options *search,
                     struct buffer *text) {
    assert(search->method < LENGTH(methods) && methods[search->method]);
    buffer_printf(text, "%smax-population %" PRIu64 "\nmax-generations %" PRIu64 "\n",
                  methods[search->method], search->max_population, search->max_generations);
    if (search->method == MOORE_METHOD_SAMPLE)
        buffer_printf(text, "samples %" PRIu64 "\nseed-hash %" PRIu64 "\n", search->samples,
                      random_stream(search->seed ? search->seed : DEFAULT_SEED, 0).key);
    if (search->best)
        buffer_printf(text, "best %" PRIu64 "\n", search->best);
    buffer_printf(text, "%s%s%s", search->all ? "all\n" : "", search->first ? "first\n" : "",
                  search->map ? "map\n" : "");
    puzzle_write(puzzle, text);
}

static bool take_line(moore_span *text, const char *word, uint64_t *number) {
    moore_span rest = *text;
    if (!span_take_number(&rest, word, number) || !span_take(&rest, "\n"))
        return false;
    *text = rest;
    return true;
}

static bool take_options(moore_span *text, moore_solve_options *search) {
    *search = (moore_solve_options)MOORE_SOLVE_OPTIONS_INIT;
    for (size_t i = 0; i < LENGTH(methods); i++)
        if (methods[i] && span_take(text, methods[i]))
            search->method = (moore_method)i;
    if (search->method == MOORE_METHOD_AUTO ||
        !take_line(text, "max-population ", &search->max_population) ||
        !take_line(text, "max-generations ", &search->max_generations) ||
        (search->method == MOORE_METHOD_SAMPLE && (!take_line(text, "samples ", &search->samples) ||
                                                   !take_line(text, "seed-hash ", &(uint64_t){0}))))
        return false;
    take_line(text, "best ", &search->best);
    search->all = span_take(text, "all\n");
    search->first = span_take(text, "first\n");
    search->map = span_take(text, "map\n");
    return true;
}

moore_status search_read_description(moore_span text, moore_puzzle **puzzle,
                                     moore_solve_options *search, moore_error *error) {
    if (!take_options(&text, search))
        return checkpoint_fail_malformed(error);
    moore_status status = moore_puzzle_read(moore_span_source(&text), puzzle, error);
    return status == MOORE_BAD_INPUT ? checkpoint_fail_malformed(error) : status;
}

/* A map, and release 0.1.0, passed over arrivals that were larger than the bound. One of those may
 * be an answer now, so their runs have to be made again. */
static moore_status has_all_answers(const moore_puzzle *puzzle, const moore_solve_options *search,
                                    moore_span text, bool *has_all, moore_error *error) {
    struct results results;
    results_init(&results, search, UINT64_MAX);
    moore_status status = results_add_text(&results, puzzle, text, error);
    *has_all = puzzle->goal != GOAL_TRANSPORT || !(results.lacks_larger_answers || search->map);
    results_release(&results);
    return status;
}

static moore_status extend(const moore_puzzle *puzzle, const moore_solve_options *search,
                           struct checkpoint old, struct buffer descriptions[2],
                           struct buffer *extended, moore_error *error) {
    moore_solve_options read, lower = *search;
    moore_span text = old.description;
    if (old.kind != MOORE_JOB_SOLVE || !take_options(&text, &read) ||
        read.max_population >= search->max_population)
        return MOORE_OK;
    lower.max_population = read.max_population;
    search_describe(puzzle, &lower, &descriptions[0]);
    search_describe(puzzle, search, &descriptions[1]);
    TRY(buffer_status(&descriptions[0], error));
    TRY(buffer_status(&descriptions[1], error));
    if (!span_equals(old.description, buffer_span(&descriptions[0])))
        return MOORE_OK;
    bool has_all = false;
    TRY(has_all_answers(puzzle, search, old.results, &has_all, error));
    if (!has_all)
        old = (struct checkpoint){old.kind, .shard = old.shard, .shard_count = old.shard_count,
                                  .results = {"", 0}};
    old.description = buffer_span(&descriptions[1]);
    checkpoint_write(&old, extended);
    return buffer_status(extended, error);
}

moore_status search_extend(const moore_puzzle *puzzle, const moore_solve_options *search,
                           moore_span checkpoint, struct buffer *extended, moore_error *error) {
    if (search->method != MOORE_METHOD_ENUMERATE || !checkpoint.bytes)
        return MOORE_OK;
    struct checkpoint old;
    struct buffer descriptions[2] = {{0}};
    moore_status status = checkpoint_read(checkpoint, &old, error);
    if (status == MOORE_OK)
        status = extend(puzzle, search, old, descriptions, extended, error);
    ranges_release(&old.done);
    buffer_release(&descriptions[0]);
    buffer_release(&descriptions[1]);
    return status;
}
