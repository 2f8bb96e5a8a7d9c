/* The input of the hints task, and telling its dialects apart. */
#include "base/gzip.h"
#include "base/unicode.h"
#include "format/field_header.h"
#include "format/field_rows.h"
#include "mines/exercism.h"
#include "mines/layout/mbf.h"
#include "mines/layout/tatham.h"
#include "mines/minefields.h"

#include <inttypes.h>
#include <stdlib.h>

static enum cell mine_cell(int32_t character) {
    if (character == '.')
        return CELL_DEAD;
    return character == '*' ? CELL_LIVE : CELL_UNKNOWN;
}

static const struct alphabet alphabet = {mine_cell, "'*' for a mine or '.' for a safe cell"};
static const char header[] = "two numbers: rows and columns";

static bool number_follows(struct text *text) {
    skip_separators_and_lines(text);
    return at_number(text);
}

static moore_status expect_end(struct text *text, const char *after, moore_error *error) {
    int32_t character = skip_trailer(text);
    if (character == TEXT_END)
        return MOORE_OK;
    return FAIL_AT(error, text->place, "found %s after %s; expected the input to end",
                   unicode_name(character).text, after);
}

static moore_status read_coordinate(struct text *text, const char *what, size_t size,
                                    ptrdiff_t *index, moore_error *error) {
    struct number number;
    TRY(header_read_number(text, what, &number, error));
    if (number.value < 1 || number.value > size)
        return FAIL_AT(error, number.place,
                       "%s is %" PRIu64 "; expected 1 to %zu, or else rows of '*' and '.'", what,
                       number.value, size);
    *index = (ptrdiff_t)number.value - 1;
    return MOORE_OK;
}

static moore_status read_coordinates(struct text *text, struct grid *grid, moore_error *error) {
    struct number mines;
    TRY(header_read_number(text, "the number of mines", &mines, error));
    int32_t next = skip_separators_and_lines(text);
    if (mine_cell(next) != CELL_UNKNOWN)
        return FAIL_AT(
            error, mines.place,
            "a third number counts mines given as coordinates, but rows of cells follow; "
            "expected only %s",
            header);
    for (uint64_t i = 0; i < mines.value; i++) {
        if (skip_separators_and_lines(text) == TEXT_END)
            return FAIL_AT(error, text->place,
                           "mines are missing: the list ends after %" PRIu64 "; expected %" PRIu64,
                           i, mines.value);
        ptrdiff_t x = 0, y = 0;
        TRY(read_coordinate(text, "a mine's row", grid->height, &y, error));
        TRY(read_coordinate(text, "a mine's column", grid->width, &x, error));
        line_set(grid_line(grid, y), x, true);
        text_note_content(text);
    }
    if (number_follows(text))
        return FAIL_AT(error, text->place, "there is an extra mine; expected only %" PRIu64,
                       mines.value);
    return expect_end(text, "the list of mines", error);
}

static bool may_be(const moore_minefields *fields, moore_dialect dialect) {
    return fields->dialect == dialect || fields->dialect == MOORE_DIALECT_DETECT;
}

/* A number after the size means coordinates, and a number after the rows means UVa. */
static moore_status read_with_headers(struct text *text, void *context, moore_error *error) {
    moore_minefields *fields = context;
    for (;;) {
        struct field_size size;
        TRY(header_read_size(text, &size, error));
        if (size.rows.value == 0 && size.columns.value == 0 && may_be(fields, MOORE_DIALECT_UVA)) {
            fields->dialect = MOORE_DIALECT_UVA;
            return expect_end(text, "the closing 0 0", error);
        }
        struct grid *grid = NULL;
        TRY(minefields_add(fields, &grid, error));
        TRY(header_make_grid(size, grid, error));
        if (fields->dialect == MOORE_DIALECT_DETECT && number_follows(text))
            fields->dialect = MOORE_DIALECT_COORDINATES;
        if (fields->dialect == MOORE_DIALECT_COORDINATES)
            return read_coordinates(text, grid, error);

        TRY(cells_read(text, &alphabet, grid, error));
        if (!may_be(fields, MOORE_DIALECT_UVA) || !number_follows(text)) {
            if (fields->dialect == MOORE_DIALECT_DETECT)
                fields->dialect = MOORE_DIALECT_JUDGE;
            return cells_expect_end(text, &alphabet, grid, error);
        }
        fields->dialect = MOORE_DIALECT_UVA;
    }
}

