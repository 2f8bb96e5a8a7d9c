/* The two judge tasks. */
#include "fuzz/fuzz.h"

#include <inttypes.h>

/* A list of mines can name a vast field in a few bytes. */
static bool is_small(const moore_field *field) {
    return (double)moore_field_width(field) * (double)moore_field_height(field) <= 1 << 12;
}

static void write_task(const moore_field *field, uint64_t steps, struct buffer *text) {
    buffer_printf(text, "%zu %zu %" PRIu64 "\n", moore_field_height(field),
                  moore_field_width(field), steps);
    EXPECT(moore_field_write(field, NULL, buffer_sink(text), NULL) == MOORE_OK);
}

static void expect_to_read_back(moore_span text) {
    moore_span unread = text;
    moore_field *field = NULL;
    uint64_t steps = 0;
    struct buffer again = {0};
    EXPECT(moore_field_read(moore_span_source(&unread), &field, &steps, NULL) == MOORE_OK);
    write_task(field, steps, &again);
    EXPECT(span_equals(text, buffer_span(&again)));
    buffer_release(&again);
    moore_field_free(field);
}

static moore_status describe_field(moore_source source, struct buffer *text, moore_error *error) {
    moore_field *field = NULL;
    uint64_t steps = 0;
    moore_status status = moore_field_read(source, &field, &steps, error);
    if (field) {
        write_task(field, steps, text);
        expect_to_read_back(buffer_span(text));
    }
    moore_field_free(field);
    return status;
}

void fuzz_field(moore_span input) {
    expect_same_however_cut(input, describe_field);
}

static char hint_at(const moore_field *field, size_t x, size_t y) {
    int mines = 0;
    for (size_t i = 0; i < 9; i++)
        mines += moore_field_get(field, x + i % 3 - 1, y + i / 3 - 1);
    return (char)(moore_field_get(field, x, y) ? '*' : '0' + mines);
}

static void expect_right_hints(const moore_field *field) {
    size_t width = moore_field_width(field), height = moore_field_height(field);
    struct buffer hints = {0};
    EXPECT(moore_field_write_hints(field, buffer_sink(&hints), NULL) == MOORE_OK);
    EXPECT(hints.size == (width + 1) * height);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            EXPECT(hints.bytes[y * (width + 1) + x] == hint_at(field, x, y));
    buffer_release(&hints);
}

static moore_status describe_dialect(moore_source source, moore_dialect dialect,
                                     struct buffer *text, moore_error *error) {
    moore_minefields *fields = NULL;
    moore_status status = moore_minefields_read(source, dialect, &fields, error);
    bool are_small = fields != NULL;
    for (size_t i = 0; are_small && i < moore_minefields_count(fields); i++) {
        are_small = is_small(moore_minefields_at(fields, i));
        if (are_small)
            expect_right_hints(moore_minefields_at(fields, i));
    }
    if (are_small)
        EXPECT(moore_minefields_write_hints(fields, buffer_sink(text), NULL) == MOORE_OK);
    moore_minefields_free(fields);
    return status;
}

static moore_status describe_minefields(moore_source source, struct buffer *text,
                                        moore_error *error) {
    return describe_dialect(source, MOORE_DIALECT_DETECT, text, error);
}

void fuzz_minefields(moore_span input) {
    expect_same_however_cut(input, describe_minefields);
    moore_dialect forced = (moore_dialect)(1 + input.size % MOORE_DIALECT_TATHAM);
    struct buffer text = {0};
    moore_error error;
    succeeded(describe_dialect(moore_span_source(&input), forced, &text, &error), &error);
    buffer_release(&text);
}
