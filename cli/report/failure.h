/* Describing failures, and telling the user. */
#ifndef MOORE_CLI_REPORT_FAILURE_H
#define MOORE_CLI_REPORT_FAILURE_H

#include "basics.h"

#include <moore/moore.h>

/* Returns from the calling function unless `call` gives MOORE_OK. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        moore_status tried = (call);                                                               \
        if (tried != MOORE_OK)                                                                     \
            return tried;                                                                          \
    } while (0)

/* Describes a failure in `error`, and evaluates to its status. */
#define FAIL(error, status, ...)                                                                   \
    (failure_describe(error, status, __VA_ARGS__), (moore_status)(status))

/* The arguments may quote the message that `error` held before. */
__attribute__((format(printf, 3, 4))) void failure_describe(moore_error *error, moore_status status,
                                                            const char *format, ...);

/* "FILE:LINE:COLUMN: message", without the parts that are NULL or 0. */
struct placed_message {
    char text[512];
};
struct placed_message failure_with_place(const moore_error *error, const char *file);

/* Prints "moore: FILE:LINE:COLUMN: message", without the parts that are NULL or 0. */
void failure_print(const moore_error *error, const char *file);

/* Prints "moore: message" on standard error, for something that is no failure. */
__attribute__((format(printf, 1, 2))) void remark(const char *format, ...);

#endif
