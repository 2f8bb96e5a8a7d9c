/* The test set: the cases that solutions get wrong. */
#ifndef MOORE_CONTEST_TEST_SET_H
#define MOORE_CONTEST_TEST_SET_H

#include "contest/test.h"

struct test_case {
    const char *name;
    unsigned tasks;           /* bit 1 << task, for each that has this case */
    int width, height, steps; /* a negative one counts back from the limit, which is -1 */

    /* The field is drawn by a function, or is a built-in pattern with its corner at x, y, or else
     * is random, with `percent` of its cells alive. */
    bool (*is_alive)(size_t x, size_t y, moore_test_size size);
    const char *pattern;
    unsigned x, y, percent;
};

/* NULL past the end of the set. */
const struct test_case *test_case_at(moore_task task, uint64_t number);

/* Its size, cut down to the limits. */
moore_test_size test_case_size(const struct test_case *test_case, moore_test_size most);

/* Makes the field of a case that is not random. */
moore_status test_case_draw(const struct test_case *test_case, moore_test_size size,
                            moore_field **field, moore_error *error);

#endif
