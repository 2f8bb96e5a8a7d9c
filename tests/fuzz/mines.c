/* Minesweeper's positions and layouts: what was read can be written, and read back the same. */
#include "fuzz/fuzz.h"

#include <inttypes.h>

static moore_status write_position(void *text, moore_position *position) {
    size_t width = moore_position_width(position), height = moore_position_height(position);
    buffer_printf(text, "%zux%zux%" PRIu64 "\n", width, height, moore_position_mines(position));
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++)
            buffer_add(text, &"012345678HF"[moore_position_get(position, x, y)], 1);
        buffer_add(text, "\n", 1);
    }
    moore_position_free(position);
    return MOORE_OK;
}

static moore_status describe_with(moore_source source, const uint64_t *mines, struct buffer *text,
                                  moore_error *error) {
    moore_status status = moore_positions_read(source, mines, write_position, text, error);
    if (status != MOORE_OK) {
        buffer_release(text);
        return status;
    }
    moore_span span = buffer_span(text);
    struct buffer again = {0};
    EXPECT(moore_positions_read(moore_span_source(&span), NULL, write_position, &again, NULL) ==
           MOORE_OK);
    EXPECT(span_equals(buffer_span(text), buffer_span(&again)));
    buffer_release(&again);
    return MOORE_OK;
}

static moore_status describe_headed(moore_source source, struct buffer *text, moore_error *error) {
    return describe_with(source, NULL, text, error);
}

static moore_status describe_bare(moore_source source, struct buffer *text, moore_error *error) {
    return describe_with(source, &(uint64_t){2}, text, error);
}

/* The first position is small enough to be analysed, too. */
static moore_status analyse(void *context, moore_position *position) {
    (void)context;
    moore_odds *odds = NULL;
    moore_error error;
    size_t width = moore_position_width(position), cells = width * moore_position_height(position);
    if (cells <= 64 &&
        succeeded(moore_position_odds(position, &fuzz_limits, &odds, &error), &error) &&
        moore_odds_fit(odds, NULL, NULL) == MOORE_FITS) {
        double missing = (double)moore_position_mines(position);
        for (size_t i = 0; i < cells; i++)
            missing -= MAX(moore_odds_at(odds, i % width, i / width), 0.0);
        EXPECT(missing > -1e-6 && missing < 1e-6);
    }
    moore_odds_free(odds);
    moore_position_free(position);
    return MOORE_CANCELLED;
}

void fuzz_position(moore_span input) {
    expect_same_however_cut(input, input.size % 2 ? describe_headed : describe_bare);
    moore_positions_read(moore_span_source(&input), NULL, analyse, NULL, NULL);
}

static void expect_to_read_back(const moore_field *field, const moore_click *first,
                                struct buffer *layout) {
    moore_span span = buffer_span(layout);
    moore_minefields *fields = NULL;
    EXPECT(moore_minefields_read(moore_span_source(&span), MOORE_DIALECT_DETECT, &fields, NULL) ==
           MOORE_OK);
    const moore_field *copy = moore_minefields_at(fields, 0);
    const moore_click *kept = moore_minefields_first(fields, 0);
    size_t width = moore_field_width(field), height = moore_field_height(field);
    EXPECT(moore_field_width(copy) == width && moore_field_height(copy) == height);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            EXPECT(moore_field_get(field, x, y) == moore_field_get(copy, x, y));
    EXPECT(first ? kept && kept->x == first->x && kept->y == first->y : !kept);
    moore_minefields_free(fields);
    buffer_release(layout);
}

static void try_layout(moore_span input, moore_dialect dialect) {
    moore_minefields *fields = NULL;
    moore_error error;
    bool is_obfuscated = input.size % 2;
    if (!succeeded(moore_minefields_read(moore_span_source(&input), dialect, &fields, &error),
                   &error))
        return;
    const moore_field *field = moore_minefields_at(fields, 0);
    const moore_click *first = moore_minefields_first(fields, 0);
    struct buffer layout = {0};
    if (succeeded(moore_field_write_mbf(field, buffer_sink(&layout), &error), &error))
        expect_to_read_back(field, NULL, &layout);
    if (succeeded(
            moore_field_write_tatham(field, first, is_obfuscated, buffer_sink(&layout), &error),
            &error))
        expect_to_read_back(field, first, &layout);
    moore_minefields_free(fields);
}

void fuzz_mbf(moore_span input) {
    try_layout(input, MOORE_DIALECT_MBF);
}

void fuzz_tatham(moore_span input) {
    try_layout(input, MOORE_DIALECT_TATHAM);
}
