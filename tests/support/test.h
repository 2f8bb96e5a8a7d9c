/* cmocka, and what most tests need beside it. */
#ifndef MOORE_TESTS_SUPPORT_TEST_H
#define MOORE_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/arithmetic.h"
#include "moore/moore.h"

/* Defines a test, without cmocka's unused argument. */
#define TEST(name) static void name(__attribute__((unused)) void **state)

/* The bytes of a string literal, zeros included. */
#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

/* Fails with the error's message unless `status` is MOORE_OK. */
#define assert_ok(status, error) assert_ok_at(status, error, __FILE__, __LINE__)
void assert_ok_at(moore_status status, const moore_error *error, const char *file, int line);

/* Fails unless the error is at `place`, given as "LINE:COLUMN", and its message holds `words`. */
#define assert_error(error, place, words) assert_error_at(error, place, words, __FILE__, __LINE__)
void assert_error_at(const moore_error *error, const char *place, const char *words,
                     const char *file, int line);

/* Collects what is written to a sink. Start from zero, and free `text`, which ends with a NUL. */
struct capture {
    char *text;
    size_t size;
};
moore_sink capture_sink(struct capture *capture);

/* Like moore_span_source, but it hands over one byte at a time, as a slow pipe may. */
moore_source bytewise_source(moore_span *span);

#endif
