/* The input of the hints task, and telling its dialects apart. */
#include "base/arithmetic.h"
#include "base/gzip.h"
#include "base/unicode.h"
#include "format/field_header.h"
#include "format/field_rows.h"
#include "format/survey.h"
#include "mines/layout/mbf.h"
#include "mines/layout/tatham.h"
#include "mines/minefields.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct alphabet alphabet = {{".-_0OoE", "*#XxMmBb@1"},
                                         .has_digits_apart = true,
                                         .description = "'*' for a mine or '.' for a safe cell"};
static const struct alphabet exercism_alphabet = {{"", "*#XxMmBb@"},
                                                  .description = "'*' or a space"};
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
    if (is_among(skip_separators_and_lines(text), "*.#["))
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

/* Whether rows of 0 and 1 follow a header, on lines of their own. A list of mines that passes for
 * the first two of them could only be the one-line "1 1 1". */
static bool matrix_follows(struct text ahead, const struct grid *grid) {
    if (skip_separators(&ahead) != '\n' || !is_digit(skip_separators_and_lines(&ahead)))
        return false;
    struct row_reader rows = rows_reader(&ahead, &alphabet);
    struct survey survey = rows_survey(&rows, MIN(grid->height, (size_t)2));
    return survey_is_matrix(&survey) && survey.width == grid->width && grid->width > 1 &&
           (survey.rows == 2 ||
            (rows_used(&survey.reader, "0") && text_peek(&survey.rest) == TEXT_END));
}

static bool coordinates_follow(struct text *text, const struct grid *grid) {
    struct text ahead = text_preview(text, TEXT_WINDOW_MAX);
    return !matrix_follows(ahead, grid) && number_follows(&ahead);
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
        if (fields->dialect == MOORE_DIALECT_DETECT && coordinates_follow(text, grid))
            fields->dialect = MOORE_DIALECT_COORDINATES;
        if (fields->dialect == MOORE_DIALECT_COORDINATES)
            return read_coordinates(text, grid, error);

        TRY(field_read_rows(text, &alphabet, grid, error));
        if (!may_be(fields, MOORE_DIALECT_UVA) || !number_follows(text)) {
            if (fields->dialect == MOORE_DIALECT_DETECT)
                fields->dialect = MOORE_DIALECT_JUDGE;
            return field_expect_end(text, &alphabet, grid, error);
        }
        fields->dialect = MOORE_DIALECT_UVA;
    }
}

/* Whether there is nothing but mines and spaces, as far as a preview reaches. */
static bool exercism_follows(struct text *text) {
    struct text ahead = text_preview(text, TEXT_WINDOW_MAX);
    bool has_cells = false;
    int32_t symbol = 0, mine = 0;
    for (; (symbol = symbol_take(&ahead)) != TEXT_END && symbol != CTRL_Z;
         has_cells |= symbol != '\n') {
        if (!mine && is_among(symbol, exercism_alphabet.symbols[1]))
            mine = symbol;
        if (symbol != ' ' && symbol != '\n' && (symbol != mine || !mine))
            return ahead.is_cut && ahead.end - ahead.next < UTF8_MAX; /* half a character */
    }
    return has_cells;
}

/* Passes any titles, if rows come after them and no header does. */
static bool skip_to_bare_rows(struct text *text) {
    struct text ahead = text_preview(text, TEXT_WINDOW_MAX);
    struct row_reader rows = rows_reader(&ahead, &alphabet);
    for (; skip_separators_and_lines(&ahead) != TEXT_END; text_skip_line(&ahead))
        if (!at_end_of_block(&ahead) &&
            (rows_survey(&rows, 1).rows || !holds_words(peek_line(&ahead).text)))
            break;
    uint64_t line = ahead.place.line;
    struct survey survey = rows_survey(&rows, SIZE_MAX);
    bool is_whole = survey.rows > 0 && at_end_of_block(&survey.rest);
    if (at_number(&ahead) &&
        !(is_whole && survey_is_matrix(&survey) && MIN(survey.rows, survey.width) > 1))
        return false;
    if (survey.rows == 0 && !is_among(text_peek(&ahead), "*.["))
        return false;
    if (is_whole && !survey.reader.deepest && !rows_used(&survey.reader, "1") &&
        !rows_used_value(&survey.reader, 0))
        return false; /* its safe cells may be blanks, which were passed over */
    if (!at_number(&ahead) && !(is_whole && survey.reader.deepest))
        for (; skip_separators_and_lines(&ahead) != TEXT_END; text_skip_line(&ahead))
            if (at_field_header(&ahead))
                return false;
    while (text->place.line < line)
        text_skip_line(text);
    return true;
}

static moore_status read_minefields(struct text *text, moore_minefields *fields,
                                    moore_error *error) {
    if (fields->dialect == MOORE_DIALECT_DETECT && tatham_follows(text))
        fields->dialect = MOORE_DIALECT_TATHAM;
    if (fields->dialect == MOORE_DIALECT_DETECT && exercism_follows(text))
        fields->dialect = MOORE_DIALECT_EXERCISM;
    if (fields->dialect == MOORE_DIALECT_TATHAM)
        return tatham_read(text, fields, error);
    bool is_exercism = fields->dialect == MOORE_DIALECT_EXERCISM;
    if (!is_exercism && fields->dialect != MOORE_DIALECT_MBF) {
        if (text_skip_blank_lines(text) == TEXT_END)
            return FAIL_AT(error, ((struct place){1, 1}), "the input is empty; expected %s",
                           header);
        if (!may_be(fields, MOORE_DIALECT_JUDGE) || !skip_to_bare_rows(text))
            return read_after_titles(text, header, read_with_headers, fields, error);
        fields->dialect = MOORE_DIALECT_JUDGE;
    }
    struct grid *grid = NULL;
    TRY(minefields_add(fields, &grid, error));
    if (fields->dialect == MOORE_DIALECT_MBF)
        return mbf_read(text, grid, error);
    return field_read_without_header(text, is_exercism ? &exercism_alphabet : &alphabet,
                                     is_exercism, grid, error);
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
    if (status == MOORE_BAD_INPUT && is_mbf && dialect == MOORE_DIALECT_DETECT && error)
        status =
            FAIL(error, status, "%s; or else it is binary data of another kind, such as a replay",
                 error->message);
    status = text_close(&text, status, error);
    if (status == MOORE_OK)
        *fields = read;
    else
        moore_minefields_free(read);
    return status;
}
