/* What the fuzz targets share. A target takes any bytes, and aborts if a promise is broken. */
#ifndef MOORE_TESTS_FUZZ_FUZZ_H
#define MOORE_TESTS_FUZZ_FUZZ_H

#include "base/buffer.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

/* Small, so that an input that asks for much work is soon over. */
extern const moore_limits fuzz_limits;

/* Whether the call went well. If not, the error must be one that bad input may cause, and fit to
 * be shown. */
bool succeeded(moore_status status, const moore_error *error);

/* UTF-8 with no control character but '\n'. */
bool is_printable(const char *text);

/* The input up to its first NUL, from malloc. */
char *string_of(moore_span input);

/* Reads a source, and describes all that it held. */
typedef moore_status describer(moore_source source, struct buffer *description, moore_error *error);

/* Reads the input at once and a byte at a time, and expects the same outcome. */
void expect_same_however_cut(moore_span input, describer *describe);

/* The targets. */
void fuzz_field(moore_span input);
void fuzz_minefields(moore_span input);
void fuzz_validate(moore_span input);
void fuzz_output(moore_span input);
void fuzz_position(moore_span input);
void fuzz_mbf(moore_span input);
void fuzz_tatham(moore_span input);
void fuzz_pattern(moore_span input);
void fuzz_rule(moore_span input);
void fuzz_rule_file(moore_span input);
void fuzz_count(moore_span input);
void fuzz_puzzle(moore_span input);
void fuzz_checkpoint(moore_span input);
void fuzz_manifest(moore_span input);
void fuzz_drat(moore_span input);

#endif
