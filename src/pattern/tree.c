#include "pattern/tree.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "pattern/leaf.h"

#include <assert.h>

enum { FIRST_SLOT_COUNT = 64 };

uint64_t tree_bytes(const struct tree *tree) {
    return (uint64_t)tree->node_store.capacity * sizeof(struct node) +
           (uint64_t)tree->leaf_store.capacity * leaf_size(tree) +
           (uint64_t)(tree->node_store.slot_count + tree->leaf_store.slot_count) * sizeof(uint32_t);
}

uint64_t tree_bytes_in_use(const struct tree *tree) {
    return (uint64_t)tree->node_store.count * sizeof(struct node) +
           (uint64_t)tree->leaf_store.count * leaf_size(tree);
}

/* The tree's budget, or else `fallback`, set up as the machine's. */
static struct budget *budget_of(const struct tree *tree, struct budget *fallback) {
    if (tree->budget)
        return tree->budget;
    *fallback = (struct budget){.limit = MAX(memory_default_limit(), tree_bytes(tree)),
                                .used = tree_bytes(tree)};
    return fallback;
}

moore_status tree_set_budget(struct tree *tree, struct budget *budget, moore_error *error) {
    if (budget == tree->budget)
        return MOORE_OK;
    if (budget)
        TRY(budget_take(budget, tree_bytes(tree), error));
    if (tree->budget)
        budget_return(tree->budget, tree_bytes(tree));
    tree->budget = budget;
    return MOORE_OK;
}

void tree_index_fill(const struct tree *tree, struct tree_store *store) {
    for (size_t first = 1; first < store->count; first += INDEX_BATCH) {
        uint64_t hashes[INDEX_BATCH];
        size_t count = MIN((size_t)INDEX_BATCH, store->count - first);
        for (size_t i = 0; i < count; i++) {
            const struct node *node = store == &tree->node_store ? &tree->nodes[first + i] : NULL;
            hashes[i] = node ? node_hash(node->level, node->quarters)
                             : leaf_stored_hash(tree, (uint32_t)(first + i));
            index_prefetch(store, hashes[i]);
        }
        for (size_t i = 0; i < count; i++)
            index_add(store, hashes[i], (uint32_t)(first + i));
    }
}

static moore_status grow_index(struct tree *tree, struct tree_store *store, size_t slot_count,
                               struct budget *budget) {
    if (store->slot_count > UINT32_MAX / 2)
        return FAIL(&tree->failure, MOORE_OUT_OF_MEMORY,
                    "the pattern has too many different parts");
    /* The new slots are not touched until the old ones are gone. */
    size_t added = (slot_count - store->slot_count) * sizeof *store->slots;
    TRY(budget_take(budget, added, &tree->failure));
    uint32_t *slots = block_new(slot_count * sizeof *slots);
    if (!slots) {
        budget_return(budget, added);
        return FAIL_MEMORY(&tree->failure);
    }
    block_free(store->slots, store->slot_count * sizeof *slots);
    store->slots = slots;
    store->slot_count = slot_count;
    tree_index_fill(tree, store);
    return MOORE_OK;
}

bool tree_make_room(struct tree *tree, struct tree_store *store) {
    if (tree_failed(tree))
        return false;
    struct budget fallback, *budget = budget_of(tree, &fallback);
    size_t doubled = MAX(2 * store->slot_count, (size_t)FIRST_SLOT_COUNT);
    if (index_is_full(store) && grow_index(tree, store, doubled, budget) != MOORE_OK)
        return false;
    bool is_nodes = store == &tree->node_store;
    return array_reserve(is_nodes ? (void *)&tree->nodes : (void *)&tree->leaves, &store->capacity,
                         store->count + 1, is_nodes ? sizeof(struct node) : leaf_size(tree), budget,
                         &tree->failure) == MOORE_OK;
}

void tree_index_expect(struct tree *tree, struct tree_store *store, size_t count) {
    enum { SLOTS_FOR_A_SQUARE = 4, MOST_SLOTS = 1 << 18 };
    size_t slot_count = store->slot_count;
    while (slot_count < MOST_SLOTS && slot_count / SLOTS_FOR_A_SQUARE < store->count + count)
        slot_count *= 2;
    if (slot_count == store->slot_count || tree_failed(tree))
        return;
    struct budget fallback, *budget = budget_of(tree, &fallback);
    if (slot_count * sizeof *store->slots < (budget->limit - budget->used) / 16)
        grow_index(tree, store, slot_count, budget);
}

moore_status tree_init(struct tree *tree, unsigned states, moore_error *error) {
    *tree = (struct tree){.node_store.count = 1, .leaf_store.count = 1};
    leaf_choose_layout(tree, states);
    tree_make_room(tree, &tree->node_store);
    tree_make_room(tree, &tree->leaf_store);
    return tree_status(tree, error);
}

void tree_release(struct tree *tree) {
    tree_set_budget(tree, NULL, NULL);
    block_free(tree->nodes, tree->node_store.capacity * sizeof(struct node));
    block_free(tree->leaves, tree->leaf_store.capacity * leaf_size(tree));
    block_free(tree->node_store.slots, tree->node_store.slot_count * sizeof(uint32_t));
    block_free(tree->leaf_store.slots, tree->leaf_store.slot_count * sizeof(uint32_t));
    *tree = (struct tree){0};
}

moore_status tree_status(struct tree *tree, moore_error *error) {
    moore_status status = tree->failure.status;
    if (status != MOORE_OK && error)
        *error = tree->failure;
    tree->failure.status = MOORE_OK;
    return status;
}

uint32_t tree_node(struct tree *tree, unsigned level, const uint32_t quarters[4]) {
    assert(level > LEAF_LEVEL);
    uint32_t copy[4]; /* they may be another node's, which could move */
    memcpy(copy, quarters, sizeof copy);
    return node_is_empty(copy) ? 0 : node_find(tree, level, copy, node_hash(level, copy));
}
