/* The work and the memory that an analysis spends. Work is counted in steps of about a nanosecond,
 * not read from a clock, so a search that is cut short ends alike on every machine. */
#ifndef MOORE_MINES_ODDS_EFFORT_H
#define MOORE_MINES_ODDS_EFFORT_H

#include "base/error.h"
#include "base/job.h"

struct effort {
    struct job *job;
    uint64_t spent;
    uint64_t bound; /* spending past it fails with MOORE_TIMED_OUT, and sets `is_exhausted` */
    bool is_exhausted;
    uint64_t next_check; /* of the job's clock */
};

moore_status effort_check(struct effort *effort);

static inline moore_status effort_spend(struct effort *effort, uint64_t work) {
    effort->spent += work;
    if (effort->spent <= effort->bound && effort->spent < effort->next_check)
        return MOORE_OK;
    return effort_check(effort);
}

/* Sets the bound to `work` more than has been spent. */
void effort_allow(struct effort *effort, uint64_t work);

/* Allows what counting a position may take: all the time that the job has, or else the default. */
void effort_allow_all(struct effort *effort);

/* The status of work that could be done without: running past the bound is then no failure. */
static inline moore_status effort_forgive(const struct effort *effort, moore_status status) {
    return effort->is_exhausted ? MOORE_OK : status;
}

/* Arrays that are charged to the job's budget, and are used again and again. Start from zero. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *at; /* NOLINT(bugprone-macro-parentheses): it is a type */                           \
        size_t count, capacity;                                                                    \
    }
#define RESERVE(effort, array, needed)                                                             \
    ((needed) <= (array).capacity                                                                  \
         ? MOORE_OK                                                                                \
         : effort_reserve(effort, &(array).at, &(array).capacity, needed, sizeof *(array).at))
#define RELEASE(effort, array)                                                                     \
    array_free((array).at, (array).capacity, sizeof *(array).at, &(effort)->job->budget)

/* It keeps arrays short enough for indices of 32 bits. */
moore_status effort_reserve(struct effort *effort, void *block_pointer, size_t *capacity,
                            size_t needed, size_t item_size);

#endif
