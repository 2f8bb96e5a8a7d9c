/* Puzzle files: comments, "key: value" lines, a picture, and perhaps a target. */
#include "puzzle/read.h"

#include "base/arithmetic.h"
#include "base/unicode.h"
#include "pattern/cells.h"
#include "puzzle/inline_rle.h"
#include "puzzle/picture.h"
#include "puzzle/settings.h"
#include "puzzle/symmetry.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { KEY_SIZE = 64, VALUE_SIZE = 256 };

enum key {
    KEY_GOAL,
    KEY_SHIFT,
    KEY_RULE,
    KEY_GENERATION,
    KEY_SYMMETRY,
    KEY_ALIVE,
    KEY_TARGET,
    KEY_COUNT
};
static const char *const key_names[KEY_COUNT] = {"goal",     "shift", "rule",  "generation",
                                                 "symmetry", "alive", "target"};

struct reader {
    struct text text;
    moore_puzzle *puzzle;
    moore_error *error;
    struct place keys[KEY_COUNT]; /* where each was given */
    struct picture scene, target;
    char symmetry[VALUE_SIZE]; /* its name, which waits for the red box */
    struct place symmetry_place;

    struct inline_rle alive_rle, target_rle;
    struct inline_rle *awaited; /* one of those, from its key to the next line with cells */
    struct point corner, target_corner;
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

static moore_status read_rle(struct reader *reader) {
    struct inline_rle *rle = reader->awaited;
    reader->awaited = NULL;
    return inline_rle_read(rle, &reader->text, reader->corner, reader->error);
}

/* After 'alive:' and 'target:' may come a place, and RLE, on the same line or the next. */
static moore_status read_cells_key(struct reader *reader, struct inline_rle *rle) {
    struct text *text = &reader->text;
    reader->awaited = rle;
    TRY(inline_rle_read_corner(text, &reader->corner, reader->error));
    if (rle == &reader->target_rle)
        reader->target_corner = reader->corner;
    if (text_ends_line(text_peek(text)) || starts_comment(text_peek(text)))
        return MOORE_OK;
    if (inline_rle_follows(text))
        return read_rle(reader);
    return FAIL_AT(reader->error, text->place, "found text after %s",
                   rle == &reader->target_rle
                       ? "'target:'; expected RLE, or its picture on the next lines"
                       : "'alive:'; expected RLE, perhaps after a place such as 4,-2");
}

static moore_status read_value(struct reader *reader, enum key key) {
    static __typeof__(setting_read_goal) *const readers[KEY_COUNT] = {
        [KEY_GOAL] = setting_read_goal,
        [KEY_SHIFT] = setting_read_shift,
        [KEY_RULE] = setting_read_rule,
        [KEY_GENERATION] = setting_read_generation};
    if (key == KEY_ALIVE || key == KEY_TARGET)
        return read_cells_key(reader, key == KEY_ALIVE ? &reader->alive_rle : &reader->target_rle);
    struct place place = reader->text.place;
    char value[VALUE_SIZE];
    if (!read_phrase(&reader->text, starts_comment, value, sizeof value))
        return FAIL_AT(reader->error, place, "this value is too long; expected at most %d bytes",
                       VALUE_SIZE - UTF8_MAX);
    if (key != KEY_SYMMETRY)
        return readers[key](reader->puzzle, value, place, reader->error);
    memcpy(reader->symmetry, value, sizeof value);
    reader->symmetry_place = place;
    return MOORE_OK;
}

static moore_status read_setting(struct reader *reader) {
    struct text *text = &reader->text;
    struct place start = text->place;
    char name[KEY_SIZE];
    if (inline_rle_follows(text))
        return FAIL_AT(reader->error, start,
                       "this is RLE; expected a puzzle, where it may follow 'alive:' or 'target:'");
    if (!read_phrase(text, ends_key, name, sizeof name))
        return FAIL_AT(reader->error, start, "this key is too long; expected one word");
    size_t key = find_name(name, key_names, KEY_COUNT);
    if (!ends_key(text_peek(text)))
        return FAIL_AT(reader->error, start,
                       "'%.*s' has no colon after it; expected a line such as 'goal: vanish'",
                       (int)strcspn(name, " "), name);
    if (key == KEY_COUNT)
        return FAIL_AT(
            reader->error, start,
            "unknown key '%s'; expected goal, shift, rule, generation, symmetry, alive or "
            "target, or '#' before a comment",
            name);
    if (reader->keys[key].line && key != KEY_ALIVE)
        return FAIL_AT(reader->error, start,
                       "'%s' was already given on line %" PRIu64 "; expected it once",
                       key_names[key], reader->keys[key].line);
    reader->keys[key] = start;
    text_take(text);
    text_skip_blanks(text);
    return read_value(reader, (enum key)key);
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

static moore_status check_nothing_awaited(const struct reader *reader) {
    if (reader->awaited != &reader->alive_rle)
        return MOORE_OK;
    return FAIL_AT(reader->error, reader->keys[KEY_ALIVE],
                   "no RLE follows 'alive:'; expected cells such as 2o$2o!");
}

static moore_status read_line(struct reader *reader, int32_t first) {
    struct text *text = &reader->text;
    bool is_target = reader->keys[KEY_TARGET].line && !reader->target_rle.start.line;
    struct picture *picture = is_target ? &reader->target : &reader->scene;
    if (starts_comment(first))
        return picture_check_comment(picture, text, reader->error);
    if (first == '`') /* the fence of a pasted block */
        return MOORE_OK;
    if (reader->awaited && inline_rle_follows(text))
        return read_rle(reader);
    if (first != '\n') {
        TRY(check_nothing_awaited(reader));
        reader->awaited = NULL;
        if (!is_setting(text))
            return picture_read_row(picture, text, reader->error);
    }
    if (picture->height && !picture->interruption.line)
        picture->interruption = text->place;
    return first == '\n' ? MOORE_OK : read_setting(reader);
}

static moore_status read_lines(struct reader *reader) {
    struct text *text = &reader->text;
    rule_life(&reader->puzzle->rule);
    for (int32_t first; (first = text_skip_blanks(text)) != TEXT_END; text_skip_line(text))
        TRY(read_line(reader, first));
    return check_nothing_awaited(reader);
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
                       goal_name(goal), blue.line ? "blue cells" : "a shift");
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

static moore_status check_rle(const struct reader *reader) {
    struct points alive = reader->alive_rle.cells;
    for (size_t i = 0; i < alive.count; i++)
        if (points_hold(reader->scene.cells[CELL_RED], alive.at[i]))
            return FAIL_AT(reader->error, picture_place(&reader->scene, alive.at[i]),
                           "'alive:' puts a cell on this red one; expected another place, as in "
                           "'alive: 10,0', or '.' here");
    TRY(inline_rle_check_rule(&reader->alive_rle, &reader->puzzle->rule, reader->error));
    return inline_rle_check_rule(&reader->target_rle, &reader->puzzle->rule, reader->error);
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
                       goal_name(reader->puzzle->goal));
    if (is_match && reader->target.height == 0 && !reader->target_rle.start.line)
        return FAIL_AT(
            reader->error, target.line ? target : reader->keys[KEY_GOAL],
            "the target is missing; expected a line 'target:' and a second picture or RLE");
    TRY(check_indent(reader));
    TRY(check_rle(reader));
    TRY(find_symmetry(reader));
    return check_destination(reader);
}

static struct points take_cells(struct picture *picture, enum cell_kind kind) {
    struct points cells = picture->cells[kind];
    picture->cells[kind] = (struct points){0};
    return cells;
}

static void move_cells(struct points cells, struct point shift) {
    for (size_t i = 0; i < cells.count; i++)
        cells.at[i] = point_sum(cells.at[i], shift);
}

/* Moves all the cells so that none has a negative coordinate, as in a picture. */
static moore_status settle_origin(struct reader *reader) {
    moore_puzzle *puzzle = reader->puzzle;
    const struct points lists[] = {puzzle->red, puzzle->alive, puzzle->target, puzzle->either};
    struct bounds box = {0, 0, 0, 0};
    for (size_t i = 0; i < LENGTH(lists); i++)
        if (lists[i].count)
            box = bounds_around(box, points_bounds(lists[i]));
    if (MAX(box.right - box.left, box.bottom - box.top) >= PICTURE_SIDE_MAX)
        return FAIL_AT(
            reader->error, reader->keys[reader->keys[KEY_ALIVE].line ? KEY_ALIVE : KEY_TARGET],
            "the puzzle's cells lie too far apart; expected at most %d each way", PICTURE_SIDE_MAX);
    for (size_t i = 0; i < LENGTH(lists); i++)
        move_cells(lists[i], (struct point){-box.left, -box.top});
    return MOORE_OK;
}

static moore_status gather_cells(struct reader *reader) {
    moore_puzzle *puzzle = reader->puzzle;
    puzzle->red = take_cells(&reader->scene, CELL_RED);
    puzzle->alive = take_cells(&reader->scene, CELL_ALIVE);
    puzzle->target = take_cells(&reader->target, CELL_ALIVE);
    puzzle->either = take_cells(&reader->target, CELL_EITHER);
    move_cells(puzzle->target, reader->target_corner);
    move_cells(puzzle->either, reader->target_corner);
    TRY(inline_rle_add_to(&reader->alive_rle, &puzzle->alive, reader->error));
    TRY(inline_rle_add_to(&reader->target_rle, &puzzle->target, reader->error));
    return settle_origin(reader);
}

static moore_status finish_puzzle(struct reader *reader) {
    TRY(check_whole(reader));
    return gather_cells(reader);
}

/* All the red cells may have been drawn over. */
static moore_status finish_answer(struct reader *reader) {
    const struct place *firsts = reader->scene.firsts, *keys = reader->keys;
    if (reader->scene.height == 0 || !(firsts[CELL_RED].line || firsts[CELL_BLUE].line ||
                                       keys[KEY_GOAL].line || keys[KEY_SHIFT].line))
        return FAIL_AT(reader->error, reader->text.place,
                       "the picture is missing; expected rows of 'r', 'b', 'X' and '.'");
    return gather_cells(reader);
}

static moore_status read_file(moore_source source, moore_status (*finish)(struct reader *),
                              moore_puzzle **puzzle, moore_error *error) {
    *puzzle = NULL;
    struct reader reader = {.error = error, .target.is_target = true};
    TRY(text_open(&reader.text, source, error));
    reader.puzzle = calloc(1, sizeof *reader.puzzle);
    moore_status status = reader.puzzle ? read_lines(&reader) : FAIL_MEMORY(error);
    if (status == MOORE_OK)
        status = finish(&reader);
    status = text_close(&reader.text, status, error);
    picture_release(&reader.scene);
    picture_release(&reader.target);
    free(reader.alive_rle.cells.at);
    free(reader.target_rle.cells.at);
    if (status == MOORE_OK)
        *puzzle = reader.puzzle;
    else
        moore_puzzle_free(reader.puzzle);
    return status;
}

moore_status moore_puzzle_read(moore_source source, moore_puzzle **puzzle, moore_error *error) {
    return read_file(source, finish_puzzle, puzzle, error);
}

moore_status puzzle_read_as_answer(moore_source source, moore_pattern **answer,
                                   moore_error *error) {
    moore_puzzle *copy = NULL;
    TRY(read_file(source, finish_answer, &copy, error));
    moore_status status =
        pattern_from_points(&copy->rule, &copy->alive, 1, (struct point){0, 0}, answer, error);
    if (status == MOORE_OK && copy->red.count + copy->alive.count) {
        (*answer)->is_drawn_in_puzzle = true;
        (*answer)->frame =
            bounds_around(points_bounds(copy->red.count ? copy->red : copy->alive),
                          points_bounds(copy->alive.count ? copy->alive : copy->red));
    }
    moore_puzzle_free(copy);
    return status;
}
