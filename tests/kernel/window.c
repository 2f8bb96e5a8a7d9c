#include "kernel/window.h"
#include "kernel/check.h"
#include "rule/rule.h"
#include "support/boards.h"
#include "support/random.h"

#include <string.h>

enum { WIDEST = 40, LONGEST = 9, ROOM = WIDEST + 2 * LONGEST + 2 * WINDOW_MARGIN };

/* The board is as wide as the result, and the cells keep clear of its top and bottom. */
static bool window_agrees(const struct kernel *kernel, uint64_t *seed, int width, int generations) {
    struct board_rule rule = random_rule(seed, random_between(seed, 0, RULE_KINDS - 1));
    rule.next[0] = false;
    struct circuit circuit;
    circuit_compile(rule.next, &circuit);
    struct board board = board_new(width + 2 * generations, 64);
    uint64_t from[ROOM] = {0}, to[ROOM], spare[ROOM];
    memset(to, 0xA5, sizeof to);
    memset(spare, 0xA5, sizeof spare);
    for (int x = 0; x < width; x++)
        for (int y = generations; y < 64 - generations; y++)
            if (random_between(seed, 0, 2) == 0) {
                *board_at(board, generations + x, y) = 1;
                from[WINDOW_MARGIN + x] |= UINT64_C(1) << y;
            }

    uint64_t rows =
        kernel->window->advance(&circuit, from + WINDOW_MARGIN, (size_t)width,
                                (unsigned)generations, to + WINDOW_MARGIN, spare + WINDOW_MARGIN);
    for (int i = 0; i < generations; i++)
        board_step(board, &rule);
    bool agrees = true;
    uint64_t expected_rows = 0;
    for (int x = 0; x < board.width; x++) {
        uint64_t column = 0;
        for (int y = 0; y < 64; y++)
            column |= (uint64_t)*board_at(board, x, y) << y;
        agrees = agrees && column == to[WINDOW_MARGIN + x];
        expected_rows |= column;
    }
    board_free(board);
    return agrees && rows == expected_rows;
}

bool check_window(const struct kernel *kernel) {
    uint64_t seed = 1;
    for (int width = 1; width <= WIDEST; width++)
        for (int generations = 1; generations <= LONGEST; generations += 1 + width / 16)
            if (!window_agrees(kernel, &seed, width, generations)) {
                printf("a window of %d columns differs after %d steps\n", width, generations);
                return false;
            }
    return true;
}
