/* The soup census on one core, in processor time. APGLUXE may name an apgluxe binary that is built
 * for b3s23 and C1, which then gets the same soups. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

#define SOUPS "20000"
enum { REPEATS = 2 };

static double rate_of(const char *const *words) {
    return strtod(SOUPS, NULL) / run_process(words, "soup.out").processor_seconds;
}

void bench_soup(const char *moore) {
    const char *apgluxe = getenv("APGLUXE");
    const char *ours[] = {moore, "soup", "-n", SOUPS, "--seed", "bench", "--threads", "1", NULL};
    const char *theirs[] = {apgluxe, "-n", SOUPS, "-s", "bench", "-t", "1", NULL};
    double our_rate = 0, their_rate = 0;
    for (int i = 0; i < REPEATS; i++) {
        our_rate = fmax(our_rate, rate_of(ours));
        their_rate = apgluxe ? fmax(their_rate, rate_of(theirs)) : 0;
    }
    report("soup census", (struct figure){"soups/s", our_rate},
           (struct figure){"apgluxe", their_rate}, FASTER_BY_RATE, 4.5);
}
