/* The naive reference: a byte for each cell, and one cell at a time. It shares no code with src/.
 */
#ifndef MOORE_TESTS_ORACLE_BOARD_H
#define MOORE_TESTS_ORACLE_BOARD_H

#include <stdbool.h>
#include <stdint.h>

struct board {
    int width, height;
    uint8_t *cells; /* states, row by row */
};

/* Golly's bounded grids. The first of each pair twists or shifts the top and bottom edges. */
enum board_shape {
    SHAPE_PLANE,
    SHAPE_TORUS,
    SHAPE_TORUS_SHIFTED_ACROSS,
    SHAPE_TORUS_SHIFTED_DOWN,
    SHAPE_KLEIN_ACROSS,
    SHAPE_KLEIN_DOWN,
    SHAPE_CROSS,
    SHAPE_SPHERE,
    SHAPE_COUNT
};

struct board_rule {
    bool next[512]; /* by the 3x3 block, read like a page from the highest bit */
    int states;
    enum board_shape shape;
    int shift;
    int (*function)(const uint8_t block[9], int states); /* if not NULL, in place of `next` */
};

/* Aborts if memory runs out. */
struct board board_new(int width, int height);
struct board board_copy(struct board board);
void board_free(struct board board);

static inline uint8_t *board_at(struct board board, int x, int y) {
    return &board.cells[(long)y * board.width + x];
}

/* Bit n of `birth` and `survival` stands for n live neighbours. */
struct board_rule board_rule_from_counts(unsigned birth, unsigned survival);

void board_step(struct board board, const struct board_rule *rule);

/* The live neighbours of a cell, when nothing lies beyond the edges. */
int board_neighbours(struct board board, int x, int y);

#endif