/* Sets the dialect to Exercism's if that is what the whole text is. If it is not, `was_blank` says
 * whether only blanks were passed in finding that out. */
static moore_status try_exercism(struct text *text, moore_minefields *fields, bool *was_blank,
                                 moore_error *error) {
    struct grid *grid = NULL;
    struct exercism_notes notes;
    TRY(minefields_add(fields, &grid, error));
    TRY(exercism_read(text, grid, &notes, error));
    bool is_forced = fields->dialect == MOORE_DIALECT_EXERCISM;
    int32_t next = text_peek(text);
    if (next != TEXT_END && is_forced)
        return FAIL_AT(error, text->place, "unknown character %s; expected '*' or a space",
                       unicode_name(next).text);
    const moore_error *ragged = &notes.ragged;
    if (next == TEXT_END && ragged->status != MOORE_OK)
        return FAIL_AT(error, ((struct place){ragged->line, ragged->column}), "%s",
                       ragged->message);
    if (is_forced || (next == TEXT_END && grid->width > 0)) {
        fields->dialect = MOORE_DIALECT_EXERCISM;
        return MOORE_OK;
    }
    *was_blank = !notes.stopped_after_star && grid_population(grid) == 0;
    grid_release(grid);
    fields->count = 0;
    /* A line that starts with a star is a title, even if a number comes next. */
    if (notes.stopped_after_star)
        while (!text_ends_line(text_peek(text)))
            text_take(text);
    return MOORE_OK;
}

static moore_status read_minefields(struct text *text, moore_minefields *fields,
                                    moore_error *error) {
    bool is_blank = true;
    if (fields->dialect == MOORE_DIALECT_MBF) {
        struct grid *grid = NULL;
        TRY(minefields_add(fields, &grid, error));
        return mbf_read(text, grid, error);
    }
    if (fields->dialect == MOORE_DIALECT_DETECT && tatham_follows(text))
        fields->dialect = MOORE_DIALECT_TATHAM;
    if (fields->dialect == MOORE_DIALECT_TATHAM)
        return tatham_read(text, fields, error);
    if (may_be(fields, MOORE_DIALECT_EXERCISM))
        TRY(try_exercism(text, fields, &is_blank, error));
    if (fields->dialect == MOORE_DIALECT_EXERCISM)
        return MOORE_OK;
    if (text_skip_blank_lines(text) == TEXT_END && is_blank)
        return FAIL_AT(error, ((struct place){1, 1}), "the input is empty; expected %s", header);
    return read_after_titles(text, header, read_with_headers, fields, error);
}

static bool is_not_packed(const uint8_t *head, size_t size, bool is_whole) {
    return !gzip_starts(head, size) || mbf_starts(head, size, is_whole);
}

moore_status moore_minefields_read(moore_source source, moore_dialect dialect,
                                   moore_minefields **fields, moore_error *error) {
    *fields = NULL;
    struct text text;
    bool is_mbf = false;
    binary_test *test = dialect == MOORE_DIALECT_MBF      ? is_not_packed
                        : dialect == MOORE_DIALECT_DETECT ? mbf_starts
                                                          : NULL;
    TRY(text_open_or_binary(&text, source, test, &is_mbf, error));
    moore_minefields *read = calloc(1, sizeof *read);
    if (read)
        read->dialect = is_mbf ? MOORE_DIALECT_MBF : dialect;
    moore_status status = read ? read_minefields(&text, read, error) : FAIL_MEMORY(error);
    status = text_close(&text, status, error);
    if (status == MOORE_OK)
        *fields = read;
    else
        moore_minefields_free(read);
    return status;
}
