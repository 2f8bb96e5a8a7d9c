/* Reading, writing and listing patterns, for the tests in this folder. */
#ifndef MOORE_TESTS_FORMAT_PATTERNS_H
#define MOORE_TESTS_FORMAT_PATTERNS_H

#include "support/test.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static inline moore_pattern *pattern_from(const char *text, const char *rule) {
    moore_span span = {text, strlen(text)};
    moore_pattern *pattern = NULL;
    moore_error error;
    assert_ok(moore_pattern_read(moore_span_source(&span), rule, NULL, &pattern, &error), &error);
    return pattern;
}

/* The texts are from malloc. */
static inline char *written(moore_pattern *pattern, moore_format format) {
    struct capture capture = {0};
    moore_error error;
    assert_ok(moore_pattern_write(pattern, format, capture_sink(&capture), NULL, &error), &error);
    return capture.text;
}

/* Adds " x,y" to a list, with ":state" above state 1. */
static inline void list_cell(FILE *list, int64_t x, int64_t y, unsigned state) {
    fprintf(list, " %" PRId64 ",%" PRId64, x, y);
    if (state > 1)
        fprintf(list, ":%u", state);
}

static inline bool list_cells(void *list, moore_cells cells) {
    for (int64_t i = 0; i < cells.length; i++)
        list_cell(list, cells.x + i, cells.y, cells.state);
    return true;
}

/* `expected` lists the cells in reading order. */
static inline void assert_cells(const moore_pattern *pattern, const char *expected) {
    struct capture listed = {0};
    moore_error error;
    FILE *list = open_memstream(&listed.text, &listed.size);
    assert_ok(moore_pattern_visit(pattern, list_cells, list, NULL, &error), &error);
    fclose(list);
    assert_string_equal(listed.text + (listed.size > 0), expected + (*expected == ' '));
    free(listed.text);
}

static inline moore_summary summary_of(const moore_pattern *pattern) {
    moore_summary summary = {.size = sizeof summary};
    moore_error error;
    assert_ok(moore_pattern_summarize(pattern, NULL, &summary, &error), &error);
    return summary;
}

#define GLIDER "1,0 2,1 0,2 1,2 2,2"

struct reading {
    const char *text, *cells;
};

/* Each text is also read a byte at a time, so that any piece of it may straddle a window. */
static inline void check_readings(const struct reading *readings, size_t count) {
    for (size_t i = 0; i < 2 * count; i++) {
        moore_span span = {readings[i / 2].text, strlen(readings[i / 2].text)};
        moore_pattern *pattern = NULL;
        moore_error error;
        moore_source source = i % 2 ? bytewise_source(&span) : moore_span_source(&span);
        if (moore_pattern_read(source, NULL, NULL, &pattern, &error) != MOORE_OK)
            fail_msg("%s gave: %s", readings[i / 2].text, error.message);
        assert_cells(pattern, readings[i / 2].cells);
        if (moore_pattern_note(pattern, MOORE_NOTE_WARNING))
            fail_msg("%s gave a warning", readings[i / 2].text);
        moore_pattern_free(pattern);
    }
}

static inline moore_error refusal(const char *text, const char *rule, const moore_limits *limits) {
    moore_span span = {text, strlen(text)};
    moore_pattern *pattern = NULL;
    moore_error error;
    assert_int_not_equal(
        moore_pattern_read(moore_span_source(&span), rule, limits, &pattern, &error), MOORE_OK);
    assert_null(pattern);
    return error;
}

#endif
