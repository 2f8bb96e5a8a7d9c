/* Reading the formats that draw a row on each line: plaintext, the grid, and Life 1.05. */
#include "base/arithmetic.h"
#include "base/unicode.h"
#include "format/reader.h"

#include <string.h>

/* A bit for the kind of live symbol, or 0. */
static unsigned live_kind(int32_t character) {
    if (looks_like_x(character))
        return 1;
    return character == 'O' || character == 'o' ? 2 : (character == '*') * 4u;
}

static bool is_live(int32_t character) {
    return live_kind(character) != 0;
}

/* What the rows so far were drawn with. */
struct palette {
    unsigned live_kinds;
    bool has_dots;
    bool has_boxes;           /* a puzzle's red and blue cells, which are dead */
    struct place second_kind; /* the first cell that is not of the first live kind */
};

static bool is_dead(int32_t character, const struct palette *palette) {
    return character == '.' || (palette->has_boxes && (character == 'r' || character == 'b'));
}

static void take_cell(struct text *text, struct palette *palette) {
    unsigned kind = live_kind(text_peek(text));
    if (palette->live_kinds && kind & ~palette->live_kinds && !palette->second_kind.line)
        palette->second_kind = text->place;
    palette->live_kinds |= kind;
    palette->has_dots |= !kind;
    text_take(text);
}

/* Blanks may only surround a row: within one they could be dead cells, or mere spacing. */
static moore_status read_row(struct reader *reader, int64_t x, int64_t y, int64_t *width,
                             struct palette *palette) {
    struct text *text = &reader->text;
    for (*width = 0; is_dead(text_peek(text), palette) || is_live(text_peek(text));) {
        for (; is_dead(text_peek(text), palette); ++*width)
            take_cell(text, palette);
        int64_t start = *width;
        for (; is_live(text_peek(text)); ++*width)
            take_cell(text, palette);
        TRY(builder_paint(&reader->builder, x + start, y, (uint64_t)(*width - start), 1));
        TRY(reader_tick(reader));
    }
    if (*width)
        text_note_content(text);
    struct place place = text->place;
    int32_t next = text_skip_blanks(text);
    if (next == '.' || is_live(next))
        return FAIL_AT(reader->error, place, "a blank within a row; expected '.' for a dead cell");
    if (next != '\n' && !reader_at_end(reader))
        return reader_unexpected(reader, "'.' for a dead cell, or 'O', '*' or 'X' for a live one");
    return text_ends_line(next) ? reader_end_line(reader) : MOORE_OK;
}

/* Rows may be indented, but all alike, or else the blanks may have been meant as dead cells. */
static moore_status check_indent(struct reader *reader, uint64_t *column) {
    struct place place = reader->text.place;
    if (*column && *column != place.column)
        return FAIL_AT(reader->error, place,
                       "the row is not indented like the first; expected '.' for a dead cell");
    *column = place.column;
    return MOORE_OK;
}

moore_status plaintext_read(struct reader *reader, int64_t empty_rows) {
    TRY(reader_start_cells(reader));
    int64_t y = empty_rows, width = 0, height = 0, row_width = 0;
    uint64_t column = 0;
    struct palette palette = {.has_boxes = reader->is_answer};
    while (!reader_at_end(reader)) {
        int32_t next = text_skip_blanks(&reader->text);
        if (next == '!' && height && strncmp(reader_glimpse(reader).text, "!Name:", 6) == 0)
            reader->pattern->warning =
                "a '!Name:' line comes among the rows; if it starts a second "
                "pattern, the two have been read as one";
        if (next == '!' || next == '#') {
            TRY(reader_take_note(reader));
            continue;
        }
        if (is_dead(next, &palette) || is_live(next))
            TRY(check_indent(reader, &column));
        TRY(read_row(reader, 0, y++, &row_width, &palette));
        width = MAX(width, row_width);
        height = row_width ? y : height;
    }
    if (palette.second_kind.line && !palette.has_dots)
        return FAIL_AT(reader->error, palette.second_kind,
                       "the picture has no dead cell, since 'O', '*' and 'X' all mean a live one; "
                       "expected '.' for a dead cell");
    if (reader->hash_row.line)
        return FAIL_AT(reader->error, reader->hash_row,
                       "'#' starts a comment; expected 'O', '*' or 'X' for a live cell");
    return reader_place_cells(reader, (uint64_t)width, (uint64_t)height);
}

moore_status life105_read(struct reader *reader) {
    TRY(reader_skip_notes(reader));
    TRY(reader_start_cells(reader));
    for (uint64_t column = 0; !reader_at_end(reader);) {
        int64_t width = 0;
        TRY(check_indent(reader, &column));
        TRY(read_row(reader, reader->block_x, reader->block_y++, &width, &(struct palette){0}));
        if (text_skip_blank_lines(&reader->text) == '#')
            column = 0;
        TRY(reader_skip_notes(reader));
    }
    return pattern_set_cells(reader->pattern, &reader->builder, NULL, NULL);
}
