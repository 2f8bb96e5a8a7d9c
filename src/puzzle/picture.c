#include "puzzle/picture.h"

#include "base/unicode.h"

#include <stdlib.h>

/* INK_COUNT for a character that is no ink in this picture. */
static enum ink ink_of(const struct picture *picture, int32_t character) {
    switch (looks_like_x(character) ? 'X' : character) {
    case 'r':
    case 'R':
        return picture->is_target ? INK_COUNT : INK_RED;
    case 'b':
    case 'B':
        return picture->is_target ? INK_COUNT : INK_BLUE;
    case '?':
        return picture->is_target ? INK_EITHER : INK_COUNT;
    case 'X':
    case 'O':
    case '*':
        return INK_ALIVE;
    default:
        return INK_COUNT;
    }
}

static moore_status draw(struct picture *picture, enum ink ink, struct point cell,
                         moore_error *error) {
    struct points *cells = &picture->cells[ink];
    if (cells->count == picture->capacities[ink]) {
        size_t capacity = 2 * cells->count + 16;
        struct point *grown = realloc(cells->at, capacity * sizeof *grown);
        if (!grown)
            return FAIL_MEMORY(error);
        cells->at = grown;
        picture->capacities[ink] = capacity;
    }
    cells->at[cells->count++] = cell;
    return MOORE_OK;
}

static moore_status read_cell(struct picture *picture, struct text *text, int32_t *x,
                              moore_error *error) {
    int32_t character = text_peek(text);
    enum ink ink = ink_of(picture, character);
    if (*x >= PICTURE_SIDE_MAX)
        return FAIL_AT(error, text->place, "this row is too long; expected at most %d cells",
                       PICTURE_SIDE_MAX);
    if (ink != INK_COUNT) {
        if (picture->cells[ink].count == 0)
            picture->firsts[ink] = text->place;
        TRY(draw(picture, ink, (struct point){*x, picture->height}, error));
    } else if (character != '.' && character != UNICODE_ELLIPSIS) {
        return FAIL_AT(error, text->place, "unknown character %s in the %s; expected %s",
                       unicode_name(character).text, picture->is_target ? "target" : "picture",
                       picture->is_target ? "'X' (alive), '.' (dead) or '?' (either)"
                                          : "'r' (red), 'b' (blue), 'X' (alive) or '.' (dead)");
    }
    *x += character == UNICODE_ELLIPSIS
              ? 3
              : 1; /* word processors turn three dots into one character */
    text_take(text);
    return MOORE_OK;
}

static moore_status fail_hash(struct place place, moore_error *error) {
    return FAIL_AT(error, place,
                   "'#' starts a comment, but this looks like cells; expected 'X' for a live cell");
}

moore_status picture_check_comment(struct picture *picture, struct text *text, moore_error *error) {
    size_t held = text_look_ahead(text, TEXT_WINDOW_MAX), hashes = 0, cells = 0;
    int32_t character = 0;
    for (size_t at = 0; at < held && character != '\n';) {
        at += text_decode(text->next + at, held - at, &character);
        if (character == '#')
            hashes++;
        else if (character == '.' || ink_of(picture, character) != INK_COUNT)
            cells++;
        else if (character != '\n' && !unicode_is_blank(character))
            return MOORE_OK;
    }
    if (cells || picture->is_target || (picture->lines && !picture->paused.line))
        return fail_hash(text->place, error);
    if (hashes > 1)
        picture->banner = text->place;
    return MOORE_OK;
}

/* A blank or an empty line might stand for dead cells or for nothing, so neither is guessed at. */
static moore_status start_row(struct picture *picture, struct place place, moore_error *error) {
    if (picture->banner.line && picture->banner.line + 1 == place.line)
        return fail_hash(picture->banner, error);
    if (picture->height == 0) {
        picture->start = place;
        picture->lines = malloc(PICTURE_SIDE_MAX * sizeof *picture->lines);
        if (!picture->lines)
            return FAIL_MEMORY(error);
    }
    if (picture->paused.line)
        return FAIL_AT(error, picture->paused,
                       "this line splits the picture in two; expected rows with nothing between "
                       "them, '.' for a row of dead cells, or 'target:' before a second picture");
    if (place.column != picture->start.column)
        return FAIL_AT(error, place,
                       "this row is not indented like the first; expected '.' for a dead cell");
    if (picture->height == PICTURE_SIDE_MAX)
        return FAIL_AT(error, place, "the picture is too tall; expected at most %d rows",
                       PICTURE_SIDE_MAX);
    picture->lines[picture->height] = place.line;
    return MOORE_OK;
}

moore_status picture_read_row(struct picture *picture, struct text *text, moore_error *error) {
    TRY(start_row(picture, text->place, error));
    for (int32_t x = 0;;) {
        struct place before = text->place;
        TRY(read_cell(picture, text, &x, error));
        int32_t next = text_skip_blanks(text);
        uint64_t pitch = text->place.column - before.column;
        bool has_comment = next == '#' && pitch > 1;
        if (has_comment)
            TRY(picture_check_comment(picture, text, error));
        if (has_comment || text_ends_line(next))
            break;
        bool is_cell =
            next == '.' || next == UNICODE_ELLIPSIS || ink_of(picture, next) != INK_COUNT;
        if (is_cell && (pitch > 2 || (picture->pitch && pitch != picture->pitch)))
            return FAIL_AT(error, text->place,
                           "the cells are unevenly spaced; expected no blanks between them, or "
                           "one after each, and '.' for a dead cell");
        picture->pitch = pitch;
    }
    picture->height++;
    text_note_content(text);
    return MOORE_OK;
}

struct place picture_place(const struct picture *picture, struct point cell) {
    return (struct place){picture->lines[cell.y],
                          picture->start.column + (uint64_t)cell.x * picture->pitch};
}

void picture_release(struct picture *picture) {
    for (int ink = 0; ink < INK_COUNT; ink++)
        free(picture->cells[ink].at);
    free(picture->lines);
}
