/* What is checked and done once all the lines of a puzzle file are read. */
#include "puzzle/reader.h"
#include "puzzle/settings.h"
#include "puzzle/symmetry.h"

#include <inttypes.h>

/* Takes the shift from the blue cells, which must be the red ones moved. */
static moore_status find_shift(struct puzzle_reader *reader) {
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

static moore_status check_destination(struct puzzle_reader *reader) {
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
static moore_status check_indent(const struct puzzle_reader *reader) {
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

static moore_status find_symmetry(struct puzzle_reader *reader) {
    moore_error cause;
    if (reader->symmetry_place.line &&
        box_symmetry_find(reader->symmetry, points_bounds(reader->scene.cells[CELL_RED]),
                          &reader->puzzle->symmetry, &cause) != MOORE_OK)
        return FAIL_AT(reader->error, reader->symmetry_place, "%s", cause.message);
    return MOORE_OK;
}

static moore_status check_rle(const struct puzzle_reader *reader) {
    struct points alive = reader->alive_rle.cells;
    for (size_t i = 0; i < alive.count; i++)
        if (points_hold(reader->scene.cells[CELL_RED], alive.at[i]))
            return FAIL_AT(reader->error, picture_place(&reader->scene, alive.at[i]),
                           "'alive:' puts a cell on this red one; expected another place, as in "
                           "'alive: 10,0', or '.' here");
    TRY(inline_rle_check_rule(&reader->alive_rle, &reader->puzzle->rule, reader->error));
    return inline_rle_check_rule(&reader->target_rle, &reader->puzzle->rule, reader->error);
}

static moore_status check_whole(struct puzzle_reader *reader) {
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
static moore_status settle_origin(struct puzzle_reader *reader) {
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

static moore_status gather_cells(struct puzzle_reader *reader) {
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

moore_status assemble_puzzle(struct puzzle_reader *reader) {
    TRY(check_whole(reader));
    return gather_cells(reader);
}

moore_status assemble_answer(struct puzzle_reader *reader) {
    const struct place *firsts = reader->scene.firsts, *keys = reader->keys;
    if (reader->scene.height == 0 || !(firsts[CELL_RED].line || firsts[CELL_BLUE].line ||
                                       keys[KEY_GOAL].line || keys[KEY_SHIFT].line))
        return FAIL_AT(reader->error, reader->text.place,
                       "the picture is missing; expected rows of 'r', 'b', 'X' and '.'");
    return gather_cells(reader);
}
