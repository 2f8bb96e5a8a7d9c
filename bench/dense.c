/* The dense stepper on random fields, without reading, writing or skipped cells. */
#include "base/arithmetic.h"
#include "bench.h"
#include "engine/dense/stepper.h"

#include <stdlib.h>

enum { GENERATIONS = 1000, REPEATS = 7, PERCENT_ALIVE = 50 };

static double time_stepper(struct board board, unsigned threads) {
    moore_error error;
    moore_limits limits = {sizeof limits, .threads = threads};
    const struct kernel *kernel = NULL;
    struct grid grid;
    if (kernel_choose(&kernel, &error) != MOORE_OK ||
        grid_init(&grid, (uint64_t)board.width, (uint64_t)board.height, &error) != MOORE_OK)
        die("%s", error.message);
    for (int y = 0; y < board.height; y++) {
        struct line line = grid_line(&grid, y);
        for (int x = 0; x < board.width; x++)
            line_set(line, x, *board_at(board, x, y));
    }

    struct job job;
    job_start(&job, &limits, &error);
    struct law life = LAW_OF_LIFE;
    struct surface plane = {.width = board.width, .height = board.height};
    struct stepper stepper;
    uint64_t taken = 0;
    if (stepper_init(&stepper, kernel, &life, &grid, 0, &plane, &job) != MOORE_OK ||
        stepper_advance(&stepper, GENERATIONS, &taken) != MOORE_OK)
        die("%s", error.message);
    double seconds = clock_seconds() - job.started;
    double computed =
        1 - (double)stepper.sweeper.slabs_skipped / (double)stepper.sweeper.slabs_swept;
    double cells = (double)board.width * board.height * (double)stepper.age * computed;
    stepper_release(&stepper);
    grid_release(&grid);
    return cells / seconds;
}

static double stepper_rate(struct board board, unsigned threads) {
    double best = 0;
    for (int i = 0; i < REPEATS; i++) {
        double rate = time_stepper(board, threads);
        best = MAX(best, rate);
    }
    return best;
}

static double naive_rate(struct board board) {
    struct board_rule life = board_rule_from_counts(1 << 3, 1 << 2 | 1 << 3);
    struct board copy = board_copy(board);
    double shortest = 1e9;
    for (int i = 0; i < 3; i++) {
        double start = clock_seconds();
        board_step(copy, &life);
        double seconds = clock_seconds() - start;
        shortest = MIN(shortest, seconds);
    }
    board_free(copy);
    return (double)board.width * board.height / shortest;
}

/* On the same bounded plane. A run of no generations gives the time that reading takes. */
static double bgolly_rate(struct board board) {
    char rule[64];
    snprintf(rule, sizeof rule, "B3/S23:P%d,%d", board.width, board.height);
    write_rle("field.rle", board, rule);
    struct cost costs[2];
    race((const char *[]){"bgolly", "-q", "-q", "-m", "1000", "field.rle", NULL},
         (const char *[]){"bgolly", "-q", "-q", "-m", "0", "field.rle", NULL}, 1, costs);
    return (double)board.width * board.height * GENERATIONS / (costs[0].seconds - costs[1].seconds);
}

void bench_dense(const char *moore) {
    (void)moore;
    static const int sides[] = {1024, 4096};
    for (size_t i = 0; i < LENGTH(sides); i++) {
        char work[64];
        snprintf(work, sizeof work, "Life, %dx%d, one core", sides[i], sides[i]);
        struct board board = bench_board(sides[i], PERCENT_ALIVE);
        double limit = measure_limit() / 1e9, ours = stepper_rate(board, 1) / 1e9;
        report(work, ours, "Gcell/s", "the limit", limit, "% of it", 100 * ours / limit);
        double naive = naive_rate(board) / 1e9;
        report(work, ours, "Gcell/s", "naive loop", naive, "x as fast", ours / naive);
        if (is_installed("bgolly")) {
            double bgolly = bgolly_rate(board) / 1e9;
            report(work, ours, "Gcell/s", "bgolly", bgolly, "x as fast", ours / bgolly);
        }
        if (sides[i] >= 4096) {
            snprintf(work, sizeof work, "Life, %dx%d, two threads", sides[i], sides[i]);
            double both = stepper_rate(board, 2) / 1e9;
            report(work, both, "Gcell/s", "one core", ours, "x as fast", both / ours);
        }
        board_free(board);
    }
}
