/* The quadtree in which formats and engines exchange patterns.
 *
 * A square of level k is 2^k cells a side. It is a leaf at LEAF_LEVEL, and above that a node with
 * four quarters. Equal squares are stored once (hash consing), so a regular pattern stays small
 * however far it spreads, and two squares of one level are equal exactly when their ids are. Id 0
 * is the empty square of every level.
 *
 * Making a square may move the arrays, so hold ids, not pointers. It may also fail for want of
 * memory. That failure sticks: from then on every new square is empty, and the caller checks
 * tree_status once, before it trusts the result. */
#ifndef MOORE_PATTERN_TREE_H
#define MOORE_PATTERN_TREE_H

#include "base/memory.h"

enum { LEAF_LEVEL = 4, LEAF_SIDE = 1 << LEAF_LEVEL, TREE_MAX_LEVEL = 4096 };

enum quarter { NW, NE, SW, SE };

struct node {
    uint32_t quarters[4];
    uint16_t level;
    uint16_t result_key; /* HashLife's memo: what `result` is the answer to, or 0 */
    uint32_t result;
};

struct square {
    uint32_t id;
    unsigned level;
};

/* Squares of one kind, and the hash table that finds them by their content. */
struct tree_store {
    size_t count, capacity; /* id 0 counts */
    uint32_t *slots; /* an id in the bits of slot_count - 1, and more of its hash above them */
    size_t slot_count;
};

struct tree {
    struct node *nodes;
    struct plane *leaves; /* see leaf.h for these two */
    unsigned planes;
    struct tree_store node_store, leaf_store;
    struct budget *budget;    /* NULL between jobs, when only the machine's memory is the limit */
    uint64_t collected_bytes; /* in use after the last collection */
    uint64_t edited_bytes;    /* what edits have added since then */
    moore_error failure;
};

/* Makes a tree for cells of that many states. It needs tree_release even if this fails. */
moore_status tree_init(struct tree *tree, unsigned states, moore_error *error);
void tree_release(struct tree *tree);

/* Moves the tree's memory from its budget to another; NULL for none never fails. A tree must leave
 * a job's budget before the job ends. */
moore_status tree_set_budget(struct tree *tree, struct budget *budget, moore_error *error);
uint64_t tree_bytes(const struct tree *tree);

/* The part of that which holds squares. */
uint64_t tree_bytes_in_use(const struct tree *tree);

/* Reports the failure that stuck, if any, and clears it. */
moore_status tree_status(struct tree *tree, moore_error *error);

static inline bool tree_failed(const struct tree *tree) {
    return tree->failure.status != MOORE_OK;
}

/* A square of `level` from four of the level below. */
uint32_t tree_node(struct tree *tree, unsigned level, const uint32_t quarters[4]);

static inline struct square tree_quarter(const struct tree *tree, struct square square,
                                         unsigned quarter) {
    return (struct square){tree->nodes[square.id].quarters[quarter], square.level - 1};
}

/* Frees every square that the `count` roots do not hold, and renumbers the rest. With
 * `keep_results`, a square also holds its result. It needs memory of its own, and may fail. */
moore_status tree_collect(struct tree *tree, struct square *roots, size_t count, bool keep_results,
                          moore_error *error);

/* Drops every result, and as far as memory allows, every square that the root does not hold. */
void tree_forget(struct tree *tree, struct square *root);

/* Notes that an edit has added `bytes`, and collects once edits have made most of the tree. */
void tree_collect_edits(struct tree *tree, struct square *root, uint64_t bytes);

/* Whether the tree has grown large since it was last collected, or near to its budget's limit. */
bool tree_wants_collecting(const struct tree *tree);

#endif
