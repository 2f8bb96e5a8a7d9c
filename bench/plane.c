/* The infinite plane, as whole processes on one core, against bgolly's better algorithm for each
 * job. */
#include "base/arithmetic.h"
#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { REPEATS = 3 };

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

/* Returns how many times as fast as bgolly we are. */
static double compare(const char *moore, const struct plane_job *job, const char *path) {
    const char *ours[] = {moore, "run",      path,   "-g", job->generations, "--json", "--threads",
                          "1",   "--engine", "auto", NULL};
    const char *theirs[] = {"bgolly", "-a", job->algorithm, "-m", job->generations, path, NULL};
    const char *fixed[LENGTH(ours)];
    memcpy(fixed, ours, sizeof ours);
    fixed[LENGTH(ours) - 2] = job->engine;

    struct cost costs[2], engines[2];
    race(ours, theirs, REPEATS, costs);
    if (number_after("first.out", "\"population\":") != number_after("second.out", ": "))
        die("%s: our population is not bgolly's", job->name);
    race(ours, fixed, REPEATS, engines);

    char work[64];
    snprintf(work, sizeof work, "%s, to %s", job->name, job->generations);
    double speed = costs[1].seconds / costs[0].seconds;
    report(work, costs[0].seconds, "s", "bgolly", costs[1].seconds, "x as fast", speed);
    report("", costs[0].bytes / 1e6, "MB", "bgolly", costs[1].bytes / 1e6, "% of it",
           100 * costs[0].bytes / costs[1].bytes);
    report("", engines[0].seconds, "s", job->engine, engines[1].seconds, "x as long",
           engines[0].seconds / engines[1].seconds);
    return speed;
}

void bench_plane(const char *moore) {
    const char *golly = getenv("GOLLY_FILES");
    char path[4096];
    snprintf(path, sizeof path, "%s/Patterns", golly ? golly : "/usr/share/golly");
    if (!is_installed("bgolly") || access(path, R_OK) != 0) {
        printf("The infinite plane is left out: it needs bgolly and %s.\n", path);
        return;
    }
    run_process((const char *[]){moore, "convert", "lidka", NULL}, "lidka.rle");
    struct board soup = bench_board(1024, 50);
    write_rle("soup.rle", soup, "B3/S23");
    board_free(soup);

    size_t folder_size = strlen(path);
    double product = 1;
    for (const struct plane_job *job = jobs; job < jobs + LENGTH(jobs); job++) {
        snprintf(path + folder_size, sizeof path - folder_size, "/%s", job->file);
        product *= compare(moore, job, strchr(job->file, '/') ? path : job->file);
    }
    size_t count = LENGTH(jobs);
    printf("The geometric mean of those %zu: %.2fx as fast as bgolly\n", count,
           pow(product, 1.0 / (double)count));
}
