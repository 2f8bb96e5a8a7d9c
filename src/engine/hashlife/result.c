#include "engine/hashlife/result.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/hashlife/fine.h"
#include "pattern/tree_index.h"

#include <assert.h>

enum {
    BLOCK_LEVEL = LEAF_LEVEL + 1, /* the kernel steps these */
    NODES_BETWEEN_CHECKS = 512
};

struct evaluator {
    struct tree *tree;
    struct run_state *run;
    unsigned exponent, parity;
    unsigned leaf_generations; /* that the kernel takes at a time */
    double deadline;
    unsigned unchecked;
    bool has_stopped; /* nothing that is found from then on may be remembered */
    moore_status status;
};

/* A result_key says how far ahead the result lies, and from which parity. */
static unsigned key_for(const struct evaluator *evaluator, unsigned level) {
    return 1 + 2 * MIN(evaluator->exponent, level - 2) + evaluator->parity;
}

static void check(struct evaluator *evaluator) {
    evaluator->unchecked = 0;
    evaluator->status = job_check(evaluator->run->job);
    evaluator->has_stopped =
        evaluator->status != MOORE_OK || clock_thread_seconds() > evaluator->deadline;
}

static uint32_t step_block(struct evaluator *evaluator, const uint32_t quarters[4]) {
    struct tree *tree = evaluator->tree;
    if (evaluator->run->fine)
        return fine_middle(evaluator->run, quarters, evaluator->leaf_generations >> FINE_LEVELS);
    const uint16_t *leaves[4];
    for (unsigned i = 0; i < 4; i++)
        leaves[i] = tree_cells(tree, quarters[i])->rows;
    struct plane middle[MAX_PLANES];
    rule_step_leaves(evaluator->run->rule, evaluator->parity, evaluator->leaf_generations, leaves,
                     middle->rows);
    if (!tree_has_two_states(tree))
        return tree_leaf(tree, middle);
    return leaf_is_empty(middle, 1) ? 0 : leaf_find(tree, middle, 1, leaf_hash(middle, 1));
}

/* The middle of four squares, as it is now. */
static uint32_t middle_of(struct evaluator *evaluator, unsigned level, const uint32_t four[4]) {
    struct tree *tree = evaluator->tree;
    if (level == LEAF_LEVEL)
        return evaluator->run->fine ? fine_middle(evaluator->run, four, 0)
                                    : leaf_cut(tree, four, LEAF_SIDE / 2, LEAF_SIDE / 2);
    uint32_t quarters[4];
    for (unsigned i = 0; i < 4; i++)
        quarters[i] = tree->nodes[four[i]].quarters[SE - i];
    return tree_node(tree, level, quarters);
}

static uint32_t compute_result(struct evaluator *evaluator, uint32_t id, unsigned level);

static inline uint32_t result_of(struct evaluator *evaluator, uint32_t id, unsigned level,
                                 unsigned key) {
    const struct node *node = &evaluator->tree->nodes[id];
    return id == 0 || node->result_key == key ? node->result : compute_result(evaluator, id, level);
}

/* Finds several nodes at once, so that their cache misses overlap. */
static inline void find_nodes(struct tree *tree, unsigned level, size_t count,
                              uint32_t quarters[][4], uint32_t *ids) {
    uint64_t hashes[5];
#pragma GCC unroll 5
    for (size_t i = 0; i < count; i++) {
        hashes[i] = node_hash(level, quarters[i]);
        index_prefetch(&tree->node_store, hashes[i]);
    }
#pragma GCC unroll 5
    for (size_t i = 0; i < count; i++)
        ids[i] = node_is_empty(quarters[i]) ? 0 : node_find(tree, level, quarters[i], hashes[i]);
}

static uint32_t step_node(struct evaluator *evaluator, const uint32_t quarters[4], unsigned level) {
    struct tree *tree = evaluator->tree;
    unsigned key = key_for(evaluator, level - 1);
    const uint32_t *nw = tree->nodes[quarters[NW]].quarters,
                   *ne = tree->nodes[quarters[NE]].quarters;
    const uint32_t *sw = tree->nodes[quarters[SW]].quarters,
                   *se = tree->nodes[quarters[SE]].quarters;

    /* The quarters are the corners of the nine; these are north, west, centre, east and south. */
    uint32_t between[5][4] = {{nw[NE], ne[NW], nw[SE], ne[SW]},
                              {nw[SW], nw[SE], sw[NW], sw[NE]},
                              {nw[SE], ne[SW], sw[NE], se[NW]},
                              {ne[SW], ne[SE], se[NW], se[NE]},
                              {sw[NE], se[NW], sw[SE], se[SW]}};
    uint32_t ids[5];
    find_nodes(tree, level - 1, 5, between, ids);
    uint32_t nine[9] = {quarters[NW], ids[0],       quarters[NE], ids[1],      ids[2],
                        ids[3],       quarters[SW], ids[4],       quarters[SE]};
#pragma GCC unroll 9
    for (size_t i = 0; i < 9; i++)
        nine[i] = result_of(evaluator, nine[i], level - 1, key);

    uint32_t fours[4][4] = {{nine[0], nine[1], nine[3], nine[4]},
                            {nine[1], nine[2], nine[4], nine[5]},
                            {nine[3], nine[4], nine[6], nine[7]},
                            {nine[4], nine[5], nine[7], nine[8]}};
    if (evaluator->exponent >= level - 2) {
        find_nodes(tree, level - 1, 4, fours, ids);
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            ids[i] = result_of(evaluator, ids[i], level - 1, key);
    } else { /* the nine have gone the whole way already */
        for (size_t i = 0; i < 4; i++)
            ids[i] = middle_of(evaluator, level - 2, fours[i]);
    }
    return node_is_empty(ids) ? 0 : node_find(tree, level - 1, ids, node_hash(level - 1, ids));
}

static uint32_t compute_result(struct evaluator *evaluator, uint32_t id, unsigned level) {
    if (evaluator->has_stopped)
        return 0;
    struct node node = evaluator->tree->nodes[id];
    uint32_t result = level == BLOCK_LEVEL ? step_block(evaluator, node.quarters)
                                           : step_node(evaluator, node.quarters, level);
    evaluator->has_stopped |= tree_failed(evaluator->tree);
    if (evaluator->has_stopped)
        return 0;
    evaluator->tree->nodes[id].result = result;
    evaluator->tree->nodes[id].result_key = (uint16_t)key_for(evaluator, level);
    if (++evaluator->unchecked == NODES_BETWEEN_CHECKS)
        check(evaluator);
    return result;
}

moore_status hashlife_result(struct run_state *run, struct square *square, unsigned exponent) {
    assert(exponent + 2 <= square->level && (exponent == 0 || run_parity(run) == 0));
    struct evaluator evaluator = {run->fine ? run->fine : &run->pattern->tree,
                                  run,
                                  exponent,
                                  run_parity(run),
                                  1u << MIN(exponent, BLOCK_LEVEL - 2u),
                                  .deadline = clock_thread_seconds() + run->time_limit.seconds};
    uint32_t result =
        result_of(&evaluator, square->id, square->level, key_for(&evaluator, square->level));
    TRY(tree_status(evaluator.tree, run->job->error));
    if (!evaluator.has_stopped)
        *square = (struct square){result, square->level - 1};
    return evaluator.status;
}
