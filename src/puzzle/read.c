/* Puzzle files: comments, "key: value" lines, a picture, and perhaps a target. */
#include "base/arithmetic.h"
#include "base/buffer.h"
#include "base/unicode.h"
#include "puzzle/picture.h"
#include "puzzle/puzzle.h"
#include "puzzle/symmetry.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { KEY_SIZE = 64, VALUE_SIZE = 256 };

enum key { KEY_GOAL, KEY_SHIFT, KEY_RULE, KEY_GENERATION, KEY_SYMMETRY, KEY_TARGET, KEY_COUNT };
static const char *const key_names[KEY_COUNT] = {"goal",       "shift",    "rule",
                                                 "generation", "symmetry", "target"};
static const char *const goal_names[] = {"transport", "vanish", "match"};

struct reader {
    struct text text;
    moore_puzzle *puzzle;
    moore_error *error;
    struct place keys[KEY_COUNT]; /* where each was given */
    struct picture scene, target;
    char symmetry[VALUE_SIZE]; /* its name, which waits for the red box */
    struct place symmetry_place;
};

/* Returns `count` if the word is not among the names. */
static size_t find_name(const char *word, const char *const *names, size_t count) {
    size_t index = 0;
    while (index < count && strcasecmp(word, names[index]) != 0)
        index++;
    return index;
}

static bool ends_key(int32_t character) {
    return character == ':' || character == '=';
}

static bool starts_comment(int32_t character) {
    return character == '#';
}

/* Reads up to a character that `ends` accepts, or to the end of the line, and trims the result.
 * Returns false if it does not fit. */
static bool read_phrase(struct text *text, bool (*ends)(int32_t), char *phrase, size_t capacity) {
    size_t size = 0, kept = 0;
    for (int32_t next = text_skip_blanks(text); !text_ends_line(next) && !ends(next);
         next = text_peek(text)) {
        if (symbol_peek(text) == '-') /* a dash or a minus sign */
            next = '-';
        text_take(text);
        bool is_blank = unicode_is_blank(next);
        if (size + UTF8_MAX >= capacity) {
            if (is_blank)
                continue;
            return false;
        }
        size += utf8_encode(is_blank ? ' ' : next ? next : '?', (uint8_t *)phrase + size);
        kept = is_blank ? kept : size;
    }
    phrase[kept] = '\0';
    return true;
}

static moore_status read_goal(struct reader *reader, const char *value, struct place place) {
    size_t goal = find_name(value, goal_names, LENGTH(goal_names));
    if (goal == LENGTH(goal_names))
        return FAIL_AT(reader->error, place,
                       "unknown goal '%.60s'; expected transport, vanish or match", value);
    reader->puzzle->goal = (enum goal)goal;
    return MOORE_OK;
}

static moore_status read_shift(struct reader *reader, const char *value, struct place place) {
    const char *first = value + (*value == '(');
    char *middle = NULL, *end = NULL;
    long long dx = strtoll(first, &middle, 10);
    const char *second = middle + strspn(middle, " ");
    second += *second == ',' || *second == ';';
    long long dy = strtoll(second, &end, 10);
    if (middle == first || second == middle || end == second ||
        strcmp(end + strspn(end, " "), first == value ? "" : ")") != 0)
        return FAIL_AT(reader->error, place,
                       "'%.60s' is not a shift; expected two whole numbers, such as 4,-2", value);
    if (MIN(dx, dy) < -PUZZLE_REACH || MAX(dx, dy) > PUZZLE_REACH)
        return FAIL_AT(reader->error, place,
                       "the shift is too long; expected at most %d cells each way", PUZZLE_REACH);
    reader->puzzle->shift = (struct point){(int32_t)dx, (int32_t)dy};
    return MOORE_OK;
}

static moore_status read_rule(struct reader *reader, const char *value, struct place place) {
    struct rule *rule = &reader->puzzle->rule;
    moore_error cause;
    if (!*value)
        return FAIL_AT(reader->error, place, "the rule is missing; expected one such as B3/S23");
    if (rule_parse(value, rule, &cause) != MOORE_OK)
        return FAIL_AT(reader->error, place, "%s", cause.message);
    if (rule->states > 2)
        return FAIL_AT(reader->error, place, "this rule has %u states; expected a rule with two",
                       rule->states);
    if (rule_background(rule) != BACKGROUND_DEAD)
        return FAIL_AT(reader->error, place,
                       "this rule has B0, which fills the empty plane; expected a rule without it");
    if (!surface_is_infinite_plane(&rule->surface))
        return FAIL_AT(reader->error, place,
                       "this rule has a bounded grid; expected one on the infinite plane");
    return MOORE_OK;
}

