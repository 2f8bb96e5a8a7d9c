/* Every pattern in a folder of Golly's, against the better of bgolly's QuickLife and HashLife, and
 * against the better of our own fixed engines. Then those that have a rule file, against its
 * RuleLoader. Whole processes on one core, in processor time. */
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

static void remark_if_behind(const char *path, double speed, double memory) {
    if (speed < 1 || memory > 1)
        printf("  %s: %.2f times as fast as bgolly, in %.2f of its memory\n",
               strrchr(path, '/') + 1, speed, memory);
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
            remark_if_behind(paths[i], speeds[count], memories[count]);
            count++;
        }
        free(paths[i]);
    }
    if (count == 0)
        die("there are no patterns in %s", golly_pattern(folder));
    report_ratios(folder, "speed", speeds, count, FASTER_BY_RATE, "the peer",
                  (double[]){target, 1});
    chart_add(folder, speeds, count);
    report_ratios(folder, "memory", memories, count, TIMES_AT_MOST, "the peer", (double[]){0, 1});
    report_ratios(folder, "time", choices, count, TIMES_AT_MOST, "the best engine",
                  (double[]){0, 1.3});
}

/* Whether the pattern's rule has a file among Golly's. If so, it stores the pattern's generation.
 */
static bool has_table(const char *moore, const char *path, unsigned long long *generation) {
    char summary[4096] = "", file[256];
    struct cost cost;
    if (!run_within((const char *[]){moore, "convert", path, "--json", "--keep-marks", NULL},
                    "sweep.out", 10, &cost))
        return false;
    FILE *output = fopen("sweep.out", "r");
    if (!output || !fgets(summary, sizeof summary, output))
        die("cannot read the summary of %s", path);
    fclose(output);
    *generation = strtoull(strchr(summary, ':') + 1, NULL, 10);
    const char *rule = strstr(summary, "\"rule\":\"") + strlen("\"rule\":\"");
    snprintf(file, sizeof file, "../Rules/%.*s.rule", (int)strcspn(rule, ":\""), rule);
    return access(golly_pattern(file), R_OK) == 0;
}

/* These patterns differ a millionfold in cost. So each runs for the first of 64, 256, 1024 and so
 * on generations at which RuleLoader's run is no longer a short one, or else for 2^20. */
static struct costs measure_table(const char *moore, const char *path, unsigned long long start) {
    const struct cost none = {INFINITY, 0, INFINITY};
    struct costs costs = {none, none, {0, 0, 0}};
    char count[24], end[24], rules[4096];
    snprintf(rules, sizeof rules, "%s", golly_pattern("../Rules/"));
    const char *ours[] = {moore,    "run",       path, "-g",           count,
                          "--json", "--threads", "1",  "--keep-marks", NULL};
    const char *theirs[] = {"bgolly", "-q", "-q", "-a", "RuleLoader", "-s",
                            rules,    "-m", end,  path, NULL};
    for (unsigned steps = 64; steps <= 1 << 20 && costs.peer.processor_seconds < short_seconds;
         steps *= 4) {
        snprintf(count, sizeof count, "%u", steps);
        snprintf(end, sizeof end, "%llu", start + steps);
        costs.peer = run_process(theirs, "sweep.out");
    }
    for (int repeat = 0; repeat < SHORT_REPEATS; repeat++) {
        keep_better(ours, &costs.automatic);
        if (repeat > 0 && costs.peer.processor_seconds < 5 * short_seconds)
            keep_better(theirs, &costs.peer);
    }
    return costs;
}

static bool has_golly(void) {
    if (is_installed("bgolly") && access(golly_pattern(""), R_OK) == 0)
        return true;
    printf("The sweeps are left out: they need bgolly and %s.\n", golly_pattern(""));
    return false;
}

void bench_tables(const char *moore) {
    static double speeds[MOST_PATTERNS], memories[MOST_PATTERNS];
    size_t count = 0;
    if (!has_golly())
        return;
    path_count = 0;
    nftw(golly_pattern(""), add_path, 8, 0);
    for (size_t i = 0; i < path_count; i++) {
        unsigned long long start = 0;
        if (has_table(moore, paths[i], &start)) {
            struct costs costs = measure_table(moore, paths[i], start);
            speeds[count] = costs.peer.processor_seconds / costs.automatic.processor_seconds;
            memories[count] = costs.automatic.bytes / costs.peer.bytes;
            remark_if_behind(paths[i], speeds[count], memories[count]);
            count++;
        }
        free(paths[i]);
    }
    if (count == 0)
        die("no pattern in %s has a rule file", golly_pattern(""));
    report_ratios("rule tables", "speed", speeds, count, FASTER_BY_RATE, "RuleLoader",
                  (double[]){2, 1 / 1.2});
    chart_add("Rule tables", speeds, count);
    report_ratios("rule tables", "memory", memories, count, TIMES_AT_MOST, "RuleLoader",
                  (double[]){0, 1});
}

void bench_sweep(const char *moore) {
    if (!has_golly())
        return;
    sweep_folder(moore, "Life", "65536", 4);
    sweep_folder(moore, "Life-Like", "4096", 3);
    sweep_folder(moore, "Non-Totalistic", "4096", 3);
}
