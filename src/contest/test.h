/* What stands behind the public moore_test. */
#ifndef MOORE_CONTEST_TEST_H
#define MOORE_CONTEST_TEST_H

#include "base/buffer.h"
#include "base/random.h"
#include "moore/contest.h"
#include "moore/field.h"

struct moore_test {
    moore_task task;
    const char *name; /* a literal */
    moore_field *field;
    uint64_t steps; /* 0 for Minesweeper */
    struct buffer input, answer;
};

/* The input's symbol for a dead cell, and then that for a live one. */
static inline const char *task_symbols(moore_task task) {
    return task == MOORE_TASK_LIFE ? ".X" : ".*";
}

/* Checks and copies the caller's options, with the default seed filled in. `most` receives their
 * limits, or the judge's. */
moore_status test_options_read(const moore_test_options *given, moore_test_options *options,
                               moore_test_size *most, moore_error *error);

/* Works out the answer. It takes `field` over, even if it fails. */
moore_status test_new(moore_task task, const char *name, moore_field *field, uint64_t steps,
                      const moore_limits *limits, moore_test **test, moore_error *error);

/* Makes a copy of `field` that has taken some steps. */
moore_status field_after(const moore_field *field, uint64_t steps, const moore_limits *limits,
                         moore_field **later, moore_error *error);

/* Makes a field in which each cell is alive with a chance of `density`. */
moore_status random_field(moore_test_size size, double density, struct random *random,
                          moore_field **field, moore_error *error);

#endif
