#include "support/boards.h"

#include "support/random.h"

#include <stdlib.h>

struct board random_board(uint64_t *seed, int width, int height, int percent) {
    struct board board = board_new(width, height);
    for (long i = 0; i < (long)width * height; i++)
        board.cells[i] = random_between(seed, 0, 99) < percent;
    return board;
}

/* The lowest number among a block's rotations and reflections. */
static int least_image(int block) {
    int least = block;
    for (int symmetry = 1; symmetry < 8; symmetry++) {
        int image = 0;
        for (int cell = 0; cell < 9; cell++) {
            int x = symmetry & 1 ? 2 - cell % 3 : cell % 3,
                y = symmetry & 2 ? 2 - cell / 3 : cell / 3;
            image |= (block >> cell & 1) << (symmetry & 4 ? 3 * x + y : 3 * y + x);
        }
        least = image < least ? image : least;
    }
    return least;
}

struct board_rule random_rule(uint64_t *seed, int kind) {
    if (kind == 0)
        return board_rule_from_counts(1 << 3, 1 << 2 | 1 << 3);
    uint64_t counts = random_bits(seed);
    struct board_rule rule = board_rule_from_counts(counts & 511, counts >> 9 & 511);
    for (int block = 0; block < 512 && kind >= 2; block++)
        rule.next[block] = random_bits(seed) & 1;
    for (int block = 0; block < 512 && kind == 3; block++)
        rule.next[block] = rule.next[least_image(block)];
    return rule;
}

struct grid grid_from_board(struct board board) {
    struct grid grid;
    if (grid_init(&grid, (uint64_t)board.width, (uint64_t)board.height, NULL) != MOORE_OK)
        abort();
    for (int y = 0; y < board.height; y++)
        for (int x = 0; x < board.width; x++)
            line_set(grid_line(&grid, y), x, *board_at(board, x, y));
    return grid;
}

bool grid_equals_board(const struct grid *grid, struct board board) {
    uint64_t population = 0;
    for (int y = 0; y < board.height; y++)
        for (int x = 0; x < board.width; x++) {
            if (line_get(grid_line(grid, y), x) != *board_at(board, x, y))
                return false;
            population += *board_at(board, x, y);
        }
    return grid_population(grid) == population; /* so nothing is left in the margin */
}

struct surface surface_from_rule(const struct board_rule *rule, int width, int height) {
    enum board_shape shape = rule->shape;
    struct edge_pair pair = {.joined = shape != SHAPE_PLANE, .mirrored = shape == SHAPE_CROSS};
    struct surface surface = {width, height, pair, pair, shape == SHAPE_SPHERE};
    if (shape == SHAPE_TORUS_SHIFTED_ACROSS)
        surface.top_bottom.shift = rule->shift;
    if (shape == SHAPE_TORUS_SHIFTED_DOWN)
        surface.left_right.shift = rule->shift;
    if (shape == SHAPE_KLEIN_ACROSS)
        surface.top_bottom = (struct edge_pair){true, true, -rule->shift};
    if (shape == SHAPE_KLEIN_DOWN)
        surface.left_right = (struct edge_pair){true, true, -rule->shift};
    return surface;
}
