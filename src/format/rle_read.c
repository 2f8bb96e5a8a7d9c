/* Reading RLE. */
#include "base/arithmetic.h"
#include "base/decimal.h"
#include "base/unicode.h"
#include "format/reader.h"

#include <inttypes.h>
#include <string.h>

struct rle {
    struct reader *reader;
    uint64_t width, height; /* as the header has them */
    uint64_t first_line;    /* of the cells */
    int64_t x, y;
    int64_t count; /* read so far for the next item; 0 if none */
    bool has_ended;
    bool has_small_b;          /* at its start, so capitals hardly stand for states */
    struct place other_letter; /* the first that was taken for a live cell, if any */
};

/* The header */

/* Passes "KEY =" and the blanks after it. */
static void skip_key(struct text *text) {
    while (text_take(text) != '=')
        continue;
    text_skip_blanks(text);
}

/* Some programs write a negative size for one that they do not know. */
static moore_status read_size(struct reader *reader, char key, uint64_t *size) {
    struct text *text = &reader->text;
    text_skip_blank_lines(text); /* mail may have wrapped the header */
    struct line_start line = peek_line(text);
    if ((*line.text | 0x20) != key || *past(line.text + 1, " ") != '=')
        return reader_unexpected(reader, "a header such as 'x = 3, y = 3, rule = B3/S23'");
    skip_key(text);
    bool is_negative = text_peek(text) == '-';
    if (is_negative)
        text_take(text);
    if (!is_digit(text_peek(text)))
        return reader_unexpected(reader, "a size, as in 'x = 3, y = 3'");
    *size = text_take_number(text) * !is_negative;
    return MOORE_OK;
}

/* A value takes the rest of the line, unless another key follows, or a paste has joined the cells
 * to it. */
static size_t value_size(const char *line) {
    enum { LONG_WORD = 20 };
    for (const char *end = line; *(end += strcspn(end, ", ")); end++) {
        const char *next = past(end, ", ");
        size_t word = strcspn(next, " ");
        bool has_cells = strcspn(next, "$!") < word || (line_kind_of(next) == LINE_RLE &&
                                                        (word >= LONG_WORD || strpbrk(next, "$!")));
        if (!*next || rle_key_size(next) || (next[-1] == ' ' && has_cells))
            return (size_t)(end - line);
    }
    return SIZE_MAX;
}

/* Keys other than the rule's are ignored, unless one seems to be that key mistyped. */
static moore_status read_key(struct reader *reader, const char *line) {
    struct text *text = &reader->text;
    struct place key = text->place;
    skip_key(text);
    struct place value = text->place;
    TRY(reader_take_line(reader, value_size(peek_line(text).text)));
    if (starts_with(line, "rule"))
        return reader_set_rule(reader, reader->line, value);
    struct rule rule;
    if (line_kind_of(line) == LINE_RLE_HEADER || rule_parse(reader->line, &rule, NULL) == MOORE_OK)
        return FAIL_AT(reader->error, key, "unexpected key '%.*s'; expected 'rule =' or the cells",
                       (int)strcspn(line, " ="), line);
    return MOORE_OK;
}

static moore_status read_header(struct rle *rle) {
    struct reader *reader = rle->reader;
    struct text *text = &reader->text;
    for (unsigned keys = 0;; keys++) {
        text_skip_blank_lines(text);
        struct line_start line = peek_line(text);
        if (keys < 2)
            TRY(read_size(reader, keys ? 'y' : 'x', keys ? &rle->height : &rle->width));
        else if (rle_key_size(line.text))
            TRY(read_key(reader, line.text));
        else if (line.text[strcspn(line.text, "=!#")] == '=')
            return reader_unexpected(reader, "'rule =' or the cells");
        else
            return MOORE_OK;
        if (text_skip_blanks(text) == ',')
            text_take(text);
        TRY(reader_tick(reader));
    }
}

/* The cells */

