/* Every pattern in a folder of Golly's, against the better of bgolly's QuickLife and HashLife, and
 * against the better of our own fixed engines. Whole processes on one core, in processor time. */
#include "base/arithmetic.h"
#include "bench.h"
#include "chart.h"

#include <ftw.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_PATTERNS = 1000, SHORT_REPEATS = 3 };

/* No run is waited for longer. Short ones are repeated. */
static const double longest_seconds = 30, short_seconds = 0.1;

/* nftw passes no context. */
static char *paths[MOST_PATTERNS];
static size_t path_count;

static int add_path(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)walk;
    if (type == FTW_F && path_count < MOST_PATTERNS)
        paths[path_count++] = strdup(path);
    return 0;
}

/* Runs a command unless it takes much longer than `best`, and keeps the lower cost there. */
static void keep_better(const char *const *words, struct cost *best) {
    struct cost cost;
    double limit = MIN(2 * best->seconds + 0.01, longest_seconds);
    if (run_within(words, "sweep.out", limit, &cost) &&
        cost.processor_seconds < best->processor_seconds)
        *best = cost;
}

struct costs {
    struct cost automatic, fixed, peer;
};

static struct costs measure(const char *moore, const char *path, const char *generations) {
    static const char *const engines[] = {"auto", "hash", "tiled", "dense"};
    const struct cost none = {INFINITY, 0, INFINITY};
    struct costs costs = {none, none, none};
    for (int repeat = 0; repeat < (costs.peer.seconds < short_seconds ? SHORT_REPEATS : 1);
         repeat++) {
        for (size_t i = 0; i < LENGTH(engines); i++) {
            struct cost *best = i ? &costs.fixed : &costs.automatic;
            best->seconds = i ? MIN(best->seconds, costs.automatic.seconds) : best->seconds;
            keep_better((const char *[]){moore, "run", path, "-g", generations, "--json",
                                         "--threads", "1", "--engine", engines[i], NULL},
                        best);
        }
        for (size_t i = 0; i < 2; i++)
            keep_better((const char *[]){"bgolly", "-q", "-q", "-a", i ? "QuickLife" : "HashLife",
                                         "-m", generations, path, NULL},
                        &costs.peer);
    }
    return costs;
}

/* The path of a file that both programs run, or NULL. QuickLife and HashLife do not know
 * LifeHistory, so such a pattern is rewritten without its marks. */
static const char *common_path(const char *moore, const char *path) {
    struct cost cost;
    if (!run_within((const char *[]){moore, "convert", path, NULL}, "plain.rle", 10, &cost))
        return NULL;
    const char *peer[] = {"bgolly", "-q", "-q", "-m", "0", path, NULL};
    return run_within(peer, "sweep.out", 10, &cost) ? path : "plain.rle";
}

static int compare_ratios(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report_ratios(const char *folder, const char *what, double *ratios, size_t count,
                          enum comparison comparison, const char *other, const double targets[2]) {
    qsort(ratios, count, sizeof *ratios, compare_ratios);
    bool is_speed = comparison == FASTER_BY_RATE;
    const double figures[] = {ratios[count / 2], ratios[is_speed ? 0 : count - 1]};
    for (size_t i = 0; i < 2; i++) {
        char work[64];
        snprintf(work, sizeof work, "%s, %zu patterns, %s %s", folder, count,
                 i ? "worst" : "median", what);
        report(work, (struct figure){"x", figures[i]}, (struct figure){other, 1}, comparison,
               targets[i]);
    }
}

static void sweep_folder(const char *moore, const char *folder, const char *generations,
                         double target) {
    static double speeds[MOST_PATTERNS], choices[MOST_PATTERNS], memories[MOST_PATTERNS];
    size_t count = 0;
    path_count = 0;
    nftw(golly_pattern(folder), add_path, 8, 0);
    for (size_t i = 0; i < path_count; i++) {
        const char *path = common_path(moore, paths[i]), *name = strrchr(paths[i], '/') + 1;
        struct costs costs = path ? measure(moore, path, generations) : (struct costs){0};
        double ours = costs.automatic.processor_seconds, theirs = costs.peer.processor_seconds;
        if (path && isinf(ours) && isinf(theirs)) {
            printf("  %s is left out: neither ends in %g s\n", name, longest_seconds);
        } else if (path) {
            speeds[count] = MIN(theirs, longest_seconds) / MIN(ours, longest_seconds);
            choices[count] = MAX(ours / costs.fixed.processor_seconds, 1);
            memories[count] = isinf(theirs) ? 0 : costs.automatic.bytes / costs.peer.bytes;
            if (speeds[count] < 1 || memories[count] > 1)
                printf("  %s: %.2f times as fast as bgolly, in %.2f of its memory\n", name,
                       speeds[count], memories[count]);
            count++;
        }
        free(paths[i]);
    }
    if (count == 0)
        die("there are no patterns in %s", golly_pattern(folder));
    report_ratios(folder, "speed", speeds, count, FASTER_BY_RATE, "the peer",
                  (double[]){target, 1});
    char work[64];
    snprintf(work, sizeof work, "each pattern in Golly's %s folder", folder);
    chart_add(work, "bgolly", speeds, count);
    report_ratios(folder, "memory", memories, count, TIMES_AT_MOST, "the peer", (double[]){0, 1});
    report_ratios(folder, "time", choices, count, TIMES_AT_MOST, "the best engine",
                  (double[]){0, 1.3});
}

void bench_sweep(const char *moore) {
    if (!is_installed("bgolly") || access(golly_pattern(""), R_OK) != 0) {
        printf("The sweeps are left out: they need bgolly and %s.\n", golly_pattern(""));
        return;
    }
    sweep_folder(moore, "Life", "65536", 4);
    sweep_folder(moore, "Life-Like", "4096", 3);
    sweep_folder(moore, "Non-Totalistic", "4096", 3);
}
