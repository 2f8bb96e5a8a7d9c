/* Memoisation for a recursive function that makes squares. As in the tree, a failure sticks: every
 * later result is the empty square, and memo_end reports it. */
#ifndef MOORE_PATTERN_MEMO_H
#define MOORE_PATTERN_MEMO_H

#include "base/job.h"
#include "base/map.h"
#include "pattern/tree.h"

struct memo {
    struct tree *tree;
    struct map ids;
    struct job *job;
    moore_status status;
};

static inline void memo_init(struct memo *memo, struct tree *tree, struct job *job) {
    *memo = (struct memo){tree, .job = job};
    map_init(&memo->ids, sizeof(uint32_t), &job->budget);
}

/* Returns whether the result is known, and then gives it. */
static inline bool memo_find(const struct memo *memo, struct map_key key, uint32_t *id) {
    const uint32_t *known = map_find(&memo->ids, key);
    *id = known ? *known : 0;
    return known || memo->status != MOORE_OK || tree_failed(memo->tree);
}

/* Makes a square, and records it as the result for `key`. */
static inline uint32_t memo_add(struct memo *memo, struct map_key key, unsigned level,
                                const uint32_t quarters[4]) {
    enum { WORK_FOR_A_SQUARE = 256 };
    if (memo->status == MOORE_OK)
        memo->status = job_spend(memo->job, WORK_FOR_A_SQUARE);
    if (memo->status != MOORE_OK)
        return 0;
    uint32_t *id = map_obtain(&memo->ids, key, memo->job->error);
    if (id)
        return *id = tree_node(memo->tree, level, quarters);
    memo->status = MOORE_OUT_OF_MEMORY;
    return 0;
}

/* Releases the memo, and reports the tree's failure or its own. */
static inline moore_status memo_end(struct memo *memo) {
    map_release(&memo->ids);
    moore_status status = tree_status(memo->tree, memo->job->error);
    return status != MOORE_OK ? status : memo->status;
}

#endif
