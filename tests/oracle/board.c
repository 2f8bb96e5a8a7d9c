#include "oracle/board.h"

#include <stdlib.h>
#include <string.h>

struct board board_new(int width, int height) {
    struct board board = {width, height, calloc((size_t)width * (size_t)height + 1, 1)};
    if (!board.cells)
        abort();
    return board;
}

struct board board_copy(struct board board) {
    struct board copy = board_new(board.width, board.height);
    memcpy(copy.cells, board.cells, (size_t)board.width * (size_t)board.height);
    return copy;
}

void board_free(struct board board) {
    free(board.cells);
}

struct board_rule board_rule_from_counts(unsigned birth, unsigned survival) {
    struct board_rule rule = {.states = 2};
    for (int block = 0; block < 512; block++) {
        int neighbours = 0;
        for (int bit = 0; bit < 9; bit++)
            neighbours += bit != 4 && (block >> bit & 1);
        rule.next[block] = (block >> 4 & 1 ? survival : birth) >> neighbours & 1;
    }
    return rule;
}

static uint8_t wrapped(struct board board, int x, int y) {
    return *board_at(board, (x % board.width + board.width) % board.width,
                     (y % board.height + board.height) % board.height);
}

/* -1 before the start, 1 past the end, and 0 within. */
static int side_of(int place, int size) {
    return (place >= size) - (place < 0);
}

/* The state seen at x,y, at most one step beyond an edge. */
static uint8_t seen_at(struct board board, const struct board_rule *rule, int x, int y) {
    int w = board.width, h = board.height, across = side_of(x, w), down = side_of(y, h);
    if (!across && !down)
        return *board_at(board, x, y);
    if (across && down && (rule->shape == SHAPE_CROSS || rule->shape == SHAPE_SPHERE))
        return *board_at(board, x - across, y - down);
    switch (rule->shape) {
    case SHAPE_TORUS:
        return wrapped(board, x, y);
    case SHAPE_TORUS_SHIFTED_ACROSS:
        return wrapped(board, x + down * rule->shift, y);
    case SHAPE_TORUS_SHIFTED_DOWN:
        return wrapped(board, x, y + across * rule->shift);
    case SHAPE_KLEIN_ACROSS:
        return wrapped(board, down ? w - 1 - rule->shift - x : x, y);
    case SHAPE_KLEIN_DOWN:
        return wrapped(board, x, across ? h - 1 - rule->shift - y : y);
    case SHAPE_CROSS:
        return down ? wrapped(board, w - 1 - x, y) : wrapped(board, x, h - 1 - y);
    case SHAPE_SPHERE:
        return *board_at(board, y - down, x - across);
    default:
        return 0;
    }
}

void board_step(struct board board, const struct board_rule *rule) {
    struct board old = board_copy(board);
    for (int y = 0; y < board.height; y++)
        for (int x = 0; x < board.width; x++) {
            int block = 0, state = *board_at(old, x, y);
            uint8_t seen[9];
            for (int i = 0; i < 9; i++) {
                seen[i] = seen_at(old, rule, x + i % 3 - 1, y + i / 3 - 1);
                block = 2 * block + (seen[i] == 1);
            }
            if (rule->function)
                state = rule->function(seen, rule->states);
            else if (state <= 1 && rule->next[block])
                state = 1;
            else if (state != 0)
                state = (state + 1) % rule->states;
            *board_at(board, x, y) = (uint8_t)state;
        }
    board_free(old);
}

int board_neighbours(struct board board, int x, int y) {
    int count = 0;
    for (int v = y - 1; v <= y + 1; v++)
        for (int u = x - 1; u <= x + 1; u++)
            if ((u != x || v != y) && !side_of(u, board.width) && !side_of(v, board.height))
                count += *board_at(board, u, v) == 1;
    return count;
}
