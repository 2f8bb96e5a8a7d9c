/* Reading the files of Mirek Wojtowicz's MCell. Every line starts with a keyword, and the cells are
 * runs as in RLE, on the lines that start with #L. */
#include "base/arithmetic.h"
#include "base/unicode.h"
#include "format/reader.h"

#include <string.h>

struct mcell {
    struct reader *reader;
    char game[40], rule[LONGEST_RULE + 1];
    struct place rule_place;
    bool has_golly_rule, wraps;
    uint64_t width, height; /* of the board, or 0 */

    int64_t x, y;
    uint64_t count;                   /* read so far for the next item */
    unsigned prefix;                  /* likewise, its page of 24 states */
    int64_t left, top, right, bottom; /* of the cells, with the last two just outside */
};

/* The header */

/* "Vote for Life" lists the totals of a whole block that give a live cell. */
static void spell_vote(const char *totals, char *rule) {
    for (int own = 0; own < 2; own++) {
        rule = stpcpy(rule, own ? "/S" : "B");
        for (int count = '0'; count <= '8'; count++)
            if (strchr(totals, count + own))
                *rule++ = (char)count;
    }
    *rule = '\0';
}

/* Of the "Rules tables", two are rules that have a name. Zeros at the end mean nothing. */
static const char *name_of_table(const char *table) {
    static const char *const names[][2] = {
        {"WireWorld",
         "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3"},
        {"LifeHistory", "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"}};
    for (size_t i = 0; i < LENGTH(names); i++)
        if (starts_with(table, names[i][1]) && !*past(table + strlen(names[i][1]), ",0"))
            return names[i][0];
    return NULL;
}

static moore_status set_rule(struct mcell *file) {
    struct reader *reader = file->reader;
    char vote[sizeof "B012345678/S012345678"];
    const char *game = file->game, *rule = file->rule;
    if (file->has_golly_rule || reader->override || !*game || starts_with(game, "Life") ||
        starts_with(game, "Generations") || starts_with(game, "Larger than Life"))
        return reader_set_rule(reader, rule, file->rule_place);
    spell_vote(rule, vote);
    rule = starts_with(game, "Rules table")                          ? name_of_table(rule)
           : starts_with(game, "Vote") && !*past(rule, "0123456789") ? vote
                                                                     : NULL;
    if (!rule)
        return FAIL_AT(reader->error, file->rule_place,
                       "this rule of MCell's family '%s' is not supported; expected Life, "
                       "Generations, Vote for Life, or WireWorld",
                       game);
    return reader_set_rule(reader, rule, file->rule_place);
}

static moore_status read_board(struct mcell *file) {
    struct text *text = &file->reader->text;
    struct place place = text->place;
    file->width = text_take_number(text);
    if ((text_take(text) | 0x20) == 'x')
        file->height = text_take_number(text);
    if (MIN(file->width, file->height) == 0 || MAX(file->width, file->height) > SURFACE_MAX_SIDE)
        return FAIL_AT(file->reader->error, place,
                       "expected a board such as 300x200, with sides from 1 to %d",
                       SURFACE_MAX_SIDE);
    return reader_end_line(file->reader);
}

/* Passes the keyword and the blanks after it, if it comes next. */
static bool take_keyword(struct text *text, const char *keyword) {
    if (!text_starts_with(text, keyword))
        return false;
    text_skip_ascii(text, strlen(keyword));
    text_skip_blanks(text);
    return true;
}

/* A long rule goes on over several lines. Golly's own name for it wins. */
static moore_status read_rule(struct mcell *file, bool is_for_golly) {
    struct reader *reader = file->reader;
    struct place place = reader->text.place;
    TRY(reader_take_line(reader, SIZE_MAX));
    if (reader->has_started)
        return reader_set_rule(reader, reader->line, place);
    if (file->has_golly_rule)
        return MOORE_OK;
    size_t size = is_for_golly ? 0 : strlen(file->rule);
    snprintf(file->rule + size, sizeof file->rule - size, "%.*s", LONGEST_RULE, reader->line);
    file->rule_place = size ? file->rule_place : place;
    file->has_golly_rule = is_for_golly;
    return MOORE_OK;
}

static moore_status read_setting(struct mcell *file) {
    struct reader *reader = file->reader;
    struct text *text = &reader->text;
    if (text_starts_with(text, "#D") && !text_starts_with(text, "#DIV"))
        return reader_take_note(reader);
    if (take_keyword(text, "#BOARD"))
        return read_board(file);
    if (take_keyword(text, "#RULE"))
        return read_rule(file, false);
    if (take_keyword(text, "#GOLLY"))
        return read_rule(file, true);
    if (take_keyword(text, "#WRAP"))
        file->wraps = text_peek(text) != '0';
    else if (take_keyword(text, "#GAME"))
        snprintf(file->game, sizeof file->game, "%.39s", peek_line(text).text);
    else if (text_starts_with(text, "#DIV"))
        reader->pattern->warning =
            "MCell's diversities, which add cells during a run, are left out";
    text_skip_line(text);
    return MOORE_OK;
}

