/* Positions as text: .mine files, and the looser forms that people type. */
#include "base/array.h"
#include "base/unicode.h"
#include "format/survey.h"
#include "mines/odds/position.h"

#include <inttypes.h>
#include <string.h>

struct reader {
    struct text text;
    const uint64_t *given_mines;
    moore_position_taker *take;
    void *context;
    struct job job;
    moore_error *error;
    size_t taken;
    bool has_headers;

    /* The position at hand. Its cells are collected first, so a header's size costs nothing. */
    ARRAY(uint8_t) cells;
    struct row_reader row_reader;
    uint64_t width, height, mines, rows;
    struct row first;
    bool is_indented;     /* by anything but the quotes of a spreadsheet */
    bool has_hidden_edge; /* a cell of its first column is not revealed */
};

static const char header_example[] = "a header such as 30x16x99 (width, height and mines)";

static const struct alphabet alphabet = {
    {"0.", "1", "2", "3", "4", "5", "6", "7",
     "8", [MOORE_SHOWS_HIDDEN] = "Hh?#", [MOORE_SHOWS_FLAG] = "Ff"},
    .mixable = "Hh?#Ff",
    .description = "a hint from 0 to 8, F for a flag, or H, ? or # for a hidden cell"};

static bool at_times(struct text *text) {
    return is_among(symbol_peek(text), "Xx");
}

/* Whether a number and a times sign come next, which no row starts with. */
static bool at_header(struct text *text) {
    struct text ahead = text_preview(text, 64);
    if (!is_digit(text_peek(&ahead)))
        return false;
    text_take_number(&ahead);
    text_skip_blanks(&ahead);
    return at_times(&ahead);
}

static moore_status read_number(struct reader *reader, const char *what, uint64_t *number) {
    struct text *text = &reader->text;
    if (!is_digit(text_skip_blanks(text)))
        return FAIL_AT(reader->error, text->place, "%s is missing; expected %s", what,
                       header_example);
    struct place start = text->place;
    *number = text_take_number(text);
    if (*number > UINT32_MAX)
        return FAIL_AT(reader->error, start, "%s is too large; the limit is below 2^32", what);
    text_skip_blanks(text);
    return MOORE_OK;
}

static moore_status read_header(struct reader *reader) {
    struct text *text = &reader->text;
    struct place start = text->place;
    TRY(read_number(reader, "the width", &reader->width));
    symbol_take(text);
    TRY(read_number(reader, "the height", &reader->height));
    if (at_times(text)) {
        symbol_take(text);
        TRY(read_number(reader, "the number of mines", &reader->mines));
    } else if (reader->given_mines) {
        reader->mines = *reader->given_mines;
    } else {
        return FAIL_AT(reader->error, text->place, "the number of mines is missing; expected %s",
                       header_example);
    }
    if (!text_ends_line(skip_separators(text)))
        return FAIL_AT(reader->error, text->place, "found %s; expected the end of the header",
                       unicode_name(text_peek(text)).text);
    if (reader->given_mines && reader->mines != *reader->given_mines)
        return FAIL_AT(reader->error, start,
                       "the header has %" PRIu64 " mine%s, but %" PRIu64 " %s given", reader->mines,
                       plural(reader->mines), *reader->given_mines,
                       *reader->given_mines == 1 ? "was" : "were");
    if (!reader->width || !reader->height || reader->width * reader->height > POSITION_CELLS_MAX)
        return FAIL_AT(reader->error, start,
                       "the size is %" PRIu64 "x%" PRIu64 "; expected 1 to %d cells", reader->width,
                       reader->height, POSITION_CELLS_MAX);
    return MOORE_OK;
}

/* Without a header to give the width, a blank that stood for a 0 would shift the cells unnoticed.
 */
static moore_status check_spacing(struct reader *reader, const struct row *row) {
    const struct row *first = &reader->first;
    struct place fault = row->uneven.line ? row->uneven : row->mixed.line ? row->mixed : row->hole;
    if (!fault.line && row->start.column == first->start.column && row->gap == first->gap)
        return MOORE_OK;
    return FAIL_AT(reader->error, fault.line ? fault : row->start,
                   "the cells are not all spaced alike; expected 0 and no blank for an empty cell, "
                   "or %s",
                   header_example);
}