static moore_status read_digit(struct rle *rle) {
    struct reader *reader = rle->reader;
    uint64_t count = (uint64_t)rle->count;
    if (!decimal_append(&count, text_peek(&reader->text)) || count > FORMAT_REACH)
        return FAIL_AT(reader->error, reader->text.place,
                       "the run count is too large; the limit is 2^61");
    rle->count = (int64_t)count;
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

/* In two-state RLE any other letter is a live cell too. It could also be text that follows a
 * missing '!', so it must lie within the header's size. */
static bool is_other_live_letter(const struct rle *rle, int32_t symbol) {
    const struct reader *reader = rle->reader;
    if (reader->pattern->rule.states > 2 || reader->dropped_marks || symbol >= 0x80 ||
        !unicode_is_letter(symbol) || symbol == 'B' ||
        (is_capital_state(symbol) && !rle->has_small_b))
        return false;
    return (uint64_t)(rle->x + MAX(rle->count, 1)) <= rle->width && (uint64_t)rle->y < rle->height;
}

static moore_status read_run(struct rle *rle) {
    struct reader *reader = rle->reader;
    struct place place = reader->text.place;
    int32_t symbol = text_peek(&reader->text);
    bool is_prefix = symbol >= 'p' && symbol <= 'y';
    bool is_usual = is_prefix || is_among(symbol, "b.oAz");
    bool is_other = !is_usual && is_other_live_letter(rle, symbol);
    if (!is_usual && !is_other && !is_capital_state(symbol))
        return reader_unexpected(reader, "a count, 'b', 'o', '$' or '!' in RLE");
    if (is_other && !rle->other_letter.line)
        rle->other_letter = place;
    text_take(&reader->text);
    unsigned state = symbol != 'b' && symbol != '.';
    if (is_capital_state(symbol) && !is_other)
        state = (unsigned)(symbol - 'A') + 1;
    else if (is_prefix && is_capital_state(text_skip_blank_lines(&reader->text)))
        state = (unsigned)(24 * (symbol - 'o') + text_take(&reader->text) - 'A') + 1;
    moore_status status = reader_state(reader, &state, place);
    if (status != MOORE_OK && (symbol == 'B' || symbol == 'O') && !reader->pattern->rule.function)
        return FAIL_AT(reader->error, place,
                       "a capital '%c' means state %u, which the rule %s lacks; expected a small "
                       "'b' for a dead cell and 'o' for a live one, or a rule with more states",
                       (char)symbol, state, rule_name(&reader->pattern->rule).text);
    TRY(status);
    int64_t x = rle->x;
    TRY(advance(rle, &rle->x, place));
    return state ? paint_run(rle, x, state, place) : MOORE_OK;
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
    uint64_t last_line = reader->text.place.line - (reader->text.place.column == 1);
    if (!is_closed && rle->y == 0 && rle->height == 0 && last_line > rle->first_line)
        reader->pattern->warning =
            "these lines were read as one row of RLE, since they have no "
            "'$'; a picture needs '.' for a dead cell and 'X' for a live one";
    if (!is_closed && rle->other_letter.line)
        return FAIL_AT(
            reader->error, rle->other_letter,
            "this letter may be a live cell, or text after a missing '!'; expected '!' at "
            "the end of the RLE");
    if (!is_closed && rle->count)
        return reader_unexpected(reader, "'b', 'o' or '$' after a count");
    if (is_closed)
        text_take(&reader->text);
    return MOORE_OK;
}

/* Reads whatever comes next, however it is spelt. */
static moore_status read_piece(struct rle *rle) {
    struct reader *reader = rle->reader;
    int32_t next = text_skip_blank_lines(&reader->text);
    if (is_digit(next))
        return read_digit(rle);
    if (next == '>' && reader->text.place.column == 1) { /* quoted in a mail */
        text_take(&reader->text);
        return MOORE_OK;
    }
    if (next == '#')
        return reader_take_note(reader);
    if (next == '!' ||
        (next != '$' && (next != 'x' || reader->text.place.column == 1) && reader_at_end(reader)))
        return read_end(rle);
    if (next != '$')
        return read_run(rle);
    rle->x = 0;
    TRY(advance(rle, &rle->y, reader->text.place));
    text_take(&reader->text);
    return MOORE_OK;
}

static moore_status add_bits(struct rle *rle, int64_t x, uint64_t bits) {
    if (bits)
        text_note_content(&rle->reader->text);
    return builder_add_bits(&rle->reader->builder, x, rle->y, bits);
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
    rle.first_line = reader->text.place.line;
    rle.has_small_b = strchr(peek_line(&reader->text).text, 'b');
    while (!rle.has_ended) {
        if (rle.x < FORMAT_REACH / 2) /* so far from the limit that it need not check */
            TRY(read_short_runs(&rle));
        TRY(read_piece(&rle));
        TRY(reader_tick(reader));
    }
    return reader_place_cells(reader, rle.width, rle.height);
}
