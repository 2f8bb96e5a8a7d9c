/* A live universe on one thread: many short calls against one long one, cells in bulk against
 * memcpy, and a sample of every generation against bgolly. */
#include "base/job.h"
#include "bench.h"
#include "moore/moore.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REPEATS = 7, WIDTH = 1920, HEIGHT = 1080, FRAMES = 40 };

static moore_error error;

static void check(moore_status status) {
    if (status != MOORE_OK)
        die("%s", error.message);
}

static void *allocate(size_t size) {
    void *block = malloc(size);
    if (!block)
        die("out of memory");
    return memset(block, 1, size);
}

static void fill_at_random(uint8_t *states, size_t size, uint64_t *seed) {
    for (size_t i = 0; i < size; i++)
        states[i] = random_bits(seed) & 1;
}

static moore_universe *empty_universe(const char *rule) {
    moore_pattern *empty = NULL;
    moore_universe *universe = NULL;
    check(moore_pattern_new(rule, &empty, &error));
    check(moore_universe_new(empty, NULL, &universe, &error));
    moore_pattern_free(empty);
    return universe;
}

static void step(moore_universe *universe, uint64_t generations) {
    moore_limits limits = MOORE_LIMITS_INIT;
    limits.threads = 1;
    check(moore_universe_step(universe, generations, &limits, &error));
}

static void compare_calls(const char *work, const moore_pattern *start, uint64_t generations,
                          uint64_t calls, double target) {
    double best[2] = {INFINITY, INFINITY};
    for (int i = 0; i < 2 * REPEATS; i++) {
        moore_universe *universe = NULL;
        uint64_t count = i % 2 ? 1 : calls;
        check(moore_universe_new(start, NULL, &universe, &error));
        double begun = clock_thread_seconds();
        for (uint64_t call = 0; call < count; call++)
            step(universe, generations / count);
        best[i % 2] = fmin(best[i % 2], clock_thread_seconds() - begun);
        moore_universe_free(universe);
    }
    report(work, (struct figure){"s", best[0]}, (struct figure){"the single call", best[1]},
           TIMES_AT_MOST, target);
}

static void bench_calls(void) {
    enum { SIDE = 1024 };
    uint64_t seed = 1;
    uint8_t *states = allocate((size_t)SIDE * SIDE);
    moore_pattern *start = NULL;
    fill_at_random(states, (size_t)SIDE * SIDE, &seed);
    check(moore_pattern_new("B3/S23:T1024,1024", &start, &error));
    check(moore_pattern_set_cells(start, (moore_window){-SIDE / 2, -SIDE / 2, SIDE, SIDE}, states,
                                  SIDE, &error));
    compare_calls("a 1024x1024 torus, 1,000 steps of 1", start, 1000, 1000, 2);
    moore_pattern_free(start);
    free(states);

    FILE *file = fopen(golly_pattern("HashLife/metapixel-galaxy.mc.gz"), "rb");
    if (!file)
        return;
    check(moore_pattern_read(moore_file_source(file), NULL, NULL, &start, &error));
    fclose(file);
    compare_calls("metapixel-galaxy, to 2^20 in 16 calls", start, 1 << 20, 16, 1.5);
    moore_pattern_free(start);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static struct figure median(const char *name, double *seconds) {
    qsort(seconds, FRAMES, sizeof *seconds, compare_doubles);
    return (struct figure){name, 1e3 * seconds[FRAMES / 2]};
}

/* Each frame sets new cells, takes `generations` steps, and reads the window. Every figure is a
 * median, since now and then an edit pays for collecting those before it. */
static void bench_window(const char *surface, const char *rule, uint64_t generations) {
    const size_t size = (size_t)WIDTH * HEIGHT;
    const moore_window window = {-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT};
    uint8_t *in = allocate(size), *out = allocate(size);
    moore_universe *universe = empty_universe(rule);
    double copy[FRAMES], set[FRAMES], get[FRAMES];
    uint64_t seed = 2;
    for (int i = 0; i < FRAMES; i++) {
        fill_at_random(in, size, &seed);
        memcpy(out, in, size); /* so that the timed one finds both in the cache */
        double begun = clock_seconds();
        memcpy(out, in, size);
        copy[i] = clock_seconds() - begun;
        begun = clock_seconds();
        check(moore_universe_set_cells(universe, window, out, WIDTH, &error));
        set[i] = clock_seconds() - begun;
        step(universe, generations);
        begun = clock_seconds();
        check(moore_universe_get_cells(universe, window, out, WIDTH, &error));
        get[i] = clock_seconds() - begun;
        if (generations == 0 && memcmp(in, out, size) != 0)
            die("the window did not come back as it was set");
    }
    char work[64];
    snprintf(work, sizeof work, "a 1920x1080 window in, %s", surface);
    report(work, median("ms", set), median("the memcpy", copy), TIMES_AT_MOST, 4);
    snprintf(work, sizeof work, "a 1920x1080 window out, %s", surface);
    report(work, median("ms", get), median("the memcpy", copy), TIMES_AT_MOST, 4);
    moore_universe_free(universe);
    free(in);
    free(out);
}

static void bench_points(void) {
    enum { COUNT = 1000000, SIDE = 1415 }; /* every other cell of a square */
    moore_point *points = allocate(COUNT * sizeof *points);
    double set = INFINITY, get = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        uint64_t seed = 3;
        for (int64_t i = 0; i < COUNT; i++) {
            int64_t place = 2 * i + (int64_t)(random_bits(&seed) & 1);
            points[i] = (moore_point){place % SIDE, place / SIDE};
        }
        moore_universe *universe = empty_universe(NULL);
        size_t count = 0;
        double begun = clock_thread_seconds();
        check(moore_universe_set_points(universe, points, NULL, COUNT, &error));
        set = fmin(set, clock_thread_seconds() - begun);
        begun = clock_thread_seconds();
        check(moore_universe_get_points(universe, points, NULL, COUNT, &count, &error));
        get = fmin(get, clock_thread_seconds() - begun);
        moore_universe_free(universe);
    }
    report("setting a list of a million cells", (struct figure){"ms", 1e3 * set},
           (struct figure){"the reading of it", 1e3 * get}, TIMES_AT_MOST, 0);
    free(points);
}

static void bench_samples(const char *moore, const char *name, const char *generations) {
    struct cost costs[2];
    run_process((const char *[]){moore, "convert", name, NULL}, "sampled.rle");
    time_in_turn(
        (const char *[]){moore, "run", "sampled.rle", "-g", generations, "--every", "1", NULL},
        (const char *[]){"bgolly", "-m", generations, "-i", "1", "sampled.rle", NULL}, 3, costs);
    char work[64];
    snprintf(work, sizeof work, "%s, --every 1 to %s", name, generations);
    report(work, (struct figure){"s", costs[0].seconds},
           (struct figure){"bgolly", costs[1].seconds}, FASTER_BY_TIME, 2);
}

void bench_universe(const char *moore) {
    bench_calls();
    bench_window("plane", "B3/S23", 0);
    bench_window("running plane", "B3/S23", 1);
    bench_window("running torus", "B3/S23:T1920,1080", 1);
    bench_points();
    if (!is_installed("bgolly"))
        return;
    bench_samples(moore, "blinker", "300000");
    bench_samples(moore, "acorn", "100000");
    bench_samples(moore, "gosper-gun", "10000");
}
