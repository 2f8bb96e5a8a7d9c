/* Union-find with path halving, on the numbers below a count. A set's root is its least member. */
#ifndef MOORE_REFERENCE_UNION_FIND_H
#define MOORE_REFERENCE_UNION_FIND_H

#include "base/arithmetic.h"
#include "base/error.h"
#include "reference/cell_set.h"

/* Start from zero. */
struct union_find {
    ARRAY(size_t) parents;
};

/* Puts each number in a set of its own. */
static inline moore_status union_find_reset(struct stepper *stepper, struct union_find *sets,
                                            size_t count) {
    TRY(ARRAY_RESERVE(stepper->job, sets->parents, count));
    for (size_t i = 0; i < count; i++)
        sets->parents.at[i] = i;
    return MOORE_OK;
}

static inline void union_find_release(struct stepper *stepper, struct union_find *sets) {
    ARRAY_RELEASE(stepper->job, sets->parents);
}

static inline size_t union_find_root(struct union_find *sets, size_t member) {
    size_t *parents = sets->parents.at;
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

static inline void union_find_join(struct union_find *sets, size_t a, size_t b) {
    a = union_find_root(sets, a);
    b = union_find_root(sets, b);
    sets->parents.at[MAX(a, b)] = MIN(a, b);
}

#endif