static moore_status read_generation(struct reader *reader, const char *value, struct place place) {
    moore_span text = {value, strlen(value)};
    uint64_t *generation = &reader->puzzle->generation;
    if (!span_take_number(&text, "", generation) || text.size || *generation == 0 ||
        *generation > PUZZLE_GENERATION_MAX)
        return FAIL_AT(reader->error, place,
                       "'%.60s' is not a generation; expected a whole number from 1 to %d", value,
                       PUZZLE_GENERATION_MAX);
    return MOORE_OK;
}

static moore_status read_setting(struct reader *reader) {
    struct text *text = &reader->text;
    struct place start = text->place;
    char name[KEY_SIZE], value[VALUE_SIZE];
    if (!read_phrase(text, ends_key, name, sizeof name))
        return FAIL_AT(reader->error, start, "this key is too long; expected one word");
    size_t key = find_name(name, key_names, KEY_COUNT);
    if (!ends_key(text_peek(text)))
        return FAIL_AT(reader->error, start,
                       "'%.*s' has no colon after it; expected a line such as 'goal: vanish'",
                       (int)strcspn(name, " "), name);
    if (key == KEY_COUNT)
        return FAIL_AT(reader->error, start,
                       "unknown key '%s'; expected goal, shift, rule, generation, symmetry or "
                       "target, or '#' before a comment",
                       name);
    if (reader->keys[key].line)
        return FAIL_AT(reader->error, start,
                       "'%s' was already given on line %" PRIu64 "; expected it once",
                       key_names[key], reader->keys[key].line);
    reader->keys[key] = start;
    text_take(text);
    text_skip_blanks(text);
    struct place place = text->place;
    if (!read_phrase(text, starts_comment, value, sizeof value))
        return FAIL_AT(reader->error, place, "this value is too long; expected at most %d bytes",
                       VALUE_SIZE - UTF8_MAX);
    if (key == KEY_GOAL)
        return read_goal(reader, value, place);
    if (key == KEY_SHIFT)
        return read_shift(reader, value, place);
    if (key == KEY_RULE)
        return read_rule(reader, value, place);
    if (key == KEY_GENERATION)
        return read_generation(reader, value, place);
    if (key == KEY_SYMMETRY) {
        memcpy(reader->symmetry, value, sizeof value);
        reader->symmetry_place = place;
        return MOORE_OK;
    }
    if (*value)
        return FAIL_AT(reader->error, place,
                       "found text after 'target:'; expected its picture on the next lines");
    return MOORE_OK;
}

/* Whether the line ahead has a colon before any comment, or starts with a key's name. */
static bool is_setting(struct text *text) {
    struct line_start line = peek_line(text);
    for (size_t key = 0; key < KEY_COUNT; key++)
        if (starts_with(line.text, key_names[key]))
            return true;
    size_t end = strcspn(line.text, ":=#");
    return end < KEY_SIZE && ends_key(line.text[end]);
}

static moore_status read_lines(struct reader *reader) {
    struct text *text = &reader->text;
    for (int32_t first; (first = text_skip_blanks(text)) != TEXT_END; text_skip_line(text)) {
        struct picture *picture = reader->keys[KEY_TARGET].line ? &reader->target : &reader->scene;
        if (starts_comment(first))
            TRY(picture_check_comment(picture, text, reader->error));
        if (starts_comment(first) || first == '`') /* the fence of a pasted block */
            continue;
        if (first != '\n' && !is_setting(text)) {
            TRY(picture_read_row(picture, text, reader->error));
            continue;
        }
        if (picture->height && !picture->interruption.line)
            picture->interruption = text->place;
        if (first != '\n')
            TRY(read_setting(reader));
    }
    return MOORE_OK;
}

/* Takes the shift from the blue cells, which must be the red ones moved. */
static moore_status find_shift(struct reader *reader) {
    const struct picture *scene = &reader->scene;
    struct points red = scene->cells[CELL_RED], blue = scene->cells[CELL_BLUE];
    struct point shift = {blue.at[0].x - red.at[0].x, blue.at[0].y - red.at[0].y};
    for (size_t i = 0; i < MAX(red.count, blue.count); i++) {
        int order = i == red.count ? 1 : -1; /* which of the two comes first with no partner */
        if (i < red.count && i < blue.count) {
            struct point moved = {red.at[i].x + shift.x, red.at[i].y + shift.y};
            order = point_compare(&moved, &blue.at[i]);
        }
        if (order)
            return FAIL_AT(reader->error, picture_place(scene, order < 0 ? red.at[i] : blue.at[i]),
                           "red and blue have different shapes: this %s cell has no partner (%zu "
                           "red, %zu blue); expected the red shape again in blue",
                           order < 0 ? "red" : "blue", red.count, blue.count);
    }
    reader->puzzle->shift = shift;
    return MOORE_OK;
}

