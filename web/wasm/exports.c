/* The library's public API, in a form that JavaScript can call without knowing a struct's layout.
 * Arguments are numbers, handles and strings. A function returns one number at most: every other
 * result goes to `output`, in order, and a failure to `fail`. worker/library.js is the other side.
 */
#include <moore/moore.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define IMPORT(name) __attribute__((import_module("page"), import_name(name)))

/* The prefix avoids the names within the library. */
#define EXPORT(type, name) __attribute__((export_name(#name))) type web_##name

IMPORT("output") void output(const void *bytes, size_t size);
IMPORT("fail") void fail(double line, double column, const char *message);

static moore_error error;

static bool succeeds(moore_status status) {
    if (status != MOORE_OK)
        fail((double)error.line, (double)error.column, error.message);
    return status == MOORE_OK;
}

static void output_text(const char *text) {
    output(text, text ? strlen(text) : 0);
}

static void output_number(uint64_t number) {
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, number);
    output_text(text);
}

static bool output_bytes(void *context, const void *bytes, size_t size) {
    (void)context;
    output(bytes, size);
    return true;
}

EXPORT(void *, allocate)(size_t size) {
    void *bytes = malloc(size);
    if (!bytes)
        fail(0, 0, moore_status_name(MOORE_OUT_OF_MEMORY));
    return bytes;
}

EXPORT(void, release)(void *bytes) {
    free(bytes);
}

/* The page shows the marks of History and Super rules. */
static moore_read_options read_options(const char *rule) {
    return (moore_read_options){
        .size = sizeof(moore_read_options), .rule = rule, .keeps_marks = true};
}

/* Returns a pattern, or else outputs the text of a puzzle in its canonical form. */
EXPORT(moore_pattern *, pattern_or_puzzle_read)(const void *bytes, size_t size) {
    moore_span span = {bytes, size};
    moore_pattern *pattern = NULL;
    moore_puzzle *puzzle = NULL;
    moore_source source = moore_span_source(&span);
    moore_read_options options = read_options(NULL);
    succeeds(moore_pattern_or_puzzle_read_with(source, &options, NULL, &pattern, &puzzle, &error));
    if (puzzle)
        succeeds(moore_puzzle_write(puzzle, (moore_sink){output_bytes, NULL}, &error));
    moore_puzzle_free(puzzle);
    return pattern;
}

/* Patterns */

EXPORT(moore_pattern *, pattern_read)(const void *bytes, size_t size, const char *rule) {
    moore_span span = {bytes, size};
    moore_pattern *pattern = NULL;
    moore_read_options options = read_options(rule);
    succeeds(moore_pattern_read_with(moore_span_source(&span), &options, NULL, &pattern, &error));
    return pattern;
}

EXPORT(moore_pattern *, answer_read)(const void *bytes, size_t size) {
    moore_span span = {bytes, size};
    moore_pattern *answer = NULL;
    succeeds(moore_answer_read(moore_span_source(&span), NULL, &answer, &error));
    return answer;
}

EXPORT(void, pattern_names)(void) {
    for (size_t i = 0; moore_pattern_builtin_name(i); i++)
        output_text(moore_pattern_builtin_name(i));
}

EXPORT(moore_pattern *, pattern_builtin)(const char *name) {
    moore_pattern *pattern = NULL;
    succeeds(moore_pattern_builtin(name, NULL, &pattern, &error));
    return pattern;
}

EXPORT(moore_pattern *, pattern_copy)(const moore_pattern *pattern) {
    moore_pattern *copy = NULL;
    succeeds(moore_pattern_copy(pattern, NULL, &copy, &error));
    return copy;
}

EXPORT(void, pattern_free)(moore_pattern *pattern) {
    moore_pattern_free(pattern);
}

EXPORT(void, pattern_summarize)(const moore_pattern *pattern) {
    moore_summary summary = MOORE_SUMMARY_INIT;
    if (!succeeds(moore_pattern_summarize(pattern, NULL, &summary, &error)))
        return;
    const char *texts[] = {summary.rule, summary.generation, summary.population, summary.x,
                           summary.y,    summary.width,      summary.height};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        output_text(texts[i]);
    output_number(moore_pattern_states(pattern));
}

EXPORT(void, pattern_grid)(const moore_pattern *pattern) {
    moore_window grid;
    if (moore_pattern_grid(pattern, &grid))
        output((int64_t[]){grid.x, grid.y, grid.width, grid.height}, sizeof(int64_t[4]));
}

EXPORT(void, pattern_steps)(const moore_pattern *pattern) {
    uint64_t steps = 0;
    if (moore_pattern_steps(pattern, &steps))
        output_number(steps);
}

EXPORT(void, pattern_notes)(const moore_pattern *pattern) {
    for (moore_note note = MOORE_NOTE_NAME; note <= MOORE_NOTE_RULE_FILE; note++)
        output_text(moore_pattern_note(pattern, note));
}

static bool output_run(void *context, moore_cells cells) {
    (void)context;
    double run[] = {(double)cells.x, (double)cells.y, (double)cells.length};
    output(run, sizeof run);
    return true;
}

EXPORT(void, pattern_runs)(const moore_pattern *pattern) {
    succeeds(moore_pattern_visit(pattern, output_run, NULL, NULL, &error));
}

EXPORT(void, pattern_write)(moore_pattern *pattern, bool is_macrocell) {
    moore_format format = is_macrocell ? MOORE_FORMAT_MACROCELL : MOORE_FORMAT_RLE;
    succeeds(moore_pattern_write(pattern, format, (moore_sink){output_bytes, NULL}, NULL, &error));
}

