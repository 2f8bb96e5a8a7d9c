/* The results, as a table and as JSON. */
#ifndef MOORE_BENCH_REPORT_H
#define MOORE_BENCH_REPORT_H

/* How two figures make a ratio, and on which side of its target that should lie. */
enum comparison {
    FASTER_BY_RATE, /* ours over the other: at least the target */
    FASTER_BY_TIME, /* the other over ours: at least the target */
    SHARE_AT_LEAST, /* ours as a percentage of the other */
    SHARE_AT_MOST,
    TIMES_AT_MOST /* ours over the other */
};

struct figure {
    const char *name; /* the unit of ours, or what the other is; it must last */
    double value;     /* 0 for a peer that is not installed */
};

/* Prints a row of the table, and keeps it. A `target` of 0 means none. Returns the ratio.
 * A speed against another program is charted too; names that start with "the" are not programs. */
double report(const char *work, struct figure ours, struct figure other, enum comparison comparison,
              double target);

void report_print_heading(const char *kernel);
void report_write_json(const char *path, const char *kernel);

#endif
