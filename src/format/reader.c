#include "format/reader.h"

#include "base/unicode.h"

#include <string.h>
#include <strings.h>

struct glimpse reader_glimpse(struct reader *reader) {
    struct glimpse glimpse = {""};
    size_t held = text_window(&reader->text, UTF8_MAX * sizeof glimpse.text), size = 0;
    for (size_t at = 0; at < held && size < sizeof glimpse.text - 1;) {
        int32_t character = 0;
        at += text_decode(reader->text.next + at, held - at, &character);
        if (character == '\n')
            break;
        if (unicode_is_blank(character))
            character = ' ';
        if (character >= 0x80 && looks_like_x(character))
            character = 'X';
        glimpse.text[size++] = (char)(character >= ' ' && character < 0x7F ? character : '?');
    }
    while (size > 0 && glimpse.text[size - 1] == ' ')
        glimpse.text[--size] = '\0';
    return glimpse;
}

moore_status reader_take_line(struct reader *reader) {
    size_t size = 0, kept = 0;
    for (int32_t character; !text_ends_line(character = text_take(&reader->text));) {
        if (size >= LONGEST_LINE)
            return FAIL_AT(reader->error, reader->text.place,
                           "the line is too long; the limit is %d bytes, except for cells",
                           LONGEST_LINE);
        if (unicode_is_blank(character))
            character = ' ';
        else if (unicode_is_control(character))
            character = '?';
        size += utf8_encode(character, (uint8_t *)reader->line + size);
        kept = character == ' ' ? kept : size;
    }
    reader->line[kept] = '\0';
    return MOORE_OK;
}

bool reader_at_end(struct reader *reader) {
    static const char *const fences[] = {"```", "~~~", "[/code]", NULL};
    int32_t next = text_peek(&reader->text);
    if (next != '`' && next != '~' && next != '[')
        return next == TEXT_END;
    size_t held = text_window(&reader->text, strlen("[/code]"));
    for (const char *const *fence = fences; *fence; fence++)
        if (held >= strlen(*fence) &&
            strncasecmp((const char *)reader->text.next, *fence, strlen(*fence)) == 0)
            return true;
    return false;
}

moore_status reader_skip_notes(struct reader *reader) {
    while (text_skip_blank_lines(&reader->text) == '#') {
        TRY(reader_take_note(reader));
        TRY(reader_tick(reader));
    }
    return MOORE_OK;
}

moore_status reader_unexpected(struct reader *reader, const char *expected) {
    int32_t character = text_peek(&reader->text);
    if (text_ends_line(character))
        return FAIL_AT(reader->error, reader->text.place, "the %s ends too soon; expected %s",
                       character == TEXT_END ? "input" : "line", expected);
    return FAIL_AT(reader->error, reader->text.place, "unexpected %s; expected %s",
                   unicode_name(character).text, expected);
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

/* The caller's rule is in the pattern already. The text's own may still say how to read its states
 * and where its cells lie. */
static moore_status settle_rule(struct reader *reader) {
    struct rule own;
    moore_error fault;
    if (rule_parse(reader->rule ? reader->rule : "Life", &own, &fault) != MOORE_OK &&
        !reader->override)
        return FAIL_AT(reader->error, reader->rule_place, "%s", fault.message);
    if (!reader->override)
        reader->pattern->rule = own;
    const struct surface *surface = &reader->pattern->rule.surface;
    reader->grid = surface_is_infinite_plane(surface) ? own.surface : *surface;
    reader->is_history =
        (reader->rule && rule_names_history(reader->rule)) ||
        (reader->override && rule_names_history(reader->override) && own.states == 2);
    return MOORE_OK;
}

moore_status reader_start_cells(struct reader *reader) {
    if (reader->has_started)
        return MOORE_OK;
    reader->has_started = true;
    TRY(settle_rule(reader));
    struct tree *tree = &reader->pattern->tree;
    unsigned planes = planes_for_states(reader->pattern->rule.states);
    builder_init(&reader->builder, planes, &reader->job.budget, reader->error);
    if (planes != tree->planes) {
        tree_release(tree);
        TRY(tree_init_for(tree, reader->pattern->rule.states, reader->error));
    }
    return tree_set_budget(tree, &reader->job.budget, reader->error);
}

moore_status reader_state(struct reader *reader, unsigned *state, struct place place) {
    enum { HISTORY_BOUNDARY = 6 };
    const struct rule *rule = &reader->pattern->rule;
    unsigned last = reader->is_history ? HISTORY_BOUNDARY : rule->states - 1;
    if (*state > last)
        return FAIL_AT(reader->error, place,
                       "a cell is in state %u; expected states 0 to %u, for the rule %s", *state,
                       last, reader->is_history ? "LifeHistory" : rule_name(rule).text);
    if (reader->is_history && *state == HISTORY_BOUNDARY)
        reader->pattern->warning =
            "LifeHistory's boundary cells (state 6, F) are read as dead; in Golly they kill the "
            "live cells next to them, so the pattern may evolve differently there";
    *state %= reader->is_history ? 2 : rule->states;
    return MOORE_OK;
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
    return pattern_set_cells(reader->pattern, &reader->builder, &reader->x, &reader->y);
}
