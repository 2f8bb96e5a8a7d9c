/* Each job at a usual size and at ten times the work, as whole processes on one core. */
#include "base/arithmetic.h"
#include "bench.h"

/* Sides whose squares differ tenfold. */
enum { SMALL = 1000, LARGE = 3162 };

static void compare(const char *job, const char *const *small, const char *const *large) {
    struct cost costs[2];
    time_in_turn(small, large, 3, costs);
    char work[64];
    snprintf(work, sizeof work, "ten times the work: %s", job);
    report(work, (struct figure){"s", costs[1].seconds},
           (struct figure){"a tenth", costs[0].seconds}, TIMES_AT_MOST, 0);
    report(work, (struct figure){"MB", costs[1].bytes / 1e6},
           (struct figure){"a tenth", costs[0].bytes / 1e6}, TIMES_AT_MOST, 10);
}

#define MOORE(...) ((const char *[]){moore, __VA_ARGS__, NULL})
#define ALONE "--threads", "1"

void bench_growth(const char *moore) {
    write_field("small", "1000 1000 1000", SMALL, 50, 'X');
    write_field("large", "3162 3162 1000", LARGE, 50, 'X');
    compare("life", MOORE("life", "small", ALONE), MOORE("life", "large", ALONE));

    write_field("small", "1000 1000", SMALL, 20, '*');
    write_field("large", "3162 3162", LARGE, 20, '*');
    compare("hints", MOORE("mines", "small"), MOORE("mines", "large"));

    write_soup("small", SMALL, "B3/S23");
    write_soup("large", LARGE, "B3/S23");
    compare("convert", MOORE("convert", "small"), MOORE("convert", "large"));
    compare("run", MOORE("run", "small", "-g", "10000", "--json", ALONE),
            MOORE("run", "large", "-g", "10000", "--json", ALONE));

    compare("soup", MOORE("soup", "-n", "2000", ALONE), MOORE("soup", "-n", "20000", ALONE));
    compare("autoplay", MOORE("mines", "autoplay", "--games", "500", "--seed", "1", ALONE),
            MOORE("mines", "autoplay", "--games", "5000", "--seed", "1", ALONE));
#define DEAL "mines", "generate", "--no-guess", "--seed", "1", "--count", "20", "--size"
    compare("no-guess fields", MOORE(DEAL, "100x100", "--mines", "2000"),
            MOORE(DEAL, "316x316", "--mines", "20000"));
}
