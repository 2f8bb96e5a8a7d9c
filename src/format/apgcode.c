#include "format/apgcode.h"

#include "base/arithmetic.h"
#include "base/unicode.h"
#include "format/reader.h"

#include <stdlib.h>
#include <string.h>

enum { STRIP_HEIGHT = 5, SHORTEST_Y_GAP = 4, LONGEST_GAP = 39 };

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

/* Reading */

/* Returns -1 for a character that is not one of the digits. */
static int value_of(int32_t character) {
    if (character >= 'a' && character <= 'z')
        return character - 'a' + 10;
    return is_digit(character) ? character - '0' : -1;
}

static moore_status read_body(struct reader *reader, int64_t *width, int64_t *height) {
    struct text *text = &reader->text;
    for (int64_t x = 0, top = 0; value_of(text_peek(text)) >= 0;) {
        int32_t symbol = text_take(text);
        if (symbol == 'z') {
            x = 0;
            top += STRIP_HEIGHT;
        } else if (symbol == 'y') {
            if (value_of(text_peek(text)) < 0)
                return reader_unexpected(reader, "a length, 0-9 or a-z, after the apgcode's 'y'");
            x += SHORTEST_Y_GAP + value_of(text_take(text));
        } else if (symbol == 'w' || symbol == 'x') {
            x += symbol - 'w' + 2;
        } else {
            for (unsigned column = (unsigned)value_of(symbol); column; column &= column - 1) {
                int64_t y = top + __builtin_ctz(column);
                TRY(builder_paint(&reader->builder, x, y, 1, 1));
                *width = MAX(*width, x + 1);
                *height = MAX(*height, y + 1);
            }
            x++;
        }
        TRY(reader_tick(reader));
    }
    return MOORE_OK;
}

static moore_status read_code(struct reader *reader, bool is_in_link) {
    struct text *text = &reader->text;
    if (text_peek(text) != 'x')
        return FAIL_AT(reader->error, text->place,
                       "this apgcode is only a label, and holds no cells; expected one that starts "
                       "with xs, xp or xq");
    while (!text_ends_line(text_peek(text)) && text_take(text) != '_')
        continue;
    if (value_of(text_peek(text)) < 0)
        return reader_unexpected(reader, "0-9 or a-z in an apgcode");
    int64_t width = 0, height = 0;
    TRY(reader_start_cells(reader));
    TRY(read_body(reader, &width, &height));
    if (is_in_link)
        return reader_place_cells(reader, (uint64_t)width, (uint64_t)height);
    if (!text_ends_line(text_skip_blanks(text)) && !reader_at_end(reader))
        return reader_unexpected(reader, "one apgcode, of 0-9 and a-z, and nothing after it");
    text_skip_blank_lines(text);
    enum line_kind next = line_kind_of(peek_line(text).text);
    if (next == LINE_APGCODE || next == LINE_CATAGOLUE)
        return reader_unexpected(reader, "one apgcode, and no second pattern");
    if (next != LINE_FENCE && !strchr(peek_line(text).text, ' ') && !reader_at_end(reader))
        return reader_unexpected(reader, "one apgcode, on one line");
    return reader_place_cells(reader, (uint64_t)width, (uint64_t)height);
}

moore_status apgcode_read(struct reader *reader) {
    return read_code(reader, false);
}

/* The link ends in /object/CODE/RULE or /object?apgcode=CODE&rule=RULE, where the rule is spelt as
 * in b3s23. */
moore_status catagolue_link_read(struct reader *reader) {
    struct text *text = &reader->text;
    while (!text_starts_with(text, "/object") && !text_ends_line(text_peek(text)))
        text_take(text);
    const char *lead = text_starts_with(text, "/object/") ? "/object/" : "/object?apgcode=";
    for (size_t left = strlen(lead); left > 0; left--)
        text_take(text);
    struct text ahead = text_preview(text, TEXT_WINDOW_MAX);
    while (is_among(text_peek(&ahead), digits) || text_peek(&ahead) == '_')
        text_take(&ahead);
    if (ahead.is_cut && text_peek(&ahead) == TEXT_END)
        return FAIL_AT(reader->error, text->place,
                       "the link is too long; expected its apgcode alone");
    struct line_start rest = peek_line(&ahead);
    if (*rest.text == '/' || *rest.text == '&') {
        char *rule = rest.text + (starts_with(rest.text, "&rule=") ? strlen("&rule=") : 1);
        rule[strcspn(rule, "/?&# [`>).,")] = '\0';
        TRY(reader_set_rule(reader, rule, ahead.place));
    }
    while (text_skip_line(&ahead) != TEXT_END)
        if (line_kind_of(peek_line(&ahead).text) == LINE_CATAGOLUE)
            reader->pattern->warning = "more than one link is here, and only the first is read";
    return read_code(reader, true);
}

/* Writing */

static int compare_in_strips(const void *first, const void *second) {
    const struct apgcode_cell *a = first, *b = second;
    int64_t a_strip = a->y / STRIP_HEIGHT, b_strip = b->y / STRIP_HEIGHT;
    return a_strip != b_strip ? (a_strip > b_strip) - (a_strip < b_strip)
                              : (a->x > b->x) - (a->x < b->x);
}

