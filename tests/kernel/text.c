#include "kernel/check.h"
#include "support/boards.h"

#include <stdlib.h>
#include <string.h>

enum { WIDEST = 513 };

static bool prints_line(const struct kernel *kernel, const struct grid *grid, struct board board,
                        int y) {
    char cells[WIDEST + KERNEL_OVERRUN], hints[WIDEST + KERNEL_OVERRUN];
    struct line lines[] = {grid_line(grid, y - 1), grid_line(grid, y), grid_line(grid, y + 1)};
    kernel->print(lines[1], grid->width, (struct symbols){'.', 'X'}, (uint8_t *)cells);
    kernel->print_hints(lines, grid->width, (struct symbols){'_', '*'}, (uint8_t *)hints);
    for (int x = 0; x < board.width; x++) {
        bool alive = *board_at(board, x, y);
        if (cells[x] != ".X"[alive] ||
            hints[x] != (alive ? '*' : "_12345678"[board_neighbours(board, x, y)]))
            return false;
    }
    return true;
}

/* The text has no slack, so that the sanitizers see any overrun. */
static bool parses_line(const struct kernel *kernel, const struct grid *grid, struct board board,
                        int y) {
    uint8_t *text = calloc(grid->width, 1);
    if (!text)
        abort();
    for (int x = 0; x < board.width; x++)
        text[x] = (uint8_t) ".X"[*board_at(board, x, y)];
    struct symbols symbols = {'.', 'X'};
    size_t stray = (size_t)y * 37 % grid->width;
    uint8_t right = text[stray];
    text[stray] = 'x';
    bool stops = kernel->parse(text, grid->width, symbols, grid_line(grid, y)) == stray;
    text[stray] = right;
    bool finishes = kernel->parse(text, grid->width, symbols, grid_line(grid, y)) == grid->width;
    free(text);
    return stops && finishes;
}

bool check_text(const struct kernel *kernel) {
    uint64_t seed = 2;
    bool agree = true;
    for (const int *width = edge_widths; *width && agree; width++)
        for (int percent = 10; percent < 100 && agree; percent += 40) {
            struct board board = random_board(&seed, *width, 1 + (*width + percent) % 23, percent);
            struct board blank = board_new(board.width, board.height);
            struct grid grid = grid_from_board(board), parsed = grid_from_board(blank);
            for (int y = 0; y < board.height; y++)
                agree &=
                    prints_line(kernel, &grid, board, y) && parses_line(kernel, &parsed, board, y);
            agree &= grid_equals_board(&parsed, board);
            if (!agree)
                printf("text differs on %dx%d\n", board.width, board.height);
            grid_release(&grid);
            grid_release(&parsed);
            board_free(board);
            board_free(blank);
        }
    return agree;
}
