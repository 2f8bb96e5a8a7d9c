/* The benchmark. Machines differ and are noisy, so every result is a ratio of two figures from the
 * same run, and each figure is the best of several repeats. */
#ifndef MOORE_BENCH_BENCH_H
#define MOORE_BENCH_BENCH_H

#include "report.h"

#include <stdbool.h>
#include <stdio.h>

/* The groups of results. They run in a scratch folder; `moore` is the command's full path. */
void bench_deal(const char *moore);
void bench_dense(const char *moore);
void bench_judge(const char *moore);
void bench_odds(const char *moore);
void bench_plane(const char *moore);
void bench_python(const char *moore);
void bench_universe(const char *moore);
void bench_sweep(const char *moore);
void bench_tables(const char *moore);
void bench_soup(const char *moore);
void bench_search(const char *moore);
void bench_growth(const char *moore);

__attribute__((noreturn, format(printf, 1, 2))) void die(const char *format, ...);

/* The cell updates a second that the vector gates allow, on so many threads side by side. */
double measure_limit(unsigned threads);

struct cost {
    double seconds, bytes; /* from start to exit, and at the peak */
    double processor_seconds;
};

/* Runs a command, whose words end with NULL, with its standard output in the file `output`. */
struct cost run_process(const char *const *words, const char *output);

/* The same, for one whose exit code should not be 0. */
struct cost run_to_status(const char *const *words, const char *output, int expected);

/* The same, for one that is ended after so many `seconds`. Returns whether it exited with 0. */
bool run_within(const char *const *words, const char *output, double seconds, struct cost *cost);

/* Runs two commands in turn, `repeats` times, and keeps the lowest costs of each. */
void time_in_turn(const char *const *first, const char *const *second, int repeats,
                  struct cost costs[2]);

bool is_installed(const char *program);

/* The path of a file in Golly's Patterns folder. It lasts until the next call. */
const char *golly_pattern(const char *name);

FILE *create_file(const char *path);
void finish_file(FILE *file, const char *path);

/* Seeded squares: a judge's field, of which `percent` of the cells are alive, and RLE, of which
 * half are. */
void write_field(const char *path, const char *header, int side, int percent, char live);
void write_soup(const char *path, int side, const char *rule);

#endif
