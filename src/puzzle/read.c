/* Puzzle files: comments, "key: value" lines, a picture, and perhaps a target. */
#include "puzzle/read.h"

#include "base/arithmetic.h"
#include "base/unicode.h"
#include "pattern/cells.h"
#include "puzzle/reader.h"
#include "puzzle/settings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { KEY_SIZE = 64 };

static const char *const key_names[KEY_COUNT] = {"goal",     "shift", "rule",  "generation",
                                                 "symmetry", "alive", "target"};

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

static moore_status read_rle(struct puzzle_reader *reader) {
    struct inline_rle *rle = reader->awaited;
    reader->awaited = NULL;
    return inline_rle_read(rle, &reader->text, reader->corner, reader->error);
}

/* After 'alive:' and 'target:' may come a place, and RLE, on the same line or the next. */
static moore_status read_cells_key(struct puzzle_reader *reader, struct inline_rle *rle) {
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

static moore_status read_value(struct puzzle_reader *reader, enum key key) {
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

static moore_status read_setting(struct puzzle_reader *reader) {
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

static moore_status check_nothing_awaited(const struct puzzle_reader *reader) {
    if (reader->awaited != &reader->alive_rle)
        return MOORE_OK;
    return FAIL_AT(reader->error, reader->keys[KEY_ALIVE],
                   "no RLE follows 'alive:'; expected cells such as 2o$2o!");
}

static moore_status read_line(struct puzzle_reader *reader, int32_t first) {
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

static moore_status read_lines(struct puzzle_reader *reader) {
    struct text *text = &reader->text;
    rule_life(&reader->puzzle->rule);
    for (int32_t first; (first = text_skip_blanks(text)) != TEXT_END; text_skip_line(text))
        TRY(read_line(reader, first));
    return check_nothing_awaited(reader);
}

static moore_status read_file(moore_source source, moore_status (*assemble)(struct puzzle_reader *),
                              moore_puzzle **puzzle, moore_error *error) {
    *puzzle = NULL;
    struct puzzle_reader reader = {.error = error, .target.is_target = true};
    TRY(text_open(&reader.text, source, error));
    reader.puzzle = calloc(1, sizeof *reader.puzzle);
    moore_status status = reader.puzzle ? read_lines(&reader) : FAIL_MEMORY(error);
    if (status == MOORE_OK)
        status = assemble(&reader);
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
    return read_file(source, assemble_puzzle, puzzle, error);
}

moore_status puzzle_read_as_answer(moore_source source, moore_pattern **answer,
                                   moore_error *error) {
    moore_puzzle *copy = NULL;
    TRY(read_file(source, assemble_answer, &copy, error));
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
