/* The TASK and the options that the 'judge' commands share. */
#ifndef MOORE_CLI_OPTIONS_CONTEST_H
#define MOORE_CLI_OPTIONS_CONTEST_H

#include "command.h"

/* `options` points to the other members, so this must not move. */
struct contest {
    moore_test_options options;
    uint64_t steps;
    double density;
};

/* Reads the first operand, --size, --steps, --density and --seed. */
moore_status contest_read(struct call *call, struct contest *contest);

/* The tests of the set, and the random ones of --count, which defaults to `random`. */
moore_status contest_count_tests(struct call *call, const struct contest *contest, uint64_t random,
                                 uint64_t *count);

#endif
