/* The benchmark. Machines differ and are noisy, so every result is a ratio of two figures from the
 * same run, and each figure is the best of several repeats. */
#ifndef MOORE_BENCH_BENCH_H
#define MOORE_BENCH_BENCH_H

#include "oracle/board.h"

#include <stdio.h>

/* The groups of results. They run in a scratch folder; `moore` is the command's full path. */
void bench_deal(const char *moore);
void bench_dense(const char *moore);
void bench_judge(const char *moore);
void bench_odds(const char *moore);
void bench_plane(const char *moore);
void bench_soup(const char *moore);

/* Prints a row: what was measured, our figure, the one it is compared with, and their ratio. */
void report(const char *work, double ours, const char *unit, const char *other_name, double other,
            const char *ratio_name, double ratio);

__attribute__((noreturn, format(printf, 1, 2))) void die(const char *format, ...);

/* The cell updates a second that this core's vector gates allow. */
double measure_limit(void);

struct cost {
    double seconds, bytes; /* from start to exit, and at the peak */
    double processor_seconds;
};

/* Runs a command, whose words end with NULL, with its standard output in the file `output`. */
struct cost run_process(const char *const *words, const char *output);

/* Runs two commands in turn, `repeats` times, and keeps the lowest costs of each. */
void race(const char *const *first, const char *const *second, int repeats, struct cost costs[2]);

bool is_installed(const char *program);

/* Seeded fields, of which `percent` of the cells are alive. */
struct board bench_board(int side, int percent);
void write_field(const char *path, const char *header, int side, int percent, char live);
void write_rle(const char *path, struct board board, const char *rule);

#endif
