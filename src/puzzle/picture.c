#include "puzzle/picture.h"

#include <stdlib.h>

static const struct alphabet scene_alphabet = {
    {".", "XxO*", [CELL_RED] = "rR", [CELL_BLUE] = "bB"},
    .mixable = "XxO*rRbB",
    .description = "'r' (red), 'b' (blue), 'X' (alive) or '.' (dead)"};
static const struct alphabet target_alphabet = {
    {".", "XxO*", [CELL_RED] = "", [CELL_BLUE] = "", [CELL_EITHER] = "?"},
    .mixable = "XxO*",
    .description = "'X' (alive), '.' (dead) or '?' (either)"};

static struct row_reader reader_for(const struct picture *picture, struct text *text) {
    return rows_reader(text, picture->is_target ? &target_alphabet : &scene_alphabet);
}

static moore_status add_cell(struct picture *picture, enum cell_kind kind, struct point cell,
                             moore_error *error) {
    struct points *cells = &picture->cells[kind];
    if (cells->count == picture->capacities[kind]) {
        size_t capacity = 2 * cells->count + 16;
        struct point *grown = realloc(cells->at, capacity * sizeof *grown);
        if (!grown)
            return FAIL_MEMORY(error);
        cells->at = grown;
        picture->capacities[kind] = capacity;
    }
    cells->at[cells->count++] = cell;
    return MOORE_OK;
}

static moore_status fail_hash(struct place place, moore_error *error) {
    return FAIL_AT(error, place,
                   "'#' starts a comment, but this looks like cells; expected 'X' for a live cell");
}

moore_status picture_check_comment(struct picture *picture, struct text *text, moore_error *error) {
    struct text ahead = text_preview(text, TEXT_WINDOW_MAX);
    struct row_reader rows = reader_for(picture, &ahead);
    size_t hashes = 0, cells = 0;
    for (int32_t symbol; !text_ends_line(symbol = symbol_take(&ahead));) {
        if (symbol == '#')
            hashes++;
        else if (symbol != UNICODE_ELLIPSIS && rows_accept(&rows, symbol))
            cells++;
        else if (!unicode_is_blank(symbol))
            return MOORE_OK;
    }
    if (cells || picture->is_target || (picture->lines && !picture->interruption.line))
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
    if (picture->interruption.line)
        return FAIL_AT(error, picture->interruption,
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

static moore_status check_row(struct picture *picture, struct text *text, const struct row *row,
                              const char *expected, moore_error *error) {
    uint64_t pitch = row->end.column > row->start.column + 1 ? row->gap + 1 : picture->pitch;
    if (row->cells > PICTURE_SIDE_MAX)
        return FAIL_AT(
            error, ((struct place){row->start.line, row->start.column + PICTURE_SIDE_MAX * pitch}),
            "this row is too long; expected at most %d cells", PICTURE_SIDE_MAX);
    bool has_comment = text_peek(text) == '#' && text->place.column > row->end.column;
    if (has_comment)
        TRY(picture_check_comment(picture, text, error));
    else if (!text_ends_line(text_peek(text)) || row->cells == 0)
        return FAIL_AT(error, text->place, "unknown character %s in the %s; expected %s",
                       unicode_name(text_peek(text)).text,
                       picture->is_target ? "target" : "picture", expected);
    struct place fault = row->mixed.line ? row->mixed : row->uneven;
    if (!fault.line && (pitch > 2 || (picture->pitch && pitch != picture->pitch)))
        fault = (struct place){row->start.line, row->start.column + pitch};
    if (fault.line)
        return FAIL_AT(error, fault,
                       "the cells are unevenly spaced; expected no blanks between them, or one "
                       "after each, and '.' for a dead cell");
    picture->pitch = pitch;
    return MOORE_OK;
}

static moore_status read_row(struct picture *picture, struct row_reader *rows, moore_error *error) {
    struct row row;
    TRY(rows_start(rows, error));
    TRY(rows_read_values(rows, &row, error));
    TRY(check_row(picture, rows->text, &row, rows->alphabet->description, error));
    for (struct point cell = {0, picture->height++}; cell.x < (int32_t)row.cells; cell.x++) {
        enum cell_kind kind = rows->cells[cell.x];
        if (kind != CELL_DEAD && picture->cells[kind].count == 0)
            picture->firsts[kind] = picture_place(picture, cell);
        if (kind != CELL_DEAD)
            TRY(add_cell(picture, kind, cell, error));
    }
    return MOORE_OK;
}

moore_status picture_read_row(struct picture *picture, struct text *text, moore_error *error) {
    TRY(start_row(picture, text->place, error));
    struct row_reader rows = reader_for(picture, text);
    rows.longest = PICTURE_SIDE_MAX;
    moore_status status = read_row(picture, &rows, error);
    rows_release(&rows);
    return status;
}

struct place picture_place(const struct picture *picture, struct point cell) {
    return (struct place){picture->lines[cell.y],
                          picture->start.column + (uint64_t)cell.x * picture->pitch};
}

void picture_release(struct picture *picture) {
    for (int kind = 0; kind < CELL_KINDS; kind++)
        free(picture->cells[kind].at);
    free(picture->lines);
}
