/* Golly's rule files: one that is read can be run, and what is written holds it. */
#include "fuzz/fuzz.h"

static moore_status read_with_cells(moore_span rule, moore_pattern **pattern, moore_error *error) {
    struct buffer text = {0};
    buffer_printf(&text, "x = 3, y = 3, rule = Fuzz\nbo$2bo$3o!\n@RULE Fuzz\n");
    buffer_add(&text, rule.bytes, rule.size);
    moore_span span = buffer_span(&text);
    moore_status status =
        moore_pattern_read(moore_span_source(&span), NULL, &fuzz_limits, pattern, error);
    buffer_release(&text);
    return status;
}

static void run_and_write(moore_pattern *pattern, struct buffer *text) {
    EXPECT(moore_pattern_advance(pattern, "3", NULL, NULL, NULL, NULL) == MOORE_OK);
    EXPECT(moore_pattern_write(pattern, MOORE_FORMAT_RLE, buffer_sink(text), NULL, NULL) ==
           MOORE_OK);
    EXPECT(is_printable(text->bytes));
}

void fuzz_rule_file(moore_span input) {
    moore_pattern *pattern = NULL, *copy = NULL;
    moore_error error;
    if (!succeeded(read_with_cells(input, &pattern, &error), &error))
        return;
    struct buffer whole = {0}, first = {0}, second = {0};
    EXPECT(moore_pattern_write_whole(pattern, buffer_sink(&whole), NULL, NULL) == MOORE_OK);
    moore_span span = buffer_span(&whole);
    EXPECT(moore_pattern_read(moore_span_source(&span), NULL, NULL, &copy, NULL) == MOORE_OK);
    run_and_write(pattern, &first);
    run_and_write(copy, &second);
    EXPECT(span_equals(buffer_span(&first), buffer_span(&second)));
    moore_pattern_colours(pattern, 0, (uint32_t[256]){0});
    buffer_release(&whole);
    buffer_release(&first);
    buffer_release(&second);
    moore_pattern_free(pattern);
    moore_pattern_free(copy);
}
