/* Reading RLE. */
#include "base/arithmetic.h"
#include "base/unicode.h"
#include "format/reader.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

struct rle {
    struct reader *reader;
    uint64_t width, height; /* as the header has them */
    int64_t x, y;
    int64_t count; /* read so far for the next item; 0 if none */
    bool has_ended;
    size_t leaf; /* the builder's entry that was painted last */
};

/* The header */

static moore_status read_size(struct reader *reader, uint64_t *size) {
    if (!is_digit(text_peek(&reader->text)))
        return reader_unexpected(reader, "a size, as in 'x = 3, y = 3'");
    *size = text_take_number(&reader->text);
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
        return FAIL_AT(rle->reader->error, place,
                       "the pattern is too large; RLE's limit is 2^61 a side");
    return MOORE_OK;
}

/* Paints from `x` up to rle->x. A few bytes can ask for much work here, so it heeds the limits. */
static moore_status paint_run(struct rle *rle, int64_t x, unsigned state, struct place place) {
    enum { LONG_RUN = 1 << 12, LONGEST_RUN = 1 << 27 };
    struct reader *reader = rle->reader;
    if (rle->x - x > LONGEST_RUN)
        return FAIL_AT(reader->error, place,
                       "a run of %" PRId64 " live cells is too long; the limit is 2^27",
                       rle->x - x);
    text_note_content(&reader->text);
    TRY(builder_paint(&reader->builder, x, rle->y, (uint64_t)(rle->x - x), state));
    return rle->x - x < LONG_RUN ? MOORE_OK : job_check(&reader->job);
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
    moore_status status = reader_state(reader, &state, place);
    if (status != MOORE_OK && (symbol == 'B' || symbol == 'O'))
        return FAIL_AT(reader->error, place,
                       "a capital '%c' means state %u, which the rule %s lacks; expected a small "
                       "'b' for a dead cell and 'o' for a live one, or a rule with more states",
                       (char)symbol, state, rule_name(&reader->pattern->rule).text);
    TRY(status);
    int64_t x = rle->x;
    TRY(advance(rle, &rle->x, place));
    return state ? paint_run(rle, x, state, place) : MOORE_OK;
}

static bool header_follows(struct text *text) {
    static const char header[] = "x = ";
    size_t held = text_look_ahead(text, TEXT_WINDOW_MAX);
    for (size_t at = 0; at + sizeof header <= held; at++)
        if ((at == 0 || text->next[at - 1] == '\n' || text->next[at - 1] == '\r') &&
            memcmp(text->next + at, header, strlen(header)) == 0)
            return true;
    return false;
}

static moore_status read_end(struct rle *rle) {
    struct reader *reader = rle->reader;
    rle->has_ended = true;
    bool is_closed = text_peek(&reader->text) == '!';
    if (!is_closed && (uint64_t)rle->y + 1 < rle->height)
        reader->pattern->warning = "the RLE has no closing '!' and fewer rows than its header "
                                   "says, so it may have been cut short";
    if (rle->y == 0 && rle->height > 1 && (uint64_t)rle->x > rle->width)
        reader->pattern->warning = "the RLE is one row, and wider than its header says, so its '$' "
                                   "signs may have been lost";
    if (!is_closed)
        return rle->count ? reader_unexpected(reader, "'b', 'o' or '$' after a count") : MOORE_OK;
    text_skip_line(&reader->text);
    while (text_skip_blank_lines(&reader->text) == '#')
        TRY(reader_take_afterword(reader));
    if (header_follows(&reader->text))
        reader->pattern->warning = "more than one RLE pattern is here, and only the first is read";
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
    if (next == '!' || reader_at_end(reader))
        return read_end(rle);
    if (next != '$')
        return read_run(rle);
    rle->x = 0;
    TRY(advance(rle, &rle->y, reader->text.place));
    text_take(&reader->text);
    return MOORE_OK;
}

/* A row mostly meets the same leaves as the row above, in the order in which they were added, so
 * the last entry and the next are tried before the hash table. */