/* The cells */

static moore_status start_cells(struct mcell *file) {
    if (file->reader->has_started)
        return MOORE_OK;
    TRY(set_rule(file));
    return reader_start_cells(file->reader);
}

/* Under a rule of two states, the others are only colours of live cells. */
static moore_status paint(struct mcell *file, unsigned state, int64_t length, struct place place) {
    struct reader *reader = file->reader;
    if (reader->pattern->rule.states == 2 && !reader->dropped_marks)
        state = 1;
    TRY(reader_state(reader, &state, place));
    text_note_content(&reader->text);
    file->left = MIN(file->left, file->x);
    file->top = MIN(file->top, file->y);
    file->right = MAX(file->right, file->x + length);
    file->bottom = file->y + 1;
    TRY(builder_paint(&reader->builder, file->x, file->y, (uint64_t)length, state));
    return job_spend(&reader->job, (uint64_t)length);
}

static moore_status read_symbol(struct mcell *file) {
    enum { LONGEST_RUN = 1 << 27, FARTHEST = 1 << 30 };
    struct reader *reader = file->reader;
    int32_t symbol = text_peek(&reader->text);
    struct place place = reader->text.place;
    int64_t length = (int64_t)MAX(file->count, 1u);
    bool is_state = symbol >= 'A' && symbol <= 'X';
    if (!is_state && (file->prefix || !is_among(symbol, "0123456789abcdefghij.$")))
        return reader_unexpected(reader, "a count, '.', '$' or a state from 'A' to 'jO'");
    if (length > LONGEST_RUN || MAX(file->x, file->y) > FARTHEST)
        return FAIL_AT(reader->error, place,
                       "the pattern is too large; MCell's limits are 2^27 a run and 2^30 a side");
    text_take(&reader->text);
    if (is_digit(symbol)) {
        file->count = 10 * file->count + (uint64_t)(symbol - '0');
        return MOORE_OK;
    }
    if (symbol >= 'a') {
        file->prefix = (unsigned)(symbol - 'a') + 1;
        return MOORE_OK;
    }
    if (is_state)
        TRY(paint(file, 24 * file->prefix + (unsigned)(symbol - 'A') + 1, length, place));
    file->x = symbol == '$' ? 0 : file->x + length;
    file->y += symbol == '$' ? length : 0;
    file->count = file->prefix = 0;
    return MOORE_OK;
}

static moore_status read_cells(struct mcell *file) {
    TRY(start_cells(file));
    while (!text_ends_line(text_skip_blanks(&file->reader->text)) &&
           !at_end_of_block(&file->reader->text)) {
        TRY(read_symbol(file));
        TRY(reader_tick(file->reader));
    }
    return MOORE_OK;
}

/* Where the cells' 0 goes, so that they lie in the middle of a side, as in MCell. */
static int64_t centred(int64_t start, int64_t end, int64_t side) {
    return start < end ? -(side / 2) + (side + 1 - (end - start)) / 2 - start : 0;
}

/* The board stays unless the caller's rule names another grid. */
static moore_status place_cells(struct mcell *file) {
    struct reader *reader = file->reader;
    struct surface *surface = &reader->pattern->rule.surface;
    struct edge_pair edges = {.joined = file->wraps};
    if (file->width && !strchr(reader->override ? reader->override : file->rule, ':'))
        *surface =
            (struct surface){(int64_t)file->width, (int64_t)file->height, edges, edges, false};
    reader->has_position = true;
    big_set(&reader->x, surface->width ? centred(file->left, file->right, surface->width) : 0);
    big_set(&reader->y, surface->height ? centred(file->top, file->bottom, surface->height) : 0);
    return reader_place_cells(reader, 0, 0);
}

moore_status mcell_read(struct reader *reader) {
    struct text *text = &reader->text;
    struct mcell file = {reader, .rule_place = text->place, .left = INT64_MAX, .top = INT64_MAX};
    text_skip_line(text);
    while (text_skip_blank_lines(text) == '#' && !reader_at_end(reader)) {
        TRY(take_keyword(text, "#L") ? read_cells(&file) : read_setting(&file));
        TRY(reader_tick(reader));
    }
    if (!reader_at_end(reader) &&
        !*past(peek_line(text).text, "0123456789.$ABCDEFGHIJKLMNOPQRSTUVWX"))
        return reader_unexpected(reader, "'#L' before the cells");
    if (file.count || file.prefix)
        return reader_unexpected(reader, "a state at the end of the cells");
    TRY(start_cells(&file));
    return place_cells(&file);
}
