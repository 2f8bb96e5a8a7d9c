/* An SVG chart of how many times as fast as its peers moore is, on a logarithmic scale. All its
 * texts are the benchmark's own, and need no escapes. */
#ifndef MOORE_BENCH_CHART_H
#define MOORE_BENCH_CHART_H

#include <stddef.h>

/* Adds a row: a bar for one ratio, or a dot for each of several, which are in order. */
void chart_add(const char *work, const char *peer, const double *ratios, size_t count);

void chart_write(const char *path);

#endif
