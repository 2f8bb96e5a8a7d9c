/* Disjoint sets of the numbers below a count. Each set's root is its least member. */
#ifndef MOORE_REFERENCE_SETS_H
#define MOORE_REFERENCE_SETS_H

#include "base/arithmetic.h"
#include "base/error.h"
#include "reference/cell_set.h"

struct sets {
    size_t *parents;
    size_t capacity;
};

/* Puts each number in a set of its own. */
static inline moore_status sets_reset(struct stepper *stepper, struct sets *sets, size_t count) {
    TRY(RESERVE(stepper, sets->parents, sets->capacity, count));
    for (size_t i = 0; i < count; i++)
        sets->parents[i] = i;
    return MOORE_OK;
}

static inline void sets_release(struct stepper *stepper, struct sets *sets) {
    RELEASE(stepper, sets->parents, sets->capacity);
}

static inline size_t sets_root(struct sets *sets, size_t member) {
    size_t *parents = sets->parents;
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

static inline void sets_join(struct sets *sets, size_t a, size_t b) {
    a = sets_root(sets, a);
    b = sets_root(sets, b);
    sets->parents[MAX(a, b)] = MIN(a, b);
}

#endif
