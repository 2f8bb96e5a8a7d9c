#include "mines/layout/tatham.h"

#include "base/arithmetic.h"
#include "base/buffer.h"
#include "base/unicode.h"
#include "base/writer.h"
#include "format/field_header.h"
#include "mines/layout/obfuscate.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LOOK_AHEAD = 1024 };

static const char hex_digits[] = "0123456789abcdef";
static const char example[] = "a game id such as 5x5:3,4,u1001080";

static int32_t lower(int32_t character) {
    return character >= 'A' && character <= 'Z' ? character | 0x20 : character;
}

static int hex_value(int32_t character) {
    int32_t letter = lower(character);
    if (letter >= 'a' && letter <= 'f')
        return letter - 'a' + 10;
    return is_digit(character) ? character - '0' : -1;
}

/* After the size may come the settings of the generator, as in 9x9n10a. */
static const char settings[] = "0123456789nNaA";

static bool starts_id(const char *line) {
    line = past(line, "0123456789");
    if (lower(line[0]) != 'x' || !is_digit(line[1]))
        return false;
    line = past(line + 1, settings);
    return is_among(line[0], ":#") && (hex_value(line[1]) >= 0 || is_among(lower(line[1]), "umr"));
}

/* Passes what the game or its web page puts before an id, and says whether that came. */
static bool skip_label(struct text *text) {
    struct line_start line = peek_line(text);
    size_t size = starts_with(line.text, "Game ID: ") ? strlen("Game ID: ") : 0;
    size_t link = strcspn(line.text, "# ");
    if (starts_with(line.text, "http") && line.text[link] == '#' && starts_id(line.text + link + 1))
        size = link + 1;
    for (size_t i = 0; i < size; i++)
        symbol_take(text);
    return size > 0;
}

bool tatham_follows(struct text *text) {
    struct text ahead = text_preview(text, LOOK_AHEAD);
    for (; skip_separators_and_lines(&ahead) != TEXT_END; text_skip_line(&ahead))
        if (skip_label(&ahead) || is_digit(text_peek(&ahead)))
            return starts_id(peek_line(&ahead).text);
    return false;
}

static moore_status refuse(struct text *text, const char *expected, moore_error *error) {
    int32_t found = text_peek(text);
    return FAIL_AT(error, text->place, "found %s; expected %s",
                   text_ends_line(found) ? "the end of the line" : unicode_name(found).text,
                   expected);
}

static moore_status expect(struct text *text, char wanted, const char *what, moore_error *error) {
    if (lower(text_peek(text)) != wanted)
        return refuse(text, what, error);
    text_take(text);
    return MOORE_OK;
}

static moore_status read_number(struct text *text, const char *what, struct number *number,
                                moore_error *error) {
    *number = (struct number){0, text->place};
    if (!is_digit(text_peek(text)))
        return refuse(text, what, error);
    number->value = text_take_number(text);
    if (number->value > UINT32_MAX)
        return FAIL_AT(error, number->place, "this number is too large; expected %s", what);
    return MOORE_OK;
}

static moore_status read_size(struct text *text, struct grid *grid, moore_error *error) {
    struct field_size size;
    TRY(read_number(text, example, &size.columns, error));
    TRY(expect(text, 'x', "an x and the height", error));
    TRY(read_number(text, "the height", &size.rows, error));
    while (is_among(text_peek(text), settings))
        text_take(text);
    bool is_seed = text_peek(text) == '#';
    if (!is_seed)
        TRY(expect(text, ':', "a colon after the size", error));
    if (is_seed || lower(text_peek(text)) == 'r')
        return FAIL_AT(error, text->place,
                       "this id holds a seed for Tatham's generator, and no mines; expected the id "
                       "of a game after its first click");
    return header_make_grid(size, grid, error);
}

/* A spreadsheet or a typist may have put other separators in its place, or round it. */
static moore_status expect_comma(struct text *text, const char *what, moore_error *error) {
    if (!is_separator(text_peek(text)))
        return refuse(text, what, error);
    skip_separators(text);
    return MOORE_OK;
}

static moore_status read_first(struct text *text, struct minefield *minefield, moore_error *error) {
    const struct grid *grid = &minefield->field.grid;
    struct number x, y;
    TRY(read_number(text, "the first click's column", &x, error));
    TRY(expect_comma(text, "a comma and the first click's row", error));
    TRY(read_number(text, "the first click's row", &y, error));
    TRY(expect_comma(text, "a comma and the mines", error));
    if (x.value >= grid->width || y.value >= grid->height)
        return FAIL_AT(error, x.place,
                       "the first click is %" PRIu64 ",%" PRIu64 "; expected 0,0 to %zu,%zu",
                       x.value, y.value, grid->width - 1, grid->height - 1);
    minefield->has_first = true;
    minefield->first = (moore_click){(size_t)x.value, (size_t)y.value};
    return MOORE_OK;
}

