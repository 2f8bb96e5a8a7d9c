/* The dense stepper on random fields, without reading, writing or skipped cells. */
#include "base/arithmetic.h"
#include "bench.h"
#include "engine/dense/stepper.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GENERATIONS = 1000, RULES = 8, RULE_SIDE = 1024 };

static struct rule life;

/* In billions of cells a second. Half of the cells start alive. */
static double time_stepper(const struct rule *rule, int side, unsigned threads) {
    moore_error error;
    moore_limits limits = {sizeof limits, .threads = threads};
    const struct kernel *kernel = NULL;
    struct grid grid;
    if (kernel_choose(&kernel, &error) != MOORE_OK ||
        grid_init(&grid, (uint64_t)side, (uint64_t)side, &error) != MOORE_OK)
        die("%s", error.message);
    uint64_t seed = 1;
    for (int y = 0; y < side / GRID_BANDS; y++)
        for (int x = 0; x < side; x++)
            grid_row(&grid, y)[x] = (uint8_t)random_bits(&seed);

    struct job job;
    job_start(&job, &limits, &error);
    struct surface plane = {.width = side, .height = side};
    struct grid_stepper stepper;
    struct compiled_rule compiled;
    rule_compile(rule, CELLS_ARE_ALIVE, kernel, &compiled);
    if (grid_stepper_init(&stepper, &compiled, &grid, 0, &plane, &job) != MOORE_OK)
        die("%s", error.message);
    grid_stepper_advance(&stepper, GENERATIONS);
    double seconds = clock_seconds() - job.started;
    double computed =
        1 - (double)stepper.sweeper.slabs_skipped / (double)stepper.sweeper.slabs_swept;
    double cells = (double)side * side * (double)stepper.age * computed;
    grid_stepper_release(&stepper);
    grid_release(&grid);
    return cells / seconds / 1e9;
}

/* On the same bounded plane. A run of no generations gives the time that reading takes. */
static double bgolly_rate(int side) {
    if (!is_installed("bgolly"))
        return 0;
    char rule[64];
    snprintf(rule, sizeof rule, "B3/S23:P%d,%d", side, side);
    write_soup("field.rle", side, rule);
    struct cost costs[2];
    time_in_turn((const char *[]){"bgolly", "-q", "-q", "-m", "1000", "field.rle", NULL},
                 (const char *[]){"bgolly", "-q", "-q", "-m", "0", "field.rle", NULL}, 1, costs);
    return (double)side * side * (double)GENERATIONS / (costs[0].seconds - costs[1].seconds) / 1e9;
}

/* The loop that a student writes: a byte for each cell, inside a dead border. */
static double naive_rate(int side) {
    enum { STEPS = 20 };
    ptrdiff_t row = side + 2, size = row * row;
    uint8_t *cells = calloc(2, (size_t)size);
    if (!cells)
        die("out of memory");
    uint64_t seed = 1;
    for (ptrdiff_t y = 1; y <= side; y++)
        for (ptrdiff_t x = 1; x <= side; x++)
            cells[y * row + x] = random_bits(&seed) & 1;
    double start = clock_seconds();
    for (ptrdiff_t step = 0; step < STEPS; step++) {
        const uint8_t *now = cells + step % 2 * size;
        uint8_t *next = cells + (step + 1) % 2 * size;
        for (ptrdiff_t y = 1; y <= side; y++)
            for (ptrdiff_t at = y * row + 1; at <= y * row + side; at++) {
                int count = now[at - row - 1] + now[at - row] + now[at - row + 1] + now[at - 1] +
                            now[at + 1] + now[at + row - 1] + now[at + row] + now[at + row + 1];
                next[at] = count == 3 || (count == 2 && now[at]);
            }
    }
    double seconds = clock_seconds() - start;
    bool has_life = memchr(cells, 1, (size_t)size) != NULL; /* so that the work cannot be dropped */
    free(cells);
    return has_life ? (double)side * side * (double)STEPS / seconds / 1e9 : 0;
}

/* In percent of the limit. Three-input gates leave loads and stores a larger part of the work. */
static double life_target(void) {
    const char *kernel = "";
    moore_kernel_name(&kernel, NULL);
    return strcmp(kernel, "avx512") == 0 ? 55 : 65;
}

static void bench_side(int side, int repeats) {
    bool is_large = side >= 4096;
    double ours[2] = {0}, limit[2] = {0};
    for (int i = 0; i < repeats; i++)
        for (unsigned threads = 1; threads <= 1u + is_large; threads++) {
            limit[threads - 1] = fmax(limit[threads - 1], measure_limit(threads) / 1e9);
            ours[threads - 1] = fmax(ours[threads - 1], time_stepper(&life, side, threads));
        }
    char work[64];
    snprintf(work, sizeof work, "dense Life, %dx%d", side, side);
    struct figure rate = {"Gcell/s", ours[0]};
    report(work, rate, (struct figure){"the limit", limit[0]}, SHARE_AT_LEAST, life_target());
    if (side <= 4096) {
        report(work, rate, (struct figure){"bgolly", bgolly_rate(side)}, FASTER_BY_RATE, 0);
        report(work, rate, (struct figure){"the naive loop", naive_rate(side)}, FASTER_BY_RATE, 0);
    }
    snprintf(work, sizeof work, "dense Life, %dx%d, gain of two threads", side, side);
    if (is_large)
        report(work, (struct figure){"x", ours[1] / ours[0]},
               (struct figure){"the limit's", limit[1] / limit[0]}, SHARE_AT_LEAST, 85);
}

/* The block turned by a quarter, or else mirrored. */
static unsigned moved(unsigned block, bool is_turned) {
    unsigned result = 0;
    for (unsigned i = 0; i < 9; i++)
        result |= (block >> i & 1) << (is_turned ? i % 3 * 3 + 2 - i / 3 : i / 3 * 3 + 2 - i % 3);
    return result;
}

/* Blocks of one class get the same next state. */
static unsigned class_of(unsigned block, bool is_isotropic) {
    if (!is_isotropic)
        return 2 * (unsigned)__builtin_popcount(block) + (block & BLOCK_CENTRE ? 1 : 0);
    unsigned least = block;
    for (int i = 1; i < 8; i++) {
        block = moved(block, i != 4);
        least = MIN(least, block);
    }
    return least;
}

static void bench_rules(const char *work, bool is_isotropic, double target) {
    uint64_t seed = 1;
    double slowest = INFINITY, life_rate = 0;
    for (int i = 0; i < RULES; i++) {
        bool by_class[BLOCK_COUNT] = {false};
        for (size_t j = 1; j < BLOCK_COUNT; j++)
            by_class[j] = random_bits(&seed) & 1;
        struct rule rule = {.states = 2};
        for (unsigned block = 0; block < BLOCK_COUNT; block++)
            rule.next[block] = by_class[class_of(block, is_isotropic)];
        double rate = 0;
        for (int repeat = 0; repeat < 5; repeat++) {
            rate = fmax(rate, time_stepper(&rule, RULE_SIDE, 1));
            life_rate = fmax(life_rate, time_stepper(&life, RULE_SIDE, 1));
        }
        slowest = fmin(slowest, rate);
    }
    report(work, (struct figure){"Gcell/s", slowest}, (struct figure){"B3/S23", life_rate},
           SHARE_AT_LEAST, target);
}

void bench_dense(const char *moore) {
    (void)moore;
    rule_life(&life);
    bench_side(1024, 15);
    bench_side(4096, 7);
    bench_side(16384, 3);
    bench_rules("the slowest of 8 random B/S rules", false, 60);
    bench_rules("the slowest of 8 random isotropic rules", true, 15);
}
