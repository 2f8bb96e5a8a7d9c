/* The exhaustive search, on all cores. */
#include "bench.h"

#include <math.h>

void bench_search(const char *moore) {
    const char *words[] = {moore, "puzzle", "solve", "tnb", "--max-population", "7", NULL};
    double seconds = INFINITY;
    for (int i = 0; i < 2; i++)
        seconds = fmin(seconds, run_to_status(words, "search.out", 1).seconds);
    report("tnb up to 7 cells", (struct figure){"s", seconds}, (struct figure){"the goal", 20},
           FASTER_BY_TIME, 1);
}
