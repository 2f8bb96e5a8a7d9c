#include "kernel/window.h"
#include "base/arithmetic.h"
#include "kernel/check.h"
#include "rule/rule.h"
#include "support/boards.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST = 9, WIDEST = 140, HIGHEST = 40 };

static bool holds(struct window window, int x, int y) {
    x -= window.left;
    y -= window.top;
    return x >= 0 && x < 64 * (int)window_pitch(window.width) && y >= -WINDOW_PADDING &&
           y < window.height + WINDOW_PADDING &&
           window.rows[y * (int)window_pitch(window.width) + x / 64] >> x % 64 & 1;
}

/* The bounding box of a board's cells, without rows, and whether the watch describes them. */
static struct window box_of(struct board board, const struct watch *watch, bool *is_watched) {
    int left = board.width, top = board.height, right = -1, bottom = -1, cells = 0, strays = 0;
    for (int y = 0; y < board.height; y++)
        for (int x = 0; x < board.width; x++)
            if (*board_at(board, x, y)) {
                left = MIN(left, x);
                top = MIN(top, y);
                right = MAX(right, x);
                bottom = y;
                cells++;
                strays += x < watch->left || x > watch->right;
            }
    *is_watched =
        !cells || strays <= watch->strays || (right - left < watch->width && cells <= watch->cells);
    return cells ? (struct window){left, top, right - left + 1, bottom - top + 1, NULL}
                 : (struct window){0};
}

static bool steps_agree(struct board board, const struct board_rule *rule,
                        const struct watch *watch, struct window_steps steps, struct window got) {
    bool agrees = steps.generations >= 1 && steps.generations <= LONGEST, is_watched = false;
    struct window box = {0};
    for (unsigned i = 0; i < steps.generations && agrees; i++) {
        agrees = !is_watched;
        board_step(board, rule);
        box = box_of(board, watch, &is_watched);
    }
    agrees = agrees && is_watched == steps.is_watched && box.left == got.left &&
             box.top == got.top && box.width == got.width && box.height == got.height;
    for (int y = -WINDOW_PADDING; y < board.height + WINDOW_PADDING && agrees; y++)
        for (int x = 0; x < board.width + 64; x++) {
            bool is_inside = y >= 0 && y < board.height && x < board.width;
            agrees = agrees && holds(got, x, y) == (is_inside && *board_at(board, x, y));
        }
    return agrees;
}

static bool window_agrees(const struct kernel *kernel, uint64_t *seed, int width, int height) {
    struct board_rule rule = random_rule(seed, random_between(seed, 0, RULE_KINDS - 1));
    rule.next[0] = false;
    struct circuit circuit;
    circuit_compile(rule.next, &circuit);
    struct board board = board_new(width + 2 * LONGEST, height + 2 * LONGEST);
    struct window window = {LONGEST, LONGEST, width, height, NULL};
    size_t room = window_room(&window), pitch = window_pitch(width);
    uint64_t *to = malloc(room * sizeof *to);
    uint64_t *work = aligned_alloc(64, round_up(WINDOW_WORK * room * sizeof *work, 64));
    if (!to || !work)
        abort();
    memset(to, 0xA5, room * sizeof *to);
    memset(work, 0xA5, WINDOW_WORK * room * sizeof *work);
    memset(to, 0, pitch * (size_t)(height + 2 * WINDOW_PADDING) * sizeof *to);
    window.rows = to + WINDOW_PADDING * pitch;
    for (int i = 0; i < width * height; i++)
        if (i == 0 || i == width * height - 1 || random_between(seed, 0, 2) == 0) {
            int x = i % width, y = i / width;
            *board_at(board, LONGEST + x, LONGEST + y) = 1;
            window.rows[(size_t)y * pitch + (size_t)x / 64] |= UINT64_C(1) << x % 64;
        }
    struct watch watch = {.left = LONGEST + random_between(seed, -2, 3)};
    watch.right = LONGEST + width - random_between(seed, -2, 3);
    watch.strays = random_between(seed, -1, 4);
    watch.width = width + random_between(seed, -9, 2);
    watch.cells = width * height / random_between(seed, 3, 9);

    struct window_steps steps =
        kernel->window->advance(&circuit, &window, LONGEST, &watch, to, work);
    bool agrees = steps_agree(board, &rule, &watch, steps, window);
    board_free(board);
    free(to);
    free(work);
    return agrees;
}

bool check_window(const struct kernel *kernel) {
    uint64_t seed = 1;
    for (int width = 1; width <= WIDEST; width++)
        for (int i = 0; i < (width < 12 ? 12 : 2); i++) {
            int height = random_between(&seed, 1, i % 2 ? HIGHEST : 6);
            if (!window_agrees(kernel, &seed, width, height)) {
                printf("a window of %d by %d cells differs\n", width, height);
                return false;
            }
        }
    return true;
}
