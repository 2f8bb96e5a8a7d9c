/* Reading RLE. */
#include "base/arithmetic.h"
#include "base/unicode.h"
#include "format/reader.h"

#include <string.h>
#include <strings.h>

struct rle {
    struct reader *reader;
    uint64_t width, height; /* as the header has them */
    int64_t x, y;
    int64_t count; /* read so far for the next item; 0 if none */
    bool has_ended;
};

/* The header */

static moore_status read_size(struct reader *reader, uint64_t *size) {
    if (!is_digit(text_peek(&reader->text)))
        return reader_unexpected(reader, "a size, as in 'x = 3, y = 3'");
    for (*size = 0; is_digit(text_peek(&reader->text));)
        *size = MIN(*size, UINT64_MAX / 20) * 10 + (uint64_t)(text_take(&reader->text) - '0');
    return MOORE_OK;
}

/* The rule takes the rest of the line, unless a paste has joined the cells to it. */
static moore_status read_rule(struct reader *reader) {
    struct place place = reader->text.place;
    struct glimpse rest = reader_glimpse(reader);
    size_t size = strcspn(rest.text, " ");
    if (strpbrk(rest.text + size, "$!")) {
        rest.text[size] = '\0';
        while (size-- > 0)
            text_take(&reader->text);
        return reader_set_rule(reader, rest.text, place);
    }
    TRY(reader_take_line(reader));
    size = strlen(reader->line);
    if (size > 0 && reader->line[size - 1] == ',')
        reader->line[size - 1] = '\0';
    return reader_set_rule(reader, reader->line, place);
}

/* Passes "KEY =" and the blanks round it, if that is next. */
static bool take_key(struct reader *reader, const char *key) {
    text_skip_blanks(&reader->text);
    struct glimpse rest = reader_glimpse(reader);
    const char *sign = rest.text + strlen(key);
    if (strncasecmp(rest.text, key, strlen(key)) != 0 || sign[strspn(sign, " ")] != '=')
        return false;
    while (text_take(&reader->text) != '=')
        continue;
    text_skip_blanks(&reader->text);
    return true;
}

static moore_status read_header(struct rle *rle) {
    struct reader *reader = rle->reader;
    for (int i = 0; i < 2; i++) {
        text_skip_blank_lines(&reader->text); /* mail may have wrapped the header */
        if (!take_key(reader, i ? "y" : "x"))
            return reader_unexpected(reader, "a header such as 'x = 3, y = 3, rule = B3/S23'");
        TRY(read_size(reader, i ? &rle->height : &rle->width));
        if (text_skip_blanks(&reader->text) == ',')
            text_take(&reader->text);
    }
    text_skip_blank_lines(&reader->text);
    if (take_key(reader, "rule"))
        return read_rule(reader);
    if (text_peek(&reader->text) != '#' && strchr(reader_glimpse(reader).text, '='))
        return reader_unexpected(reader, "'rule =' or the cells");
    return MOORE_OK;
}

/* The cells */

static moore_status read_digit(struct rle *rle) {
    struct reader *reader = rle->reader;
    int digit = text_peek(&reader->text) - '0';
    if (rle->count > (FORMAT_REACH - digit) / 10)
        return FAIL_AT(reader->error, reader->text.place,
                       "the run count is too large; the limit is 2^61");
    rle->count = rle->count * 10 + digit;
    struct place place = reader->text.place;
    text_take(&reader->text);
    if (rle->count == 0 && !is_digit(text_skip_blank_lines(&reader->text)))
        return FAIL_AT(reader->error, place, "a run count of 0; expected 1 or more");
    return MOORE_OK;
}

/* Moves x or y on by the count. */
static moore_status advance(struct rle *rle, int64_t *coordinate, struct place place) {
    *coordinate += MAX(rle->count, 1);
    rle->count = 0;
    if (*coordinate > FORMAT_REACH)
        return FAIL_AT(rle->reader->error, place, "the pattern is too large; RLE's limit is 2^61 a side");
    return MOORE_OK;
}

static bool is_capital_state(int32_t character) {
    return character >= 'A' && character <= 'X';
}

static moore_status read_run(struct rle *rle) {
    struct reader *reader = rle->reader;
    struct place place = reader->text.place;
    int32_t symbol = text_peek(&reader->text);
    bool is_prefix = symbol >= 'p' && symbol <= 'y';
    if (symbol != 'b' && symbol != '.' && symbol != 'o' && !is_prefix && !is_capital_state(symbol))
        return reader_unexpected(reader, "a count, 'b', 'o', '$' or '!' in RLE");
    text_take(&reader->text);
    unsigned state = symbol != 'b' && symbol != '.';
    if (is_capital_state(symbol))
        state = (unsigned)(symbol - 'A') + 1;
    else if (is_prefix && is_capital_state(text_skip_blank_lines(&reader->text)))
        state = (unsigned)(24 * (symbol - 'o') + text_take(&reader->text) - 'A') + 1;
    TRY(reader_state(reader, &state, place));
    int64_t x = rle->x;
    TRY(advance(rle, &rle->x, place));
    return state ? mosaic_paint(&reader->mosaic, x, rle->y, (uint64_t)(rle->x - x), state) : MOORE_OK;
}

static moore_status read_end(struct rle *rle) {
    struct reader *reader = rle->reader;
    rle->has_ended = true;
    if (text_peek(&reader->text) != '!')
        return rle->count ? reader_unexpected(reader, "'b', 'o' or '$' after a count") : MOORE_OK;
    text_skip_line(&reader->text);
    while (text_skip_blank_lines(&reader->text) == '#')
        TRY(reader_take_afterword(reader));
    return MOORE_OK;
}

/* Reads whatever comes next, however it is spelt. */
static moore_status read_piece(struct rle *rle) {
    struct reader *reader = rle->reader;
    int32_t next = text_skip_blank_lines(&reader->text);
    if (is_digit(next))
        return read_digit(rle);
    if (next == '#')
        return reader_take_note(reader);
    if (next == '!' || next == TEXT_END || (strchr("`~[", next) && reader_at_fence(reader)))
        return read_end(rle);
    if (next != '$')
        return read_run(rle);
    rle->x = 0;
    TRY(advance(rle, &rle->y, reader->text.place));
    text_take(&reader->text);
    return MOORE_OK;
}

moore_status rle_read(struct reader *reader, bool has_header) {
    struct rle rle = {.reader = reader};
    if (has_header)
        TRY(read_header(&rle));
    while (text_skip_blank_lines(&reader->text) == '#')
        TRY(reader_take_note(reader));
    TRY(reader_start_cells(reader));
    while (!rle.has_ended) {
        TRY(read_piece(&rle));
        TRY(reader_tick(reader));
    }
    return reader_place_cells(reader, rle.width, rle.height);
}
