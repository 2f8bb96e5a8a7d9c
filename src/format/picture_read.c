/* Reading the patterns that draw a row on each line: plaintext and its likes, and Life 1.05. */
#include "base/arithmetic.h"
#include "format/detect.h"
#include "format/reader.h"
#include "format/survey.h"

#include <string.h>

struct picture {
    struct reader *reader;
    struct row_reader rows;
    bool is_table;         /* its rows are all of one length, and an empty line is no row */
    bool blanks_are_cells; /* so its rows' indentation counts, from `column` */
    uint64_t column;       /* at which the rows start, or 0 until one has */
    int64_t x, y;          /* of the next row */
    int64_t width, height;

    struct row last;
    bool is_padded;      /* some row has ended in a dead cell */
    bool is_parted;      /* from the last row, by an empty line */
    bool has_comment;    /* likewise, by a '!' line */
    bool has_tried_hash; /* as the start of rows */
    unsigned parities;   /* a bit for the even columns, and one for the odd, if they hold a cell */
};

static moore_status paint_row(struct picture *picture, int64_t left, size_t size) {
    const uint8_t *cells = picture->rows.cells, *end = cells + size;
    for (const uint8_t *run = cells; (run = memchr(run, 1, (size_t)(end - run)));) {
        int64_t x = left + (run - cells);
        uint64_t length = 0;
        for (; run < end && *run; run++)
            length++;
        picture->parities |= length > 1 ? 3 : 1u << (x & 1);
        TRY(builder_paint(&picture->reader->builder, x, picture->y, length, 1));
        TRY(reader_tick(picture->reader));
    }
    return MOORE_OK;
}

/* Blanks within a row or before it could be dead cells, or mere spacing. */
static moore_status check_row(struct picture *picture, const struct row *row) {
    moore_error *error = picture->reader->error;
    if (!row->is_complete || row->cells == 0)
        return rows_refuse(&picture->rows, error);
    if (row->mixed.line || row->hole.line || (row->gap && !picture->is_table))
        return FAIL_AT(error,
                       row->mixed.line  ? row->mixed
                       : row->hole.line ? row->hole
                                        : row->start,
                       "a blank within a row; expected each row on a line of its own, and '.' for "
                       "a dead cell");
    if (picture->is_table && picture->height && row->cells != picture->last.cells)
        return FAIL_AT(error, row->end, "this row has %zu cell%s; expected %zu, as in the first%s",
                       row->cells, plural(row->cells), picture->last.cells,
                       picture->is_parted ? ", or a second pattern in a file of its own" : "");
    if (!picture->column)
        picture->column = row->start.column;
    if (row->start.column != picture->column && !picture->blanks_are_cells &&
        !picture->rows.deepest)
        return FAIL_AT(error, row->start,
                       "the row is not indented like the first; expected '.' for a dead cell");
    return MOORE_OK;
}

static moore_status read_row(struct picture *picture) {
    struct row row;
    struct row_reader *rows = &picture->rows;
    rows->blanks_are_cells = picture->blanks_are_cells;
    TRY(rows_read_values(rows, &row, picture->reader->error));
    rows->blanks_are_cells = false;
    TRY(check_row(picture, &row));
    int64_t left = picture->x;
    if (picture->blanks_are_cells) {
        left = (int64_t)row.start.column - (int64_t)picture->column;
        while (!rows->cells[row.cells - 1])
            row.cells--;
    }
    TRY(paint_row(picture, left, row.cells));
    picture->width = MAX(picture->width, left + (int64_t)row.cells);
    picture->height = ++picture->y;
    picture->last = row;
    picture->is_padded |= !rows->cells[row.cells - 1];
    return reader_tick(picture->reader);
}

/* Plaintext */

static void choose_layout(struct picture *picture) {
    struct survey survey = rows_survey(&picture->rows, SIZE_MAX);
    const struct row_reader *trial = &survey.reader;
    picture->blanks_are_cells = !rows_used_value(trial, 0) && !rows_used(trial, "1") &&
                                !trial->deepest &&
                                (survey.has_gaps || survey.least_column != survey.most_column);
    picture->is_table =
        !picture->blanks_are_cells && (survey.has_gaps || trial->deepest || rows_used(trial, "0"));
    picture->column = picture->blanks_are_cells ? survey.least_column : 0;
}

static bool is_at_note(struct picture *picture, int32_t next) {
    if (next != '#')
        return next == '!';
    if (rows_used(&picture->rows, "#"))
        return holds_words(peek_line(picture->rows.text).text);
    if (picture->has_tried_hash || rows_used_value(&picture->rows, 1))
        return true;
    picture->has_tried_hash = true;
    return !hash_rows_follow(&picture->rows, false, &(uint64_t){0});
}

/* Prose may follow a picture only where it cannot be a mistyped row. */
static bool is_at_prose(struct picture *picture, bool follows_prose) {
    struct text *text = picture->rows.text;
    if (!picture->height || picture->rows.depth)
        return false;
    if (!follows_prose && !picture->is_parted)
        return false;
    struct line_start line = peek_line(text);
    return holds_words(line.text) &&
           (line_kind_of(line.text) == LINE_PROSE || strchr(line.text, ' ')) &&
           rows_survey(&picture->rows, 1).rows == 0;
}

