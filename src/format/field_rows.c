#include "format/field_rows.h"

#include "base/arithmetic.h"
#include "base/unicode.h"
#include "format/survey.h"

#include <string.h>

/* `width` is what the row should have, and `source` says why, after "expected 3". */
static moore_status check_row(const struct row_reader *reader, const struct row *row, size_t y,
                              const char *source, moore_error *error) {
    size_t width = reader->width;
    if (!row->is_complete)
        return rows_refuse(reader, error);
    if (row->mixed.line)
        return FAIL_AT(error, row->mixed,
                       "this row mixes separate cells with joined ones; expected one word of %zu "
                       "cells, or %zu separate cells",
                       width, width);
    if (row->cells == width)
        return MOORE_OK;
    return FAIL_AT(error, row->cells < width ? row->end : row->excess,
                   "row %zu is too %s: it has %zu cell%s; expected %zu%s", y + 1,
                   row->cells < width ? "short" : "long", row->cells, plural(row->cells), width,
                   source);
}

/* After a first row of the wrong length: do the remaining rows fit the header turned round? */
static bool is_swapped(struct row_reader *reader, const struct grid *grid, struct row row) {
    for (size_t rows = 1; row.is_complete && row.cells == grid->height; rows++) {
        if (rows == grid->width)
            return true;
        rows_skip_lines(reader);
        row = rows_read_bits(reader, (struct line){0});
    }
    return false;
}

/* Two symbols that we read alike, and no third, most likely meant the two states. */
static moore_status check_symbols(const struct row_reader *reader, struct place start,
                                  moore_error *error) {
    if (strlen(reader->used) > 1 && !rows_used_value(reader, 1))
        return FAIL_AT(error, start,
                       "the field has only '.' and '0', which both mean a dead cell; expected 'X' "
                       "for a live one");
    if (reader->second_live.line && !rows_used_value(reader, 0))
        return FAIL_AT(error, reader->second_live,
                       "the field has no dead cell, since '%c' and '%c' both mean a live one; "
                       "expected '.' for a dead cell",
                       reader->used[0], reader->used[strlen(reader->used) - 1]);
    return MOORE_OK;
}

moore_status field_read_rows(struct text *text, const struct alphabet *alphabet, struct grid *grid,
                             moore_error *error) {
    struct row_reader reader = rows_reader(text, alphabet);
    size_t width = reader.width = grid->width, height = grid->height;
    TRY(rows_start(&reader, error));
    rows_detect_blanks(&reader, width, height);
    rows_skip_lines(&reader);
    struct place start = text->place;
    for (size_t y = 0; y < height; y++) {
        int32_t first = rows_skip_lines(&reader);
        /* In a list of minefields, a number that is no cell is the next header. */
        if (first == TEXT_END || reader.has_ended ||
            (alphabet->has_digits_apart && is_digit(first) && !rows_accept(&reader, first)))
            return FAIL_AT(error, text->place,
                           "rows are missing: the field ends after %zu; expected %zu", y, height);
        struct row row = rows_read_bits(&reader, grid_line(grid, (ptrdiff_t)y));
        moore_status status = check_row(&reader, &row, y, "", error);
        if (status != MOORE_OK && y == 0 && !row.mixed.line && is_swapped(&reader, grid, row))
            return FAIL_AT(error, start,
                           "rows and columns are swapped: the header says %zu row%s of %zu, but "
                           "the field has %zu row%s of %zu; expected the number of rows first",
                           height, plural(height), width, width, plural(width), height);
        TRY(status);
    }
    if (reader.depth)
        rows_skip_lines(&reader);
    return check_symbols(&reader, start, error);
}

moore_status field_expect_end(struct text *text, const struct alphabet *alphabet,
                              const struct grid *grid, moore_error *error) {
    struct row_reader reader = rows_reader(text, alphabet);
    int32_t character = skip_trailer(text);
    if (character == TEXT_END)
        return MOORE_OK;
    if (!rows_accept(&reader, symbol_peek(text)) ||
        (alphabet->has_digits_apart && is_digit(character)))
        return FAIL_AT(error, text->place, "found %s after the last row; expected the input to end",
                       unicode_name(character).text);
    return FAIL_AT(error, text->place, "there is an extra row; expected only %zu", grid->height);
}

/* Moves the top rows of a grid to one of another height. */
static moore_status resize(struct grid *grid, size_t width, size_t height, moore_error *error) {
    struct grid resized;
    TRY(grid_init(&resized, width, height, error));
    for (ptrdiff_t y = 0; y < (ptrdiff_t)MIN(height, grid->height); y++)
        line_copy(grid_line(&resized, y), grid_line(grid, y), width);
    grid_release(grid);
    *grid = resized;
    return MOORE_OK;
}

static moore_status read_growing(struct row_reader *reader, struct grid *grid, moore_error *error) {
    const char *source = reader->blanks_are_cells
                             ? ", as in the first row (without a header, every space is a cell)"
                             : ", as in the first row";
    struct text *text = reader->text;
    uint64_t first_line = text->place.line;
    size_t y = 0;
    for (; rows_skip_lines(reader) != TEXT_END && !reader->has_ended && !at_end_of_block(text) &&
           text_peek(text) != CTRL_Z;
         y++) {
        struct row row;
        if (y == 0) {
            TRY(rows_read_values(reader, &row, error));
            reader->width = row.cells;
        }
        if (y == grid->height)
            TRY(resize(grid, reader->width, y + y / 2 + GRID_BANDS, error));
        if (y == 0)
            line_copy(grid_line(grid, 0), (struct line){reader->cells, 0}, row.cells);
        else
            row = rows_read_bits(reader, grid_line(grid, (ptrdiff_t)y));
        row.is_complete |= text_peek(text) == CTRL_Z;
        TRY(check_row(reader, &row, y, source, error));
    }
    return resize(grid, reader->width, y ? y : (size_t)(text->place.line - first_line), error);
}

moore_status field_read_without_header(struct text *text, const struct alphabet *alphabet,
                                       bool blanks_are_cells, struct grid *grid,
                                       moore_error *error) {
    struct row_reader reader = rows_reader(text, alphabet);
    reader.blanks_are_cells = blanks_are_cells;
    TRY(rows_start(&reader, error));
    moore_status status = read_growing(&reader, grid, error);
    rows_release(&reader);
    TRY(status);
    return field_expect_end(text, alphabet, grid, error);
}
