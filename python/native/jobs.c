/* The jobs that give a result. The first argument of each is the type of that. */
#include "native.h"

FUNCTION(identify) {
    struct call call = {0};
    PyObject *type = NULL, *result = NULL;
    uint64_t generations = 0;
    int has_objects = 0;
    if (!PyArg_ParseTuple(arguments, "OO&O&pO&", &type, convert_handle, &call, convert_count,
                          &generations, &has_objects, convert_limits, &call) ||
        !call_begin(&call))
        return NULL;
    const moore_pattern *pattern = NULL;
    moore_identity *identity = NULL;
    moore_status status = call_pattern(&call, &pattern);
    if (status == MOORE_OK)
        status = (has_objects ? moore_identify_objects : moore_identify)(
            pattern, generations, &call.limits, &identity, &call.error);
    if (call_end(&call, status)) {
        struct builder builder;
        moore_identity_describe(identity, has_objects, builder_start(&builder, type));
        result = builder_finish(&builder);
    }
    moore_identity_free(identity);
    return result;
}

/* Puzzles */

static moore_status read_puzzle(struct call *call, struct source source, moore_puzzle **puzzle) {
    moore_span text = {source.text, (size_t)source.size};
    call->source_name = source.name;
    if (!source.text)
        return moore_puzzle_builtin(source.name ? source.name : "", puzzle, &call->error);
    return moore_puzzle_read(moore_span_source(&text), puzzle, &call->error);
}

FUNCTION(verify) {
    struct call call = {0};
    struct source source;
    PyObject *type = NULL, *result = NULL;
    uint64_t generations = 0;
    int is_placed = 0;
    long long x = 0, y = 0;
    if (!PyArg_ParseTuple(arguments, "O" SOURCE_FORMAT "O&O&p(LL)O&", &type, SOURCE_MEMBERS(source),
                          convert_handle, &call, convert_count, &generations, &is_placed, &x, &y,
                          convert_limits, &call) ||
        !call_begin(&call))
        return NULL;
    moore_verify_options options = {.size = sizeof options,
                                    .max_generations = generations,
                                    .is_placed = is_placed,
                                    .x = x,
                                    .y = y};
    const moore_pattern *answer = NULL;
    moore_puzzle *puzzle = NULL;
    moore_ruling *ruling = NULL;
    moore_status status = read_puzzle(&call, source, &puzzle);
    if (status == MOORE_OK)
        status = call_pattern(&call, &answer);
    if (status == MOORE_OK)
        status = moore_puzzle_verify(puzzle, answer, &options, &call.limits, &ruling, &call.error);
    if (call_end(&call, status) && ruling && warn(ruling->warning)) {
        struct builder builder;
        moore_ruling_describe(ruling, builder_start(&builder, type));
        result = builder_finish(&builder);
    }
    moore_ruling_free(ruling);
    moore_puzzle_free(puzzle);
    return result;
}

FUNCTION(solve) {
    struct call call = {0};
    struct source source;
    moore_solve_options search = MOORE_SOLVE_OPTIONS_INIT;
    PyObject *type = NULL, *result = NULL;
    int method = 0, all = 0, first = 0;
    if (!PyArg_ParseTuple(arguments, "O" SOURCE_FORMAT "iO&O&zppO&O&O&", &type,
                          SOURCE_MEMBERS(source), &method, convert_count, &search.max_population,
                          convert_count, &search.max_generations, &search.seed, &all, &first,
                          convert_count, &search.best, convert_count, &search.samples,
                          convert_limits, &call) ||
        !call_begin(&call))
        return NULL;
    search.method = (moore_method)method;
    search.all = all;
    search.first = first;
    moore_puzzle *puzzle = NULL;
    moore_solution *solution = NULL;
    moore_status status = read_puzzle(&call, source, &puzzle);
    if (status == MOORE_OK)
        status = moore_puzzle_solve(puzzle, &search, &call.limits, &solution, &call.error);
    if (call_end(&call, status)) {
        struct builder builder;
        moore_solution_describe(solution, builder_start(&builder, type));
        result = builder_finish(&builder);
    }
    moore_solution_free(solution);
    moore_puzzle_free(puzzle);
    return result;
}

/* Minesweeper */

struct analysis {
    moore_position *position;
    bool has_more; /* positions in the text */
    moore_odds *odds;
    bool has_best;
    size_t x, y;
};

static moore_status keep_first(void *context, moore_position *position) {
    struct analysis *analysis = context;
    analysis->has_more = analysis->position != NULL;
    if (analysis->has_more)
        moore_position_free(position);
    else
        analysis->position = position;
    return analysis->has_more ? MOORE_CANCELLED : MOORE_OK;
}

static moore_status analyse(struct call *call, struct source source, const uint64_t *mines,
                            struct analysis *analysis) {
    moore_span text = {source.text, (size_t)source.size};
    call->source_name = source.name;
    moore_status status = moore_positions_read_limited(
        moore_span_source(&text), mines, &call->limits, keep_first, analysis, &call->error);
    if (analysis->has_more)
        return call_fail(call, MOORE_BAD_INPUT, "there are several positions; expected one");
    TRY(status);
    TRY(moore_position_odds(analysis->position, &call->limits, &analysis->odds, &call->error));
    return moore_position_best_move(analysis->position, &call->limits, &analysis->has_best,
                                    &analysis->x, &analysis->y, &call->error);
}

FUNCTION(odds) {
    struct call call = {0};
    struct source source;
    struct analysis analysis = {0};
    PyObject *type = NULL, *total = NULL, *result = NULL;
    uint64_t mines = 0;
    if (!PyArg_ParseTuple(arguments, "O" SOURCE_FORMAT "OO&", &type, SOURCE_MEMBERS(source), &total,
                          convert_limits, &call) ||
        !convert_count(total, &mines) || !call_begin(&call))
        return NULL;
    if (call_end(&call, analyse(&call, source, total == Py_None ? NULL : &mines, &analysis))) {
        struct builder builder;
        moore_point best = {(int64_t)analysis.x, (int64_t)analysis.y};
        moore_odds_describe(analysis.odds, analysis.position, analysis.has_best ? &best : NULL,
                            builder_start(&builder, type));
        result = builder_finish(&builder);
    }
    moore_odds_free(analysis.odds);
    moore_position_free(analysis.position);
    return result;
}