static moore_status check_destination(struct reader *reader) {
    enum goal goal = reader->puzzle->goal;
    struct place blue = reader->scene.firsts[CELL_BLUE], shift = reader->keys[KEY_SHIFT];
    if (goal != GOAL_TRANSPORT && (blue.line || shift.line))
        return FAIL_AT(reader->error, blue.line ? blue : shift,
                       "the goal '%s' has no use for %s; expected none, or 'goal: transport'",
                       goal_names[goal], blue.line ? "blue cells" : "a shift");
    if (blue.line && shift.line)
        return FAIL_AT(reader->error, shift,
                       "there is a shift, and blue cells too on line %" PRIu64
                       "; expected one or the other",
                       blue.line);
    if (goal == GOAL_TRANSPORT && !blue.line && !shift.line)
        return FAIL_AT(reader->error, reader->scene.start,
                       "the answer has no destination; expected blue cells ('b'), a line 'shift: "
                       "DX,DY', or another goal");
    return blue.line ? find_shift(reader) : MOORE_OK;
}

/* The pictures share their origin, so blanks before the target may have been meant as dead cells,
 * unless some row shows that dots are used for that. */
static moore_status check_indent(const struct reader *reader) {
    const struct picture *target = &reader->target;
    int32_t marked_starts = 0;
    for (int kind = 0; kind < CELL_KINDS; kind++)
        for (size_t i = 0; i < target->cells[kind].count; i++)
            marked_starts += target->cells[kind].at[i].x == 0;
    if (target->height && marked_starts == target->height &&
        target->start.column != reader->scene.start.column)
        return FAIL_AT(
            reader->error, target->start,
            "the target is not indented like the first picture; expected '.' for a dead cell");
    return MOORE_OK;
}

static moore_status find_symmetry(struct reader *reader) {
    moore_error cause;
    if (reader->symmetry_place.line &&
        box_symmetry_find(reader->symmetry, points_bounds(reader->scene.cells[CELL_RED]),
                          &reader->puzzle->symmetry, &cause) != MOORE_OK)
        return FAIL_AT(reader->error, reader->symmetry_place, "%s", cause.message);
    return MOORE_OK;
}

static moore_status check_whole(struct reader *reader) {
    struct place target = reader->keys[KEY_TARGET];
    bool is_match = reader->puzzle->goal == GOAL_MATCH;
    if (reader->scene.height == 0)
        return FAIL_AT(reader->error, target.line ? target : reader->text.place,
                       "the picture is missing; expected rows of 'r', 'b', 'X' and '.'");
    if (reader->scene.cells[CELL_RED].count == 0)
        return FAIL_AT(
            reader->error, reader->scene.start,
            "the picture has no red cells; expected a puzzle, with 'r' where an answer may go");
    if (target.line && !is_match)
        return FAIL_AT(reader->error, target,
                       "the goal '%s' has no use for a target; expected 'goal: match'",
                       goal_names[reader->puzzle->goal]);
    if (is_match && reader->target.height == 0)
        return FAIL_AT(reader->error, target.line ? target : reader->keys[KEY_GOAL],
                       "the target is missing; expected a line 'target:' and a second picture");
    TRY(check_indent(reader));
    TRY(find_symmetry(reader));
    return check_destination(reader);
}

static struct points take_cells(struct picture *picture, enum cell_kind kind) {
    struct points cells = picture->cells[kind];
    picture->cells[kind] = (struct points){0};
    return cells;
}

static moore_status read_puzzle(struct reader *reader) {
    moore_puzzle *puzzle = reader->puzzle;
    rule_life(&puzzle->rule);
    TRY(read_lines(reader));
    TRY(check_whole(reader));
    puzzle->red = take_cells(&reader->scene, CELL_RED);
    puzzle->alive = take_cells(&reader->scene, CELL_ALIVE);
    puzzle->target = take_cells(&reader->target, CELL_ALIVE);
    puzzle->either = take_cells(&reader->target, CELL_EITHER);
    return MOORE_OK;
}

moore_status moore_puzzle_read(moore_source source, moore_puzzle **puzzle, moore_error *error) {
    *puzzle = NULL;
    struct reader reader = {.error = error, .target.is_target = true};
    TRY(text_open(&reader.text, source, error));
    reader.puzzle = calloc(1, sizeof *reader.puzzle);
    moore_status status = reader.puzzle ? read_puzzle(&reader) : FAIL_MEMORY(error);
    status = text_close(&reader.text, status, error);
    picture_release(&reader.scene);
    picture_release(&reader.target);
    if (status == MOORE_OK)
        *puzzle = reader.puzzle;
    else
        moore_puzzle_free(reader.puzzle);
    return status;
}
