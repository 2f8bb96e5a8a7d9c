/* Every pattern format: what was read can be written in any other, and read back the same. */
#include "fuzz/fuzz.h"

#include <inttypes.h>

enum { MOST_CELLS = 2048, LONGEST_SIDE = 256 };

static moore_summary summary_of(const moore_pattern *pattern) {
    moore_summary summary = {.size = sizeof summary};
    EXPECT(moore_pattern_summarize(pattern, NULL, &summary, NULL) == MOORE_OK);
    return summary;
}

static bool is_at_most(const char *number, double most) {
    return strtod(number, NULL) <= most;
}

/* The cells, counted from the first. */
struct shape {
    struct buffer cells;
    int64_t x, y;
};

static bool add_cells(void *context, moore_cells cells) {
    struct shape *shape = context;
    if (shape->cells.size == 0)
        *shape = (struct shape){.x = cells.x, .y = cells.y};
    for (int64_t i = 0; i < cells.length; i++) {
        int64_t cell[] = {cells.x + i - shape->x, cells.y - shape->y, cells.state};
        buffer_add(&shape->cells, cell, sizeof cell);
    }
    return true;
}

static void expect_same_shape(const moore_pattern *a, const moore_pattern *b) {
    struct shape first = {.x = 0}, second = {.x = 0};
    if (moore_pattern_visit(a, add_cells, &first, NULL, NULL) ==
        MOORE_OK) { /* or it lies far out */
        EXPECT(moore_pattern_visit(b, add_cells, &second, NULL, NULL) == MOORE_OK);
        EXPECT(span_equals(buffer_span(&first.cells), buffer_span(&second.cells)));
    }
    buffer_release(&first.cells);
    buffer_release(&second.cells);
}

static void expect_same(const moore_pattern *pattern, const moore_pattern *copy, unsigned losses) {
    moore_summary a = summary_of(pattern), b = summary_of(copy);
    EXPECT(strcmp(a.population, b.population) == 0);
    EXPECT(strcmp(a.width, b.width) == 0 && strcmp(a.height, b.height) == 0);
    EXPECT(losses & (MOORE_LOSES_RULE | MOORE_LOSES_BOUNDARY) || strcmp(a.rule, b.rule) == 0);
    EXPECT(losses & MOORE_LOSES_GENERATION || strcmp(a.generation, b.generation) == 0);
    EXPECT(losses & MOORE_LOSES_POSITION || (strcmp(a.x, b.x) == 0 && strcmp(a.y, b.y) == 0));
    if (is_at_most(a.population, MOST_CELLS) && !(losses & MOORE_LOSES_BOUNDARY))
        expect_same_shape(pattern, copy);
}

static void expect_to_read_back(moore_pattern *pattern, moore_format format) {
    struct buffer text = {0};
    moore_error error;
    if (succeeded(moore_pattern_write(pattern, format, buffer_sink(&text), NULL, &error), &error)) {
        moore_span span = buffer_span(&text);
        moore_pattern *copy = NULL;
        EXPECT(text.size && strlen(text.bytes) == text.size && is_printable(text.bytes));
        EXPECT(moore_pattern_read(moore_span_source(&span), NULL, NULL, &copy, NULL) == MOORE_OK);
        unsigned gains_grid = format == MOORE_FORMAT_JUDGE ? MOORE_LOSES_RULE : 0;
        expect_same(pattern, copy, moore_pattern_losses(pattern, format) | gains_grid);
        moore_pattern_free(copy);
    }
    buffer_release(&text);
}

/* An answer may be any pattern, and a little more. */
static moore_status describe_pattern(moore_source source, struct buffer *text, moore_error *error) {
    moore_pattern *pattern = NULL;
    moore_status status = moore_answer_read(source, &fuzz_limits, &pattern, error);
    if (pattern)
        EXPECT(moore_pattern_write(pattern, MOORE_FORMAT_MACROCELL, buffer_sink(text), NULL,
                                   NULL) == MOORE_OK);
    moore_pattern_free(pattern);
    return status;
}

static void try_format(moore_span input, const char *rule, moore_format format) {
    moore_pattern *pattern = NULL;
    moore_error error;
    if (!succeeded(
            moore_pattern_read(moore_span_source(&input), rule, &fuzz_limits, &pattern, &error),
            &error))
        return;
    for (moore_note note = MOORE_NOTE_NAME; note <= MOORE_NOTE_WARNING; note++)
        EXPECT(!moore_pattern_note(pattern, note) ||
               is_printable(moore_pattern_note(pattern, note)));
    moore_summary summary = summary_of(pattern);
    if (!is_at_most(summary.width, LONGEST_SIDE) || !is_at_most(summary.height, LONGEST_SIDE))
        format = format % 2 ? MOORE_FORMAT_LIFE106 : MOORE_FORMAT_RLE;
    if (!is_at_most(summary.population, MOST_CELLS))
        format = MOORE_FORMAT_MACROCELL;
    expect_to_read_back(pattern, format);
    moore_pattern_free(pattern);
}

/* The size picks the trial, so that the bytes stay an ordinary file. */
void fuzz_pattern(moore_span input) {
    static const char *const rules[] = {NULL, NULL, "B2/S/200:T40,30", NULL, "LifeHistory"};
    size_t trial = input.size % (MOORE_FORMAT_JUDGE + 2);
    if (trial > MOORE_FORMAT_JUDGE)
        expect_same_however_cut(input, describe_pattern);
    else
        try_format(input, rules[input.size % LENGTH(rules)], (moore_format)trial);
}
