#include "format/reader.h"

#include "base/unicode.h"

#include <string.h>

/* Whether the next of several notes that a wiki has joined is next, or the header after them. */
static bool at_joined_note(struct reader *reader) {
    struct text *text = &reader->text;
    return reader->notes_end &&
           (text->place.column >= reader->notes_end || text_starts_with(text, "#C") ||
            text_starts_with(text, "#N ") || text_starts_with(text, "#O "));
}

moore_status reader_take_line(struct reader *reader, size_t most) {
    size_t size = 0, kept = 0;
    for (; most > 0 && !(size > 0 && at_joined_note(reader)); most--) {
        int32_t character = text_take(&reader->text);
        if (text_ends_line(character))
            break;
        if (size >= LONGEST_LINE)
            return FAIL_AT(reader->error, reader->text.place,
                           "the line is too long; the limit is %d bytes, except for cells",
                           LONGEST_LINE);
        bool is_blank = unicode_is_blank(character), is_control = unicode_is_control(character);
        reader->has_stray_bytes |= !is_blank && (is_control || unicode_is_stray(character));
        size += utf8_encode(is_blank     ? ' '
                            : is_control ? '?'
                                         : character,
                            (uint8_t *)reader->line + size);
        kept = is_blank ? kept : size;
    }
    reader->line[kept] = '\0';
    return MOORE_OK;
}

bool reader_at_end(struct reader *reader) {
    struct text *text = &reader->text;
    int32_t next = text_peek(text);
    if (reader->has_started && (next == '#' || next == '[' || next == 'x') &&
        is_header(line_kind_of(peek_line(text).text)))
        return true;
    return next == '@' ? rule_file_follows(text, NULL) : at_end_of_block(text);
}

moore_status reader_skip_notes(struct reader *reader) {
    while (text_skip_blank_lines(&reader->text) == '#' && !reader_at_end(reader)) {
        TRY(reader_take_note(reader));
        TRY(reader_tick(reader));
    }
    return MOORE_OK;
}

moore_status reader_unexpected(struct reader *reader, const char *expected) {
    return fail_unexpected(&reader->text, expected, reader->error);
}

moore_status reader_coordinate(struct reader *reader, int64_t *value) {
    struct text *text = &reader->text;
    int32_t sign = text_skip_blanks(text);
    struct place place = text->place;
    if (sign == '-' || sign == '+')
        text_take(text);
    if (!is_digit(text_peek(text)))
        return reader_unexpected(reader, "two whole numbers, x and y");
    uint64_t size = text_take_number(text);
    if (size >= FORMAT_REACH)
        return FAIL_AT(reader->error, place,
                       "the coordinate is too large; the limit in this format is below 2^61");
    *value = sign == '-' ? -(int64_t)size : (int64_t)size;
    return MOORE_OK;
}

moore_status reader_end_line(struct reader *reader) {
    if (!text_ends_line(text_skip_blanks(&reader->text)))
        return reader_unexpected(reader, "the end of the line");
    text_take(&reader->text);
    return reader_tick(reader);
}

static bool fits(uint64_t size, int64_t room) {
    return size > 0 && size < FORMAT_REACH && (room == 0 || size <= (uint64_t)room);
}

moore_status reader_place_cells(struct reader *reader, uint64_t width, uint64_t height) {
    const struct surface *grid = &reader->grid;
    if (!reader->has_position && !surface_is_infinite_plane(grid)) {
        bool is_centred = fits(width, grid->width) && fits(height, grid->height);
        big_set(&reader->x, -((is_centred ? (int64_t)width : grid->width) / 2));
        big_set(&reader->y, -((is_centred ? (int64_t)height : grid->height) / 2));
    }
    return builder_finish(&reader->builder, reader->pattern, &reader->x, &reader->y);
}
