/* Testing a solution of the two judge tasks: making inputs, validating them, comparing outputs and
 * shrinking failures. Running the solution is left to the caller. See docs/fields.md. */
#ifndef MOORE_CONTEST_H
#define MOORE_CONTEST_H

#include "moore/base.h"

typedef enum moore_task {
    MOORE_TASK_LIFE, /* the judge allows 200 by 200 cells, and 200 steps */
    MOORE_TASK_MINES /* 1000 by 1000 cells */
} moore_task;

/* Start from MOORE_TEST_OPTIONS_INIT, which lets later versions add members. */
typedef struct moore_test_options {
    size_t size; /* sizeof(moore_test_options) */
    moore_task task;
    size_t width, height;  /* the most allowed, of up to 2^28 cells; default: the judge's limits */
    const uint64_t *steps; /* likewise, for Life */
    const double *density; /* of random fields, from 0 to 1; default: drawn for each */
    const char *seed;      /* default: "moore" */
} moore_test_options;

#define MOORE_TEST_OPTIONS_INIT                                                                    \
    { sizeof(moore_test_options), MOORE_TASK_LIFE, 0, 0, NULL, NULL, NULL }

/* Tests */

/* An input, with its right answer. One that is generated depends on the arguments alone, on every
 * platform, and its random field still changes at the last step if such a one is found. */
typedef struct moore_test moore_test;

/* A random test with exactly the size and steps that the options give. Those that they leave out
 * are drawn within the judge's limits. */
MOORE_API moore_status moore_test_random(const moore_test_options *options,
                                         const moore_limits *limits, moore_test **test,
                                         moore_error *error);

/* The test set covers what solutions get wrong, from the smallest case to the largest. */
MOORE_API size_t moore_test_set_size(moore_task task);

/* Test `number` of the set, from 0. Past its end come random tests, most of them small. */
MOORE_API moore_status moore_test_numbered(const moore_test_options *options, uint64_t number,
                                           const moore_limits *limits, moore_test **test,
                                           moore_error *error);

/* A random test on which each slip gives an output of its own, as far as the limits allow. */
MOORE_API moore_status moore_test_for_slips(const moore_test_options *options, moore_test **test,
                                            moore_error *error);

/* Reads an input of any size, in any of the spellings in docs/fields.md. */
MOORE_API moore_status moore_test_read(moore_task task, moore_source source,
                                       const moore_limits *limits, moore_test **test,
                                       moore_error *error);
MOORE_API void moore_test_free(moore_test *test);

/* What an input's header says. Minesweeper has 0 steps. */
typedef struct moore_test_size {
    size_t width, height;
    uint64_t steps;
} moore_test_size;

MOORE_API moore_test_size moore_test_measure(const moore_test *test);

/* Lower-case words and hyphens, such as "one-row". It outlasts the test. */
MOORE_API const char *moore_test_name(const moore_test *test);

/* These texts belong to the test. */
MOORE_API const char *moore_test_input(const moore_test *test);
MOORE_API const char *moore_test_answer(const moore_test *test);

/* Fails with MOORE_BAD_INPUT, and the place of the first fault, unless the bytes are exactly in the
 * judge's format and within the limits of the options. */
MOORE_API moore_status moore_test_validate(const moore_test_options *options, moore_source source,
                                           moore_error *error);

/* Outputs */

typedef enum moore_grade {
    MOORE_ACCEPTED,
    MOORE_WRONG_ANSWER,
    MOORE_PRESENTATION_ERROR /* only blanks, line ends or the encoding differ */
} moore_grade;

/* A well-known mistake in a solution. */
typedef enum moore_slip {
    MOORE_SLIP_IN_PLACE,
    MOORE_SLIP_WRAPPING,
    MOORE_SLIP_COUNTING_ITSELF,
    MOORE_SLIP_SWAPPED,
    MOORE_SLIP_STEP_TOO_MANY,
    MOORE_SLIP_STEP_TOO_FEW,
    MOORE_SLIP_NO_DIAGONALS,
    MOORE_SLIP_EDGES_SKIPPED
} moore_slip;

/* Such as "updating in place"; NULL past the last slip. */
MOORE_API const char *moore_slip_name(moore_slip slip);

/* Start from MOORE_COMPARISON_INIT, which lets later versions add members. */
typedef struct moore_comparison {
    size_t size; /* sizeof(moore_comparison) */
    moore_grade grade;
    char reason[320]; /* worded like an error's message; "" if accepted */

    /* The rest is zero, except for a wrong answer. */
    unsigned slips;     /* bit 1 << slip, for each one that would give this output */
    size_t row, column; /* from 1, of the first cell that is wrong, missing or surplus */

    /* If that cell is wrong, and was to be worked out from its neighbours: the 3x3 cells round it
     * before the last step, with a space for each outside the field, and its live neighbours. */
    char neighbourhood[3][4];
    unsigned neighbours;
} moore_comparison;

#define MOORE_COMPARISON_INIT                                                                      \
    { sizeof(moore_comparison), MOORE_ACCEPTED, "", 0, 0, 0, {""}, 0 }

/* Any output of more bytes than this is a wrong answer, so the rest of it need not be kept. */
MOORE_API size_t moore_test_output_limit(const moore_test *test);

/* Compares a solution's output with the answer. It reads little more than that limit. */
MOORE_API moore_status moore_test_compare(const moore_test *test, moore_source output,
                                          const moore_limits *limits, moore_comparison *comparison,
                                          moore_error *error);

/* Shrinking */

/* Tells whether the solution fails on a test, which lasts only for the call. A status other than
 * MOORE_OK ends the shrinking, and is passed on. */
typedef moore_status moore_test_trial(void *context, const moore_test *test, bool *fails);

/* Replaces a test that fails by one with fewer cells, steps or live cells, for as long as it finds
 * one, within a bounded number of trials. Even if the call fails, `test` ends as the last that
 * failed. It never grows wider, higher or longer in steps than it began. */
MOORE_API moore_status moore_test_shrink(moore_test **test, moore_test_trial *trial, void *context,
                                         moore_error *error);

#endif
