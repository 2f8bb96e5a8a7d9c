/* Positions as text: .mine files, and the looser forms that people type. */
#include "base/buffer.h"
#include "base/unicode.h"
#include "format/field_header.h"
#include "mines/odds/position.h"

#include <inttypes.h>
#include <string.h>

struct reader {
    struct text text;
    const uint64_t *given_mines;
    moore_position_taker *take;
    void *context;
    moore_error *error;
    size_t taken;
    bool has_headers;

    /* The position at hand. Its cells are collected first, so a header's size costs nothing. */
    struct buffer cells;
    uint64_t width, height, mines, rows;
    uint64_t indent, pitch; /* of its first row */
};

/* A line that is no header. */
struct row {
    struct place start, end;
    uint64_t length;
    uint64_t pitch;      /* the columns from its first cell to its second */
    struct place uneven; /* the first cell that is spaced otherwise, or follows an empty one */
    int32_t stranger;    /* the first character that is no cell, at `end`; or 0 */
};

static const char header_example[] = "a header such as 30x16x99 (width, height and mines)";

static int cell_for(int32_t character) {
    enum { CYRILLIC_H = 0x041D, CYRILLIC_SMALL_H = 0x043D };
    if (character >= '0' && character <= '8')
        return character - '0';
    if (character == 'F' || character == 'f')
        return MOORE_SHOWS_FLAG;
    bool is_hidden = character == 'H' || character == 'h' || character == '?' || character == '#' ||
                     character == CYRILLIC_H || character == CYRILLIC_SMALL_H;
    return is_hidden ? MOORE_SHOWS_HIDDEN : -1;
}

static bool is_times(int32_t character) {
    return looks_like_x(character) || character == 0x00D7;
}