static moore_status find_leaf(struct rle *rle, int64_t column, struct plane **cells) {
    const struct map *leaves = &rle->reader->builder.leaves;
    int64_t row = rle->y >> LEAF_LEVEL;
    for (size_t i = rle->leaf; i < MIN(rle->leaf + 2, leaves->count); i++)
        if (map_key_at(leaves, i)->a == column && map_key_at(leaves, i)->b == row) {
            *cells = map_value_at(leaves, rle->leaf = i);
            return MOORE_OK;
        }
    TRY(builder_leaf(&rle->reader->builder, column, row, cells));
    rle->leaf = (size_t)((uint8_t *)*cells - leaves->entries) / leaves->entry_size;
    return MOORE_OK;
}

/* Adds the live cells of `bits` to the current row, from `x`, a multiple of the leaves' side. */
static moore_status add_bits(struct rle *rle, int64_t x, uint64_t bits) {
    for (int64_t column = x >> LEAF_LEVEL; bits; bits >>= LEAF_SIDE, column++) {
        struct plane *cells = NULL;
        if ((uint16_t)bits == 0)
            continue;
        TRY(find_leaf(rle, column, &cells));
        cells->rows[rle->y % LEAF_SIDE] |= (uint16_t)bits;
        text_note_content(&rle->reader->text);
    }
    return MOORE_OK;
}

/* Nearly all of a large file is short two-state runs. This takes those that are at hand, gathering
 * them in a word without a branch on what each byte is, and leaves all else to read_piece. */
static moore_status read_short_runs(struct rle *rle) {
    enum { DIGIT = 1, DEAD = 2, LIVE = 4, WORD = 64, LARGEST_COUNT = 1 << 24 };
    static const uint8_t kinds[256] = {
        ['0'] = DIGIT, DIGIT, DIGIT, DIGIT,        DIGIT,        DIGIT,        DIGIT,
        DIGIT,         DIGIT, DIGIT, ['b'] = DEAD, ['.'] = DEAD, ['o'] = LIVE, ['A'] = LIVE};
    struct text *text = &rle->reader->text;
    const uint8_t *next = text->next, *end = text->end;
    uint64_t count = (uint64_t)rle->count, filled = (uint64_t)rle->x % LEAF_SIDE, bits = 0;
    int64_t left = rle->x - (int64_t)filled;
    for (; next < end && count < LARGEST_COUNT; next++) {
        uint64_t kind = kinds[*next], if_digit = -(kind & DIGIT), if_live = -(kind / LIVE);
        uint64_t length = (count + (count == 0)) & ~if_digit;
        if (!kind || (count | (*next ^ (unsigned)'0')) == 0)
            break;
        if (filled + length >= WORD) {
            TRY(add_bits(rle, left, bits));
            bits = 0;
            if (kind == DEAD) {
                filled += length;
                length = 0;
            }
            left += (int64_t)(filled - filled % LEAF_SIDE);
            filled %= LEAF_SIDE;
            if (filled + length >= WORD)
                break;
        }
        bits |= (((UINT64_C(1) << length) - 1) & if_live) << filled;
        filled += length;
        count = (count * 10 + *next - '0') & if_digit;
    }
    text_skip_ascii(text, (size_t)(next - text->next));
    rle->count = (int64_t)count;
    rle->x = left + (int64_t)filled;
    return add_bits(rle, left, bits);
}

moore_status rle_read(struct reader *reader, bool has_header) {
    struct rle rle = {.reader = reader};
    if (has_header)
        TRY(read_header(&rle));
    TRY(reader_skip_notes(reader));
    TRY(reader_start_cells(reader));
    while (!rle.has_ended) {
        if (rle.x < FORMAT_REACH / 2) /* so far from the limit that it need not check */
            TRY(read_short_runs(&rle));
        TRY(read_piece(&rle));
        TRY(reader_tick(reader));
    }
    return reader_place_cells(reader, rle.width, rle.height);
}
