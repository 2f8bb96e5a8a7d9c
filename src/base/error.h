/* Failing with a message. */
#ifndef MOORE_BASE_ERROR_H
#define MOORE_BASE_ERROR_H

#include "moore/base.h"

/* A place in a text, counted from 1. */
struct place {
    uint64_t line, column;
};

/* Returns from the calling function unless `call` gives MOORE_OK. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        moore_status tried = (call);                                                               \
        if (tried != MOORE_OK)                                                                     \
            return tried;                                                                          \
    } while (0)

/* Each of these describes a failure in `error` and evaluates to its status. They are macros so that
 * static analysis sees that status. */
#define FAIL(error, status, ...)                                                                   \
    (error_describe(error, status, (struct place){0, 0}, __VA_ARGS__), (moore_status)(status))
#define FAIL_AT(error, place, ...)                                                                 \
    (error_describe(error, MOORE_BAD_INPUT, place, __VA_ARGS__), (moore_status)MOORE_BAD_INPUT)
#define FAIL_MEMORY(error) FAIL(error, MOORE_OUT_OF_MEMORY, "out of memory")

/* Control characters and broken UTF-8 become '?', so a message may quote its input. */
__attribute__((format(printf, 4, 5))) void error_describe(moore_error *error, moore_status status,
                                                          struct place place, const char *format,
                                                          ...);

/* The ending of "1 row" and "2 rows". */
static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* Whether a failure only means that the answer stays unknown. */
static inline bool status_is_limit(moore_status status) {
    return status == MOORE_OUT_OF_MEMORY || status == MOORE_TIMED_OUT || status == MOORE_CANCELLED;
}

#endif
