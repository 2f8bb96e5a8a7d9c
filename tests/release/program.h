/* A program written against release 0.1.0. It stands for users' programs, so it uses only that
 * release's API, and is never edited to suit the library. */
#ifndef TESTS_RELEASE_PROGRAM_H
#define TESTS_RELEASE_PROGRAM_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <moore/moore.h>

#define OK(call) assert_int_equal(call, MOORE_OK)

/* Copies bytes to just before a page that may not be touched. The copy lasts until the test ends.
 */
void *guarded(const void *bytes, size_t size);

/* A struct before such a page, so that reading or writing past its end is a crash. */
#define GUARDED(type, ...) ((type *)guarded(&(type){__VA_ARGS__}, sizeof(type)))

/* Each test runs twice: with `size` set in the options, and with it left 0. */
extern bool is_size_set;
#define OPTIONS(type, ...) GUARDED(type, .size = is_size_set ? sizeof(type) : 0, __VA_ARGS__)

/* Guarded, and made anew for each test. */
extern moore_limits *limits;
extern moore_error *error;

moore_source text_source(const char *text);

/* Empties `output`, and collects there what is written, with a NUL after it. */
moore_sink output_sink(void);
extern char output[1 << 16];
extern size_t output_size;

void test_fields(void **state);
void test_patterns(void **state);
void test_runs(void **state);
void test_identities(void **state);
void test_pictures(void **state);

void test_hints(void **state);
void test_games(void **state);
void test_odds(void **state);

void test_puzzles(void **state);
void test_searches(void **state);
void test_certificates(void **state);
void test_soups(void **state);

#endif