static moore_status read_row(struct reader *reader) {
    struct row_reader *rows = &reader->row_reader;
    struct text *text = &reader->text;
    struct row row;
    TRY(rows_read_values(rows, &row, reader->error));
    if (row.cells == 0 && row.is_complete)
        return fail_unexpected(text, alphabet.description, reader->error);
    if (!row.is_complete)
        return FAIL_AT(reader->error, text->place, "found %s; expected %s%s",
                       unicode_name(text_peek(text)).text, alphabet.description,
                       is_among(text_peek(text), "0.") ? ", and only one of '.' and 0"
                       : reader->rows || reader->has_headers
                           ? ""
                           : ", or the size as a header such as 30x16x99");
    if (reader->rows++ == 0)
        reader->first = row;
    if (!reader->has_headers && !rows->deepest)
        TRY(check_spacing(reader, &row));
    if (!reader->has_headers)
        reader->width = reader->first.cells;
    if (row.cells != reader->width)
        return FAIL_AT(reader->error, row.end,
                       "this row has %zu cell%s; expected %" PRIu64 ", as in the %s%s", row.cells,
                       plural(row.cells), reader->width,
                       reader->has_headers ? "header" : "first row",
                       row.cells < reader->width ? ", with 0 and no blank for an empty cell" : "");
    if (reader->cells.count + row.cells > POSITION_CELLS_MAX)
        return FAIL_AT(reader->error, row.start, "a position has at most %d cells",
                       POSITION_CELLS_MAX);
    reader->has_hidden_edge |= rows->cells[0] >= MOORE_SHOWS_HIDDEN;
    TRY(ARRAY_RESERVE(&reader->job, reader->cells, reader->cells.count + row.cells));
    memcpy(reader->cells.at + reader->cells.count, rows->cells, row.cells);
    reader->cells.count += row.cells;
    return job_spend(&reader->job, 10 * row.cells);
}

static moore_status hand_over(struct reader *reader) {
    if (rows_used(&reader->row_reader, ".") &&
        !rows_used_value(&reader->row_reader, MOORE_SHOWS_HIDDEN))
        return FAIL_AT(reader->error, reader->first.start,
                       "'.' may be a 0 or a hidden cell, since no other symbol is used for those; "
                       "expected H, ? or # for a hidden cell");
    moore_position *position = NULL;
    size_t width = (size_t)reader->width, height = (size_t)reader->rows;
    TRY(budget_take(&reader->job.budget, sizeof *position + position_size(width, height),
                    reader->error));
    TRY(moore_position_new(width, height, reader->mines, &position, reader->error));
    for (size_t y = 0; y < height; y++)
        memcpy(position->shows + position_cell(position, 0, y), reader->cells.at + y * width,
               width);
    reader->taken++;
    return reader->take(reader->context, position);
}

static moore_status read_with_header(struct reader *reader) {
    struct text *text = &reader->text;
    reader->has_headers = true;
    TRY(read_header(reader));
    rows_detect_blanks(&reader->row_reader, reader->width, reader->height);
    while (reader->rows < reader->height) {
        if (rows_skip_lines(&reader->row_reader) == TEXT_END || at_header(text))
            return FAIL_AT(reader->error, text->place,
                           "the position ends after %" PRIu64 " row%s; expected %" PRIu64
                           ", as in the header",
                           reader->rows, plural(reader->rows), reader->height);
        TRY(read_row(reader));
    }
    if (reader->row_reader.depth)
        rows_skip_lines(&reader->row_reader);
    return hand_over(reader);
}

/* Whether the line ahead is two or three numbers, of which two are the size of the rows below. */
static bool at_size_line(struct text *text) {
    struct text ahead = text_preview(text, TEXT_WINDOW_MAX);
    uint64_t numbers[3] = {0};
    size_t count = 0;
    while (count < 3 && is_digit(skip_separators(&ahead)))
        numbers[count++] = text_take_number(&ahead);
    if (count < 2 || skip_separators(&ahead) != '\n')
        return false;
    struct row_reader rows = rows_reader(&ahead, &alphabet);
    struct survey survey = rows_survey(&rows, SIZE_MAX);
    return (survey.width == numbers[0] && survey.rows == numbers[1]) ||
           (survey.width == numbers[1] && survey.rows == numbers[0]);
}

