/* The public structs whose first member is their own size, as it was when the caller was compiled.
 * They grow only at their end, so a caller may know fewer members than the library, or more. */
#ifndef MOORE_BASE_OPTIONS_H
#define MOORE_BASE_OPTIONS_H

#include "moore/base.h"

/* Fails if the caller has set a member that this version lacks. `given` may be NULL. */
#define OPTIONS_CHECK(given, error) options_check(given, sizeof *(given), error)

/* Checks `given` and copies it. The members that the caller lacks become zero. */
#define OPTIONS_READ(copy, given, error)                                                           \
    options_read(copy, sizeof *(copy), sizeof *(copy), given, error)

/* Likewise for a struct that has grown. A size of 0 stands for the members of version 0.1. */
#define GROWN_OPTIONS_READ(copy, first_new_member, given, error)                                   \
    options_read(copy, sizeof *(copy), offsetof(__typeof__(*(copy)), first_new_member), given,     \
                 error)

/* Copies a struct of results to the caller's, as far as that reaches. Members that this version
 * lacks become zero. Fails if the caller's size is not set. */
#define RESULTS_WRITE(given, results, error)                                                       \
    results_write(given, results, sizeof *(results), sizeof *(results), error)

moore_status options_check(const void *given, size_t size, moore_error *error);
moore_status options_read(void *copy, size_t size, size_t first_size, const void *given,
                          moore_error *error);
moore_status results_write(void *given, const void *results, size_t size, size_t first_size,
                           moore_error *error);

#endif
