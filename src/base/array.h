/* Growable arrays that are charged to a job's memory budget. They start as all zero. */
#ifndef MOORE_BASE_ARRAY_H
#define MOORE_BASE_ARRAY_H

#include "base/job.h"

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *at; /* NOLINT(bugprone-macro-parentheses): it is a type */                           \
        size_t count, capacity;                                                                    \
    }

/* These take any struct that has `at` and `capacity`, and evaluate it more than once. */

/* Makes room for `needed` items in all, and gives a status. New items are zero. */
#define ARRAY_RESERVE(job, array, needed)                                                          \
    ((needed) <= (array).capacity                                                                  \
         ? MOORE_OK                                                                                \
         : array_reserve(&(array).at, &(array).capacity, needed, sizeof *(array).at,               \
                         &(job)->budget, (job)->error))

/* Adds an item at the end, and gives a status. */
#define ARRAY_APPEND(job, array, ...)                                                              \
    (ARRAY_RESERVE(job, array, (array).count + 1) == MOORE_OK                                      \
         ? ((array).at[(array).count++] = (__VA_ARGS__), MOORE_OK)                                 \
         : MOORE_OUT_OF_MEMORY)

/* Leaves the array empty, and fit to be used again. */
#define ARRAY_RELEASE(job, array)                                                                  \
    (array_free((array).at, (array).capacity, sizeof *(array).at, &(job)->budget),                 \
     (void)((array) = (__typeof__(array)){0}))

#endif
