#include "puzzle/inline_rle.h"

#include "base/buffer.h"
#include "base/unicode.h"
#include "format/detect.h"
#include "format/symbols.h"
#include "moore/edit.h"
#include "pattern/pattern.h"

#include <stdlib.h>
#include <string.h>

/* A few bytes of RLE can stand for far more cells than any picture holds. */
enum { MOST_CELLS = PICTURE_SIDE_MAX * PICTURE_SIDE_MAX, MOST_MEMORY = 1 << 26 };

moore_status inline_rle_read_corner(struct text *text, struct point *corner, moore_error *error) {
    struct line_start line = peek_line(text);
    char *middle = NULL, *end = NULL;
    *corner = (struct point){0, 0};
    long long x = strtoll(line.text, &middle, 10);
    if (middle == line.text || *past(middle, " ") != ',')
        return MOORE_OK;
    const char *second = past(middle, " ") + 1;
    long long y = strtoll(second, &end, 10);
    if (end == second || (*end && *end != ' ') || MIN(x, y) <= -PICTURE_SIDE_MAX ||
        MAX(x, y) >= PICTURE_SIDE_MAX)
        return FAIL_AT(error, text->place,
                       "this is not a place; expected two whole numbers below %d, such as 4,-2, "
                       "and a blank before any RLE",
                       PICTURE_SIDE_MAX);
    *corner = (struct point){(int32_t)x, (int32_t)y};
    while (text_take(text) != ',')
        continue;
    if (!is_digit(text_skip_blanks(text)))
        text_take(text);
    text_take_number(text);
    text_skip_blanks(text);
    return MOORE_OK;
}

bool inline_rle_follows(struct text *text) {
    struct line_start line = peek_line(text);
    enum line_kind kind = line_kind_of(line.text);
    return kind == LINE_RLE_HEADER || *line.text == '!' ||
           (kind == LINE_RLE && strpbrk(line.text, "o$!"));
}

static moore_status unite(struct points *cells, struct points more, moore_error *error) {
    struct point *at = realloc(cells->at, (cells->count + more.count + 1) * sizeof *at);
    if (!at)
        return FAIL_MEMORY(error);
    size_t count = cells->count;
    cells->at = at;
    for (size_t i = 0; i < more.count; i++)
        if (!points_hold(*cells, more.at[i]))
            at[count++] = more.at[i];
    cells->count = count;
    qsort(at, count, sizeof *at, point_compare);
    return MOORE_OK;
}

static moore_status fail_too_large(const struct inline_rle *rle, moore_error *error) {
    return FAIL_AT(error, rle->start, "this RLE is too large; expected at most %d cells each way",
                   PICTURE_SIDE_MAX);
}

/* `wide` and `cells` have room for the population. */
static moore_status add_cells(struct inline_rle *rle, const moore_pattern *pattern,
                              struct point corner, moore_point *wide, struct points cells,
                              moore_error *error) {
    TRY(moore_pattern_get_points(pattern, wide, NULL, cells.count, &cells.count, error));
    for (size_t i = 0; i < cells.count; i++) {
        if (MAX(llabs(wide[i].x), llabs(wide[i].y)) >= PICTURE_SIDE_MAX)
            return fail_too_large(rle, error);
        cells.at[i] = point_sum(corner, (struct point){(int32_t)wide[i].x, (int32_t)wide[i].y});
    }
    return unite(&rle->cells, cells, error);
}

static moore_status add_pattern(struct inline_rle *rle, const moore_pattern *pattern,
                                struct point corner, moore_error *error) {
    size_t count = 0;
    TRY(moore_pattern_get_points(pattern, NULL, NULL, 0, &count, error));
    if (count > MOST_CELLS)
        return fail_too_large(rle, error);
    moore_point *wide = calloc(count + 1, sizeof *wide);
    struct points cells = {calloc(count + 1, sizeof *cells.at), count};
    moore_status status =
        wide && cells.at ? add_cells(rle, pattern, corner, wide, cells, error) : FAIL_MEMORY(error);
    free(wide);
    free(cells.at);
    return status;
}

/* Copies the text up to the '!'. The reader of patterns could not be told where else to stop. */
static moore_status copy_text(struct text *text, struct buffer *copy, moore_error *error) {
    struct place start = text->place;
    for (int32_t character = 0; character != '!';) {
        uint8_t bytes[UTF8_MAX];
        character = text_take(text);
        if (character == TEXT_END)
            return FAIL_AT(error, start, "this RLE has no end; expected '!' after its cells");
        buffer_add(copy, bytes, utf8_encode(character, bytes));
    }
    if (!text_ends_line(text_skip_blanks(text)) && text_peek(text) != '#')
        return fail_unexpected(text, "the end of the line after the RLE's '!'", error);
    buffer_add(copy, "", 1);
    return buffer_status(copy, error);
}

static moore_status parse(struct inline_rle *rle, const char *copy, moore_pattern **pattern,
                          moore_error *error) {
    moore_span span = {copy, strlen(copy)};
    moore_limits limits = {.size = sizeof limits, .max_memory = MOST_MEMORY};
    moore_error cause;
    moore_status status =
        moore_pattern_read(moore_span_source(&span), NULL, &limits, pattern, &cause);
    if (status == MOORE_OUT_OF_MEMORY)
        return FAIL_MEMORY(error);
    if (status != MOORE_OK) {
        struct place place = rle->start;
        if (cause.line)
            place = (struct place){place.line + cause.line - 1,
                                   cause.column + (cause.line == 1 ? place.column - 1 : 0)};
        return FAIL_AT(error, place, "%s", cause.message);
    }
    if (!strstr(copy, "rule"))
        return MOORE_OK;
    if (rle->header.line)
        TRY(inline_rle_check_rule(rle, &(*pattern)->rule, error));
    rle->rule = rule_name(&(*pattern)->rule);
    rle->header = rle->start;
    return MOORE_OK;
}

moore_status inline_rle_read(struct inline_rle *rle, struct text *text, struct point corner,
                             moore_error *error) {
    struct buffer copy = {0};
    moore_pattern *pattern = NULL;
    rle->start = text->place;
    moore_status status = copy_text(text, &copy, error);
    if (status == MOORE_OK)
        status = parse(rle, copy.bytes, &pattern, error);
    if (status == MOORE_OK)
        status = add_pattern(rle, pattern, corner, error);
    moore_pattern_free(pattern);
    buffer_release(&copy);
    return status;
}

moore_status inline_rle_check_rule(const struct inline_rle *rle, const struct rule *rule,
                                   moore_error *error) {
    if (!rle->header.line || strcmp(rle->rule.text, rule_name(rule).text) == 0)
        return MOORE_OK;
    return FAIL_AT(error, rle->header,
                   "this RLE has the rule %.80s; expected %.80s, or one rule throughout that a "
                   "line 'rule:' names",
                   rle->rule.text, rule_name(rule).text);
}

moore_status inline_rle_add_to(const struct inline_rle *rle, struct points *cells,
                               moore_error *error) {
    return rle->cells.count ? unite(cells, rle->cells, error) : MOORE_OK;
}