EXPORT(void, pattern_set_cell)
(moore_pattern *pattern, const char *x, const char *y, unsigned state) {
    succeeds(moore_pattern_set_cell(pattern, x, y, state, &error));
}

EXPORT(void, pattern_set_cells)
(moore_pattern *pattern, int x, int y, size_t width, size_t height, const uint8_t *states) {
    moore_window window = {x, y, width, height};
    succeeds(moore_pattern_set_cells(pattern, window, states, width, &error));
}

EXPORT(void, pattern_move)(moore_pattern *pattern, const char *dx, const char *dy) {
    moore_transform move = {.size = sizeof move, .dx = dx, .dy = dy};
    succeeds(moore_pattern_transform(pattern, &move, NULL, &error));
}

EXPORT(void, pattern_set_rule)(moore_pattern *pattern, const char *rule) {
    succeeds(moore_pattern_set_rule(pattern, rule, NULL, &error));
}

EXPORT(void, pattern_rasterize)
(const moore_pattern *pattern, const char *x, const char *y, unsigned zoom, uint32_t width,
 uint32_t height) {
    moore_viewport viewport = {
        .size = sizeof viewport, .x = x, .y = y, .zoom = zoom, .width = width, .height = height};
    size_t size = (size_t)width * height;
    uint8_t *densities = web_allocate(size);
    if (densities && succeeds(moore_pattern_rasterize(pattern, &viewport, densities, NULL, &error)))
        output(densities, size);
    free(densities);
}

EXPORT(void, pattern_colours)(const moore_pattern *pattern, unsigned zoom) {
    uint32_t colours[256];
    if (moore_pattern_colours(pattern, zoom, colours))
        output(colours, sizeof colours);
}

/* Universes */

EXPORT(moore_universe *, universe_new)(const moore_pattern *start) {
    moore_universe *universe = NULL;
    succeeds(moore_universe_new(start, NULL, &universe, &error));
    return universe;
}

EXPORT(void, universe_free)(moore_universe *universe) {
    moore_universe_free(universe);
}

/* Running out of time is no failure: the universe is then at some generation on the way. */
EXPORT(void, universe_advance)(moore_universe *universe, const char *count, double timeout) {
    moore_limits limits = {.size = sizeof limits, .timeout = timeout};
    moore_status status = moore_universe_advance(universe, count, &limits, &error);
    if (status != MOORE_TIMED_OUT)
        succeeds(status);
}

/* Outputs the generation and the population, or nothing if they are past 64 bits. */
EXPORT(void, universe_sample)(moore_universe *universe) {
    uint64_t sample[2];
    if (moore_universe_generation(universe, &sample[0], NULL) == MOORE_OK &&
        moore_universe_population(universe, &sample[1], NULL) == MOORE_OK)
        output(sample, sizeof sample);
}

EXPORT(const moore_pattern *, universe_pattern)(moore_universe *universe) {
    const moore_pattern *present = NULL;
    succeeds(moore_universe_pattern(universe, NULL, &present, &error));
    return present;
}

EXPORT(void, universe_set_points)
(moore_universe *universe, const moore_point *points, const uint8_t *states, size_t count) {
    succeeds(moore_universe_set_points(universe, points, states, count, &error));
}

/* Puzzles */

EXPORT(moore_puzzle *, puzzle_read)(const void *bytes, size_t size) {
    moore_span span = {bytes, size};
    moore_puzzle *puzzle = NULL;
    succeeds(moore_puzzle_read(moore_span_source(&span), &puzzle, &error));
    return puzzle;
}

EXPORT(void, puzzle_names)(void) {
    for (size_t i = 0; moore_puzzle_builtin_name(i); i++)
        output_text(moore_puzzle_builtin_name(i));
}

EXPORT(moore_puzzle *, puzzle_builtin)(const char *name) {
    moore_puzzle *puzzle = NULL;
    succeeds(moore_puzzle_builtin(name, &puzzle, &error));
    return puzzle;
}

EXPORT(void, puzzle_free)(moore_puzzle *puzzle) {
    moore_puzzle_free(puzzle);
}

EXPORT(void, puzzle_write)(const moore_puzzle *puzzle) {
    succeeds(moore_puzzle_write(puzzle, (moore_sink){output_bytes, NULL}, &error));
}

EXPORT(moore_pattern *, puzzle_cells)(moore_puzzle *puzzle, moore_puzzle_part part) {
    moore_pattern *cells = NULL;
    succeeds(moore_puzzle_cells(puzzle, part, &cells, &error));
    return cells;
}

EXPORT(void, puzzle_verify)
(const moore_puzzle *puzzle, const moore_pattern *answer, unsigned generations) {
    static const char *const verdicts[] = {[MOORE_VERDICT_VALID] = "valid",
                                           [MOORE_VERDICT_INVALID] = "invalid",
                                           [MOORE_VERDICT_UNDECIDED] = "undecided"};
    moore_verify_options options = {.size = sizeof options, .max_generations = generations};
    moore_ruling *ruling = NULL;
    if (!succeeds(moore_puzzle_verify(puzzle, answer, &options, NULL, &ruling, &error)))
        return;
    output_text(verdicts[ruling->verdict]);
    output_text(ruling->reason);
    output_number(ruling->population);
    output_number(ruling->generation);
    output_text(ruling->answer);
    output_text(ruling->warning);
    output_number(ruling->nearest_generation);
    output(ruling->points, ruling->point_count * sizeof *ruling->points);
    output(ruling->marks, ruling->point_count);
    moore_ruling_free(ruling);
}