/* Such a position ends at an empty line. */
static moore_status read_without_header(struct reader *reader) {
    struct text *text = &reader->text;
    struct row_reader *rows = &reader->row_reader;
    if (reader->has_headers)
        return FAIL_AT(reader->error, text->place,
                       "there are more rows than the header's %" PRIu64 "; expected the end, or %s",
                       reader->height, header_example);
    if (!reader->given_mines)
        return FAIL_AT(reader->error, text->place,
                       "expected %s, or the number of mines apart from the text (--mines N)",
                       header_example);
    reader->mines = *reader->given_mines;
    rows_skip_lines(rows);
    do {
        TRY(read_row(reader));
        if ((rows->depth ? rows_skip_lines(rows) : rows_skip(rows)) == '\n' && !rows->has_ended)
            text_take(text);
    } while (!rows->has_ended && !text_ends_line(rows_skip(rows)) && text_peek(text) != '`' &&
             !at_header(text));
    if (reader->rows == 1 && skip_trailer(text) != TEXT_END && !at_header(text))
        return FAIL_AT(reader->error, text->place,
                       "an empty line follows a single row; remove it, or give each position %s",
                       header_example);
    /* No cell beside a 0 stays hidden, so blanks before a hidden cell are only indentation. */
    if (reader->is_indented && !reader->has_hidden_edge && !rows->deepest &&
        !rows_used_value(rows, 0))
        return FAIL_AT(reader->error, reader->first.start,
                       "the blanks before the rows may stand for 0; expected 0 for an empty cell, "
                       "no indentation, or %s",
                       header_example);
    return hand_over(reader);
}

/* Lines that are no rows are titles, but only above a header: elsewhere they could be mistyped
 * rows. Dots and brackets are common in titles too. Returns whether a header is reached. */
static bool skip_titles(struct text *text) {
    struct row_reader rows = rows_reader(text, &alphabet);
    for (; skip_separators_and_lines(text) != TEXT_END && !at_header(text); text_skip_line(text)) {
        struct survey line = rows_survey(&rows, 1);
        if (line.rows && !line.reader.deepest && !rows_used(&line.reader, "."))
            return false;
    }
    return at_header(text);
}

static moore_status read_position(struct reader *reader) {
    struct text *text = &reader->text, ahead = text_preview(text, TEXT_WINDOW_MAX), line = ahead;
    if (at_size_line(&line))
        return FAIL_AT(reader->error, text->place,
                       "this line seems to give the size of the rows below; expected it as %s",
                       header_example);
    if (skip_titles(&ahead) && skip_titles(text))
        return read_with_header(reader);
    struct row_reader rows = rows_reader(&line, &alphabet);
    rows_skip_lines(&rows);
    struct row row = rows_read_bits(&rows, (struct line){0});
    if (row.is_complete || (reader->given_mines && !reader->has_headers))
        return read_without_header(reader);
    return FAIL_AT(reader->error, line.place, "found %s; expected %s",
                   unicode_name(text_peek(&line)).text, header_example);
}

static int32_t skip_to_position(struct reader *reader) {
    struct text *text = &reader->text;
    for (int32_t next; is_separator(next = text_peek(text)) || next == '\n'; text_take(text))
        reader->is_indented = next != '\n' && (reader->is_indented || next != '"');
    return text_peek(text);
}

static moore_status read_positions(struct reader *reader) {
    struct text *text = &reader->text;
    while (skip_to_position(reader) != TEXT_END) {
        if (text_peek(text) == '`') {
            text_skip_line(text);
            continue;
        }
        reader->cells.count = reader->rows = 0;
        reader->has_hidden_edge = false;
        reader->row_reader = rows_reader(text, &alphabet);
        TRY(rows_start(&reader->row_reader, reader->error));
        moore_status status = read_position(reader);
        rows_release(&reader->row_reader);
        TRY(status);
    }
    if (!reader->taken)
        return FAIL_AT(reader->error, text->place, "there is no position; expected %s",
                       header_example);
    return MOORE_OK;
}

moore_status moore_positions_read_limited(moore_source source, const uint64_t *mines,
                                          const moore_limits *limits, moore_position_taker *take,
                                          void *context, moore_error *error) {
    struct reader reader = {.given_mines = mines, .take = take, .context = context, .error = error};
    TRY(job_start(&reader.job, limits, error));
    TRY(text_open(&reader.text, source, error));
    moore_status status = read_positions(&reader);
    ARRAY_RELEASE(&reader.job, reader.cells);
    return text_close(&reader.text, status, error);
}

moore_status moore_positions_read(moore_source source, const uint64_t *mines,
                                  moore_position_taker *take, void *context, moore_error *error) {
    moore_limits none = {sizeof none, .max_memory = UINT64_MAX};
    return moore_positions_read_limited(source, mines, &none, take, context, error);
}