/* The bitmap grows with its digits, so that a size alone costs nothing. */
static moore_status read_bitmap(struct text *text, const struct grid *grid, struct buffer *bitmap,
                                moore_error *error) {
    int32_t letter = lower(text_peek(text));
    if (letter == 'u' || letter == 'm')
        text_take(text);
    struct place start = text->place;
    size_t bits = grid->width * grid->height, wanted = divide_up(bits, 4), digits = 0;
    for (int value = 0; (value = hex_value(text_peek(text))) >= 0; digits++) {
        if (digits < wanted) {
            if (digits % 2 == 0)
                buffer_add(bitmap, &(uint8_t){0}, 1);
            TRY(buffer_status(bitmap, error));
            ((uint8_t *)bitmap->bytes)[digits / 2] |= (uint8_t)(digits % 2 ? value : value << 4);
            text_note_content(text);
        }
        text_take(text);
    }
    if (!text_ends_line(text_peek(text)) && !is_separator(text_peek(text)))
        return refuse(text, "a hexadecimal digit", error);
    if (digits != wanted)
        return FAIL_AT(error, start, "the mines take %zu digit%s; expected %zu for %zux%zu", digits,
                       plural(digits), wanted, grid->width, grid->height);
    return letter == 'm' ? obfuscate((uint8_t *)bitmap->bytes, bits, true, error) : MOORE_OK;
}

static moore_status read_id(struct text *text, struct minefield *minefield, moore_error *error) {
    moore_field *field = &minefield->field;
    TRY(read_size(text, &field->grid, error));
    if (is_digit(text_peek(text)))
        TRY(read_first(text, minefield, error));
    size_t width = field->grid.width, bits = width * field->grid.height;
    struct buffer bitmap = {0};
    moore_status status = read_bitmap(text, &field->grid, &bitmap, error);
    for (size_t bit = 0; bit < MIN(bits, 8 * bitmap.size) && status == MOORE_OK; bit++)
        if ((uint8_t)bitmap.bytes[bit / 8] & 0x80 >> bit % 8)
            moore_field_set(field, bit % width, bit / width, true);
    buffer_release(&bitmap);
    return status;
}

moore_status tatham_read(struct text *text, moore_minefields *fields, moore_error *error) {
    while (skip_separators_and_lines(text) != TEXT_END) {
        skip_label(text);
        if (at_number(text))
            break;
        text_skip_line(text);
    }
    do {
        skip_label(text);
        struct grid *grid = NULL;
        TRY(minefields_add(fields, &grid, error));
        TRY(read_id(text, &fields->fields[fields->count - 1], error));
    } while (skip_trailer(text) != TEXT_END);
    return MOORE_OK;
}

static moore_status write_id(const struct grid *grid, const moore_click *first, char letter,
                             const uint8_t *bitmap, moore_sink sink, moore_error *error) {
    char head[96];
    int size = snprintf(head, sizeof head, "%zux%zu:", grid->width, grid->height);
    if (first)
        snprintf(head + size, sizeof head - (size_t)size, "%zu,%zu,", first->x, first->y);
    struct writer writer;
    TRY(writer_open(&writer, sink, error));
    writer_string(&writer, head);
    writer_byte(&writer, letter);
    for (size_t digit = 0; digit < divide_up(grid->width * grid->height, 4); digit++)
        writer_byte(&writer, hex_digits[bitmap[digit / 2] >> (digit % 2 ? 0 : 4) & 15]);
    writer_byte(&writer, '\n');
    return writer_close(&writer, error);
}

moore_status moore_field_write_tatham(const moore_field *field, const moore_click *first,
                                      bool is_obfuscated, moore_sink sink, moore_error *error) {
    const struct grid *grid = &field->grid;
    size_t bits = grid->width * grid->height;
    if (bits == 0)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the field is empty; a game id needs a cell");
    if (first && (first->x >= grid->width || first->y >= grid->height ||
                  moore_field_get(field, first->x, first->y)))
        return FAIL(error, MOORE_BAD_ARGUMENT, "the first click %zu,%zu is not on a safe cell",
                    first->x, first->y);
    uint8_t *bitmap = calloc(divide_up(bits, 8), 1);
    if (!bitmap)
        return FAIL_MEMORY(error);
    for (size_t y = 0, bit = 0; y < grid->height; y++) {
        struct line line = grid_line(grid, (ptrdiff_t)y);
        for (ptrdiff_t x = 0; x < (ptrdiff_t)grid->width; x++, bit++)
            bitmap[bit / 8] |= (uint8_t)(line_get(line, x) << (7 - bit % 8));
    }
    moore_status status = is_obfuscated ? obfuscate(bitmap, bits, false, error) : MOORE_OK;
    if (status == MOORE_OK)
        status = write_id(grid, first, is_obfuscated ? 'm' : 'u', bitmap, sink, error);
    free(bitmap);
    return status;
}