/* Whether a number and a times sign come next, which no row starts with. */
static bool at_header(struct text *text) {
    size_t size = text_look_ahead(text, 64), at = 0;
    while (at < size && is_digit(text->next[at]))
        at++;
    for (int32_t character = 0; at > 0 && at < size;) {
        at += text_decode(text->next + at, size - at, &character);
        if (!unicode_is_blank(character))
            return is_times(character);
    }
    return false;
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
    text_take(text);
    TRY(read_number(reader, "the height", &reader->height));
    if (is_times(text_peek(text))) {
        text_take(text);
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

/* Passes what follows a cell, and notes whether a cell may have been left empty there. */
static int32_t pass_gap(struct text *text, struct row *row, uint64_t column) {
    unsigned marks = 0;
    while (is_separator(text_peek(text))) {
        int32_t character = text_take(text);
        marks += character == '\t' || character == ',' || character == ';';
    }
    if (text_ends_line(text_peek(text)))
        return text_peek(text);
    uint64_t pitch = text->place.column - column;
    row->pitch = row->pitch ? row->pitch : pitch;
    if ((marks > 1 || pitch != row->pitch) && !row->uneven.line)
        row->uneven = text->place;
    return text_peek(text);
}

/* Adds a line's cells to the position, and passes the line. */
static moore_status read_row(struct reader *reader, struct row *row) {
    struct text *text = &reader->text;
    *row = (struct row){.start = text->place};
    for (int32_t character = text_peek(text); !text_ends_line(character); row->length++) {
        int shows = cell_for(character);
        if (shows < 0) {
            row->stranger = character ? character : UNICODE_REPLACEMENT;
            break;
        }
        if (reader->cells.size == POSITION_CELLS_MAX)
            return FAIL_AT(reader->error, text->place, "a position has at most %d cells",
                           POSITION_CELLS_MAX);
        buffer_add(&reader->cells, &(uint8_t){(uint8_t)shows}, 1);
        uint64_t column = text->place.column;
        text_take(text);
        character = pass_gap(text, row, column);
    }
    row->end = text->place;
    text_skip_line(text);
    return buffer_status(&reader->cells, reader->error);
}

static moore_status refuse_stranger(struct reader *reader, const struct row *row) {
    return FAIL_AT(reader->error, row->end,
                   "found %s; expected a hint from 0 to 8, F for a flag, or H, ? or # for a hidden "
                   "cell",
                   unicode_name(row->stranger).text);
}

/* Without a header to give the width, a blank that stood for a 0 would shift the cells unnoticed.
 */
static moore_status check_spacing(struct reader *reader, const struct row *row) {
    if (reader->rows == 0) {
        reader->indent = row->start.column;
        reader->pitch = row->pitch;
    }
    if (!row->uneven.line && row->start.column == reader->indent && row->pitch == reader->pitch)
        return MOORE_OK;
    return FAIL_AT(reader->error, row->uneven.line ? row->uneven : row->start,
                   "the cells are not all spaced alike; expected 0 for an empty cell, or %s",
                   header_example);
}

static moore_status accept_row(struct reader *reader, const struct row *row) {
    if (row->stranger)
        return refuse_stranger(reader, row);
    if (row->length != reader->width)
        return FAIL_AT(reader->error, row->end,
                       "this row has %" PRIu64 " cell%s; expected %" PRIu64 ", as in the %s",
                       row->length, plural(row->length), reader->width,
                       reader->has_headers ? "header" : "first row");
    if (!reader->has_headers)
        TRY(check_spacing(reader, row));
    reader->rows++;
    text_note_content(&reader->text);
    return MOORE_OK;
}

static moore_status hand_over(struct reader *reader) {
    moore_position *position = NULL;
    size_t width = (size_t)reader->width, height = (size_t)reader->rows;
    TRY(moore_position_new(width, height, reader->mines, &position, reader->error));
    for (size_t y = 0; y < height; y++)
        memcpy(position->shows + position_cell(position, 0, y), reader->cells.bytes + y * width,
               width);
    reader->taken++;
    return reader->take(reader->context, position);
}

static moore_status read_with_header(struct reader *reader) {
    struct text *text = &reader->text;
    reader->has_headers = true;
    TRY(read_header(reader));
    while (reader->rows < reader->height) {
        struct row row;
        if (skip_separators_and_lines(text) == TEXT_END || at_header(text))
            return FAIL_AT(reader->error, text->place,
                           "the position ends after %" PRIu64 " row%s; expected %" PRIu64
                           ", as in the header",
                           reader->rows, plural(reader->rows), reader->height);
        TRY(read_row(reader, &row));
        TRY(accept_row(reader, &row));
    }
    return hand_over(reader);
}

/* Such a position ends at an empty line. */
static moore_status read_without_header(struct reader *reader, struct row *row) {
    struct text *text = &reader->text;
    if (reader->has_headers)
        return FAIL_AT(reader->error, row->start,
                       "there are more rows than the header's %" PRIu64 "; expected the end, or %s",
                       reader->height, header_example);
    if (!reader->given_mines)
        return FAIL_AT(reader->error, row->start,
                       "expected %s, or the number of mines apart from the text (--mines N)",
                       header_example);
    reader->width = row->length;
    reader->mines = *reader->given_mines;
    TRY(accept_row(reader, row));
    while (!text_ends_line(skip_separators(text)) && text_peek(text) != '`' && !at_header(text)) {
        TRY(read_row(reader, row));
        TRY(accept_row(reader, row));
    }
    if (reader->rows == 1 && skip_trailer(text) != TEXT_END && !at_header(text))
        return FAIL_AT(reader->error, text->place,
                       "an empty line follows a single row; remove it, or give each position %s",
                       header_example);
    return hand_over(reader);
}

/* Lines that are no rows are titles, but only above a header: elsewhere they could be mistyped
 * rows. */
static moore_status read_positions(struct reader *reader) {
    struct text *text = &reader->text;
    struct row title = {0};
    while (skip_separators_and_lines(text) != TEXT_END) {
        struct row row;
        reader->cells.size = 0;
        reader->rows = 0;
        if (text_peek(text) == '`') {
            text_skip_line(text);
        } else if (at_header(text)) {
            title.stranger = 0;
            TRY(read_with_header(reader));
        } else {
            TRY(read_row(reader, &row));
            if (title.stranger && !row.stranger)
                break;
            if (!row.stranger)
                TRY(read_without_header(reader, &row));
            else if (!title.stranger)
                title = row;
        }
    }
    if (title.stranger && (reader->has_headers || !reader->given_mines))
        return FAIL_AT(reader->error, title.end, "found %s; expected %s",
                       unicode_name(title.stranger).text, header_example);
    if (title.stranger)
        return refuse_stranger(reader, &title);
    if (!reader->taken)
        return FAIL_AT(reader->error, text->place, "there is no position; expected %s",
                       header_example);
    return MOORE_OK;
}

moore_status moore_positions_read(moore_source source, const uint64_t *mines,
                                  moore_position_taker *take, void *context, moore_error *error) {
    struct reader reader = {.given_mines = mines, .take = take, .context = context, .error = error};
    TRY(text_open(&reader.text, source, error));
    moore_status status = read_positions(&reader);
    buffer_release(&reader.cells);
    return text_close(&reader.text, status, error);
}
