#include "puzzle/show.h"

#include "base/error.h"
#include "pattern/cells.h"

#include <stdlib.h>

char *answer_draw(const moore_puzzle *puzzle, struct points answer, char row_end) {
    struct bounds red = points_bounds(puzzle->red);
    size_t pitch = (size_t)(red.right - red.left) + 2;
    size_t size = pitch * (size_t)(red.bottom - red.top + 1);
    char *text = calloc(size + 1, 1);
    if (!text)
        return NULL;
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(i % pitch == pitch - 1 ? row_end : '.');
    for (size_t i = 0; i < answer.count; i++) {
        struct point cell = answer.at[i];
        if (cell.x >= red.left && cell.x <= red.right && cell.y >= red.top && cell.y <= red.bottom)
            text[(size_t)(cell.y - red.top) * pitch + (size_t)(cell.x - red.left)] = 'X';
    }
    return text;
}

moore_status answer_scene(const moore_puzzle *puzzle, struct points answer, moore_pattern **scene,
                          moore_error *error) {
    struct bounds red = points_bounds(puzzle->red);
    return pattern_from_points(&puzzle->rule, (struct points[]){puzzle->alive, answer}, 2,
                               (struct point){red.left, red.top}, scene, error);
}

moore_status moore_puzzle_cells(const moore_puzzle *puzzle, moore_puzzle_part part,
                                moore_pattern **cells, moore_error *error) {
    *cells = NULL;
    if (part > MOORE_PART_EITHER)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no part number %u", (unsigned)part);
    bool is_blue = part == MOORE_PART_GOAL && puzzle->goal == GOAL_TRANSPORT;
    struct points parts[] = {puzzle->red, puzzle->alive, is_blue ? puzzle->red : puzzle->target,
                             puzzle->either};
    struct bounds red = points_bounds(puzzle->red);
    struct point shift = is_blue ? puzzle->shift : (struct point){0, 0};
    return pattern_from_points(&puzzle->rule, &parts[part], 1,
                               (struct point){red.left - shift.x, red.top - shift.y}, cells, error);
}
