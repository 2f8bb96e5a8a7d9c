#include "puzzle/show.h"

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