static struct apgcode_cell turn(struct apgcode_cell cell, unsigned way) {
    int64_t x = way & 1 ? -cell.x : cell.x, y = way & 2 ? -cell.y : cell.y;
    return way & 4 ? (struct apgcode_cell){y, x} : (struct apgcode_cell){x, y};
}

unsigned apgcode_ways(const struct rule *rule) {
    unsigned ways = APGCODE_ALL_WAYS;
    for (unsigned way = 1; way < 8; way++)
        for (unsigned block = 0; block < BLOCK_COUNT; block++) {
            unsigned turned = 0;
            for (int bit = 0; bit < 9; bit++) {
                struct apgcode_cell cell =
                    turn((struct apgcode_cell){bit % 3 - 1, bit / 3 - 1}, way);
                turned |= (block >> bit & 1) << (3 * cell.y + cell.x + 4);
            }
            if (rule->next[turned] != rule->next[block])
                ways &= ~(1u << way);
        }
    return ways;
}

/* Turns the cells one of 8 ways, puts their corner at 0,0, and sorts them as the code has them. */
static void orient(const struct apgcode_cell *cells, size_t count, unsigned way,
                   struct apgcode_cell *turned) {
    struct apgcode_cell corner = {INT64_MAX, INT64_MAX};
    for (size_t i = 0; i < count; i++) {
        turned[i] = turn(cells[i], way);
        corner = (struct apgcode_cell){MIN(corner.x, turned[i].x), MIN(corner.y, turned[i].y)};
    }
    for (size_t i = 0; i < count; i++)
        turned[i] = (struct apgcode_cell){turned[i].x - corner.x, turned[i].y - corner.y};
    qsort(turned, count, sizeof *turned, compare_in_strips);
}

struct code {
    char *text; /* NULL to count the characters only */
    size_t size;
};

static void put(struct code *code, char character) {
    if (code->text)
        code->text[code->size] = character;
    code->size++;
}

static void put_gap(struct code *code, int64_t gap) {
    for (; gap >= SHORTEST_Y_GAP && code->size <= APGCODE_LONGEST; gap -= MIN(gap, LONGEST_GAP)) {
        put(code, 'y');
        put(code, digits[MIN(gap, LONGEST_GAP) - SHORTEST_Y_GAP]);
    }
    if (gap > 0 && gap < SHORTEST_Y_GAP)
        put(code, "0wx"[gap - 1]);
}

/* Gives up soon after APGCODE_LONGEST. */
static void encode(const struct apgcode_cell *cells, size_t count, struct code *code) {
    int64_t x = 0, strip = 0;
    for (size_t i = 0; i < count && code->size <= APGCODE_LONGEST;) {
        const struct apgcode_cell *first = &cells[i];
        for (; strip < first->y / STRIP_HEIGHT && code->size <= APGCODE_LONGEST; strip++, x = 0)
            put(code, 'z');
        put_gap(code, first->x - x);
        unsigned column = 0;
        for (; i < count && compare_in_strips(first, &cells[i]) == 0; i++)
            column |= 1u << cells[i].y % STRIP_HEIGHT;
        put(code, digits[column]);
        x = first->x + 1;
    }
    if (count == 0)
        put(code, '0');
}

static moore_status keep_if_better(const struct apgcode_cell *cells, size_t count, char **best,
                                   moore_error *error) {
    struct code code = {NULL, 0};
    encode(cells, count, &code);
    if (code.size > (*best ? strlen(*best) : APGCODE_LONGEST))
        return MOORE_OK;
    code = (struct code){calloc(code.size + 1, 1), 0};
    if (!code.text)
        return FAIL_MEMORY(error);
    encode(cells, count, &code);
    bool is_better = !*best || apgcode_compare(code.text, *best) < 0;
    free(is_better ? *best : code.text);
    if (is_better)
        *best = code.text;
    return MOORE_OK;
}

moore_status apgcode_body(const struct apgcode_cell *cells, size_t count, unsigned ways,
                          char **body, moore_error *error) {
    *body = NULL;
    struct apgcode_cell *turned = calloc(count + 1, sizeof *turned);
    moore_status status = turned ? MOORE_OK : FAIL_MEMORY(error);
    for (unsigned way = 0; way < 8 && status == MOORE_OK; way++) {
        if (!(ways >> way & 1))
            continue;
        orient(cells, count, way, turned);
        status = keep_if_better(turned, count, body, error);
    }
    free(turned);
    if (status == MOORE_OK && !*body)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the pattern is too large for an apgcode; the limit is %d characters",
                    APGCODE_LONGEST);
    if (status != MOORE_OK) {
        free(*body);
        *body = NULL;
    }
    return status;
}

int apgcode_compare(const char *a, const char *b) {
    size_t a_size = strlen(a), b_size = strlen(b);
    return a_size == b_size ? strcmp(a, b) : (a_size > b_size) - (a_size < b_size);
}
