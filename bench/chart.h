/* An SVG chart of how many times as fast as bgolly moore is, on a logarithmic scale. All its texts
 * are the benchmark's own, and need no escapes. */
#ifndef MOORE_BENCH_CHART_H
#define MOORE_BENCH_CHART_H

#include <stddef.h>

/* Adds a row with a dot for each ratio, and a bar up to their median. They must be in order. */
void chart_add(const char *collection, const double *ratios, size_t count);

void chart_write(const char *path);

#endif
