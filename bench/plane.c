/* The infinite plane, as whole processes on one core, against bgolly's better algorithm for each
 * job. */
#include "base/arithmetic.h"
#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { REPEATS = 3, SHORT_REPEATS = 15 };

static const struct plane_job {
    const char *name, *generations;
    const char *file; /* in Golly's Patterns folder if it has a slash, and otherwise made here */
    const char *algorithm, *engine; /* the better of bgolly's, and of ours */
} jobs[] = {
    {"Lidka", "30000", "lidka.rle", "QuickLife", "tiled"},
    {"1024x1024 soup", "10000", "soup.rle", "QuickLife", "tiled"},
    {"metapixel-galaxy", "2^20", "HashLife/metapixel-galaxy.mc.gz", "HashLife", "hash"},
    {"Turing machine", "2^20", "Life/Signal-Circuitry/Turing-Machine-3-state.rle", "HashLife",
     "hash"},
    {"metacatacryst", "2^28", "HashLife/metacatacryst.mc", "HashLife", "hash"},
    {"demonoid", "2^16", "HashLife/demonoid-c512-hashlife-friendly.mc.gz", "HashLife", "hash"},
    {"unlimited-novelty", "2^17", "HashLife/unlimited-novelty.mc", "HashLife", "hash"},
};

/* The digits after the last `mark` in a file, which may have commas among them. */
static unsigned long long number_after(const char *path, const char *mark) {
    char text[4096] = "";
    FILE *file = fopen(path, "r");
    if (!file || fread(text, 1, sizeof text - 1, file) == 0)
        die("cannot read %s", path);
    fclose(file);
    const char *digit = "";
    for (const char *found = text; (found = strstr(found, mark)) != NULL; found++)
        digit = found + strlen(mark);
    unsigned long long number = 0;
    for (; *digit == ',' || (*digit >= '0' && *digit <= '9'); digit++)
        number = *digit == ',' ? number : 10 * number + (unsigned)(*digit - '0');
    return number;
}

static bool uses_hashlife(const struct plane_job *job) {
    return strcmp(job->engine, "hash") == 0;
}

/* Stores our costs and bgolly's. */
static void compare(const char *moore, const struct plane_job *job, const char *path,
                    struct cost costs[2]) {
    const char *ours[] = {moore, "run",      path,   "-g", job->generations, "--json", "--threads",
                          "1",   "--engine", "auto", NULL};
    const char *theirs[] = {"bgolly", "-a", job->algorithm, "-m", job->generations, path, NULL};
    const char *fixed[LENGTH(ours)];
    memcpy(fixed, ours, sizeof ours);
    fixed[LENGTH(ours) - 2] = job->engine;

    struct cost engines[2];
    int repeats = uses_hashlife(job) ? REPEATS : SHORT_REPEATS;
    time_in_turn(ours, theirs, repeats, costs);
    if (number_after("first.out", "\"population\":") != number_after("second.out", ": "))
        die("%s: our population is not bgolly's", job->name);
    time_in_turn(ours, fixed, repeats, engines);

    char work[64];
    snprintf(work, sizeof work, "%s, to %s", job->name, job->generations);
    report(work, (struct figure){"s", costs[0].seconds},
           (struct figure){"bgolly", costs[1].seconds}, FASTER_BY_TIME, uses_hashlife(job) ? 0 : 5);
    report(work, (struct figure){"MB", costs[0].bytes / 1e6},
           (struct figure){"bgolly", costs[1].bytes / 1e6}, SHARE_AT_MOST,
           uses_hashlife(job) ? 60 : 0);
    report(work, (struct figure){"s", engines[0].seconds},
           (struct figure){uses_hashlife(job) ? "--engine hash" : "--engine tiled",
                           engines[1].seconds},
           TIMES_AT_MOST, 1.5);
}

static void compare_reading(const char *moore) {
    write_soup("large.rle", 11500, "B3/S23");
    struct cost costs[2];
    time_in_turn((const char *[]){moore, "run", "large.rle", "-g", "0", "--json", NULL},
                 (const char *[]){"bgolly", "-m", "0", "large.rle", NULL}, REPEATS, costs);
    if (number_after("first.out", "\"population\":") != number_after("second.out", ": "))
        die("the large RLE: our population is not bgolly's");
    report("reading 100 MB of RLE", (struct figure){"s", costs[0].seconds},
           (struct figure){"bgolly", costs[1].seconds}, FASTER_BY_TIME, 3);
}

void bench_plane(const char *moore) {
    const char *path = golly_pattern("");
    if (!is_installed("bgolly") || access(path, R_OK) != 0) {
        printf("The infinite plane is left out: it needs bgolly and %s.\n", path);
        return;
    }
    run_process((const char *[]){moore, "convert", "lidka", NULL}, "lidka.rle");
    write_soup("soup.rle", 1024, "B3/S23");

    double ours = 1, theirs = 1, count = 0;
    for (const struct plane_job *job = jobs; job < jobs + LENGTH(jobs); job++) {
        struct cost costs[2];
        compare(moore, job, strchr(job->file, '/') ? golly_pattern(job->file) : job->file, costs);
        if (uses_hashlife(job)) {
            ours *= costs[0].seconds;
            theirs *= costs[1].seconds;
            count++;
        }
    }
    report("HashLife's five, geometric mean", (struct figure){"s", pow(ours, 1 / count)},
           (struct figure){"bgolly", pow(theirs, 1 / count)}, FASTER_BY_TIME, 3);
    compare_reading(moore);
}