/* One who pads rows with dead cells would hardly leave a dead row empty. */
static void warn_if_parted(struct picture *picture, const struct preamble *preamble) {
    bool is_padded = picture->is_table || picture->is_padded;
    if (picture->has_comment ||
        (picture->is_parted && is_padded && !preamble->has_plaintext_comment))
        picture->reader->pattern->warning =
            "an empty line or a '!' line comes among the rows; if it starts a second pattern, the "
            "two have been read as one";
}

static moore_status read_plaintext_rows(struct picture *picture, const struct preamble *preamble) {
    struct reader *reader = picture->reader;
    struct text *text = &reader->text;
    for (;;) {
        int32_t next = rows_skip(&picture->rows);
        if (at_end_of_block(text) || picture->rows.has_ended)
            return MOORE_OK;
        if (next == '\n') {
            bool is_empty = text->place.line > picture->last.end.line && !picture->rows.depth &&
                            (!picture->rows.deepest || text->place.column == 1);
            picture->y += is_empty && !picture->is_table;
            picture->is_parted |= is_empty;
            text_take(text);
            TRY(reader_tick(reader));
        } else if (is_at_note(picture, next)) {
            picture->has_comment |= next == '!';
            TRY(reader_take_note(reader));
        } else if (is_at_prose(picture, preamble->prose.line)) {
            return MOORE_OK;
        } else {
            if (picture->height)
                warn_if_parted(picture, preamble);
            TRY(read_row(picture));
            picture->is_parted = picture->has_comment = false;
        }
    }
}

static moore_status check_whole(const struct picture *picture, struct place start) {
    const struct reader *reader = picture->reader;
    const struct row_reader *rows = &picture->rows;
    if (rows->depth)
        return FAIL_AT(reader->error, reader->text.place,
                       "the list of rows is not closed, so it may have been cut short");
    if (rows->second_live.line && !rows_used_value(rows, 0))
        return FAIL_AT(reader->error, rows->second_live,
                       "the picture has no dead cell, since 'O', '*' and 'X' all mean a live one; "
                       "expected '.' for a dead cell");
    if (picture->blanks_are_cells && picture->parities != 3)
        return FAIL_AT(reader->error, start,
                       "a blank within a row may be a dead cell, or only part the cells; expected "
                       "'.' for a dead cell");
    if (reader->hash_row.line &&
        (reader->hash_row_has_dots || rows_used(rows, "#") || !rows_used_value(rows, 1)))
        return FAIL_AT(reader->error, reader->hash_row,
                       "'#' starts a comment here, but the line looks like a row; expected a "
                       "picture of only '#' and '.', with no comments among its rows");
    return MOORE_OK;
}

/* Only plaintext's comments make it sure that empty lines above the picture are meant as rows. One
 * who draws a dead row with dots does not mean them so. */
static void place_first_row(struct picture *picture, const struct preamble *preamble) {
    struct reader *reader = picture->reader;
    bool is_gap_in_doubt = preamble->has_gap && !preamble->has_plaintext_comment;
    if (picture->is_table || preamble->prose.line ||
        (is_gap_in_doubt && !*past(peek_line(&reader->text).text, ".rb")))
        return;
    picture->y = preamble->empty_rows;
    if (is_gap_in_doubt)
        reader->pattern->origin_warning =
            preamble->empty_rows
                ? "the empty lines above the answer count as dead rows"
                : "the empty lines above the answer do not count; write '.' for a dead row";
    if ((picture->blanks_are_cells ? picture->column : reader->text.place.column) > 1)
        reader->pattern->origin_warning =
            "the blanks before the answer's rows do not count; write '.' for a dead cell";
}

moore_status plaintext_read(struct reader *reader, const struct preamble *preamble) {
    struct picture picture = {
        reader, .rows = rows_reader(&reader->text, pattern_alphabet(reader->is_answer))};
    struct place start = reader->text.place;
    TRY(reader_start_cells(reader));
    TRY(rows_start(&picture.rows, reader->error));
    choose_layout(&picture);
    place_first_row(&picture, preamble);
    moore_status status = read_plaintext_rows(&picture, preamble);
    rows_release(&picture.rows);
    TRY(status);
    TRY(check_whole(&picture, start));
    return reader_place_cells(reader, (uint64_t)picture.width, (uint64_t)picture.height);
}

/* Life 1.05 */

static moore_status read_blocks(struct picture *picture) {
    struct reader *reader = picture->reader;
    while (!reader_at_end(reader)) {
        picture->x = reader->block_x;
        picture->y = reader->block_y++;
        TRY(read_row(picture));
        if (text_skip_blank_lines(&reader->text) == '#')
            picture->column = 0;
        TRY(reader_skip_notes(reader));
    }
    return builder_finish(&reader->builder, reader->pattern, NULL, NULL);
}

moore_status life105_read(struct reader *reader) {
    static const struct alphabet alphabet = {{".", "XxOo*"},
                                             .mixable = "XxOo*",
                                             .description =
                                                 "'.' for a dead cell, or '*' for a live one"};
    struct picture picture = {reader, .rows = rows_reader(&reader->text, &alphabet)};
    TRY(reader_skip_notes(reader));
    TRY(reader_start_cells(reader));
    TRY(rows_start(&picture.rows, reader->error));
    moore_status status = read_blocks(&picture);
    rows_release(&picture.rows);
    return status;
}
