/* The tree's garbage collector: mark-compact with a bitmap and an offset table, as in Kermany and
 * Petrank's Compressor. The survivors slide down, so a square's new id is the number of marks
 * before it. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "pattern/leaf.h"

#include <stdlib.h>

/* The marks of 64 ids, and how many come before them. */
struct marks {
    uint64_t bits, before;
};

struct collector {
    struct tree *tree;
    struct marks *nodes, *leaves;
    bool keep_results;
};

static struct marks *marks_for(const struct collector *collector, struct square square) {
    return &(square.level == LEAF_LEVEL ? collector->leaves : collector->nodes)[square.id / 64];
}

static bool is_marked(const struct collector *collector, struct square square) {
    return marks_for(collector, square)->bits >> square.id % 64 & 1;
}

static void mark(const struct collector *collector, struct square square) {
    if (is_marked(collector, square))
        return;
    marks_for(collector, square)->bits |= UINT64_C(1) << square.id % 64;
    if (square.level == LEAF_LEVEL)
        return;
    const struct node *node = &collector->tree->nodes[square.id];
    for (unsigned quarter = 0; quarter < 4; quarter++)
        mark(collector, tree_quarter(collector->tree, square, quarter));
    if (collector->keep_results && node->result_key)
        mark(collector, (struct square){node->result, square.level - 1});
}

static uint32_t new_id(const struct collector *collector, struct square square) {
    const struct marks *marks = marks_for(collector, square);
    uint64_t earlier = marks->bits & ((UINT64_C(1) << square.id % 64) - 1);
    return (uint32_t)(marks->before + (uint64_t)__builtin_popcountll(earlier));
}

static size_t count_marks(struct marks *marks, size_t ids) {
    size_t count = 0;
    for (size_t i = 0; i < divide_up(ids, 64); i++) {
        marks[i].before = count;
        count += (size_t)__builtin_popcountll(marks[i].bits);
    }
    return count;
}

/* The first marked id from `id` on, or `end`. */
static size_t next_mark(const struct marks *marks, size_t id, size_t end) {
    for (; id < end; id = (id | 63) + 1) {
        uint64_t later = marks[id / 64].bits >> id % 64;
        if (later)
            return id + (size_t)__builtin_ctzll(later);
    }
    return end;
}

static void slide(const struct collector *collector) {
    struct tree *tree = collector->tree;
    size_t kept = 1;
    for (size_t id = 0, end = tree->node_store.count;
         (id = next_mark(collector->nodes, id + 1, end)) < end;) {
        struct node node = tree->nodes[id];
        for (unsigned quarter = 0; quarter < 4; quarter++)
            node.quarters[quarter] =
                new_id(collector, (struct square){node.quarters[quarter], node.level - 1u});
        node.result_key = collector->keep_results ? node.result_key : 0;
        node.result =
            node.result_key ? new_id(collector, (struct square){node.result, node.level - 1u}) : 0;
        tree->nodes[kept++] = node;
    }
    kept = 1;
    for (size_t id = 0, end = tree->leaf_store.count;
         (id = next_mark(collector->leaves, id + 1, end)) < end;)
        leaf_move(tree, (uint32_t)id, (uint32_t)kept++);
}

/* Moves a block into a smaller one, if one can be had, and returns whether it did. */
static bool shrink(struct tree *tree, void *block_pointer, size_t size, size_t new_size,
                   size_t used) {
    void *block = NULL, *smaller = new_size < size / 2 ? block_new(new_size) : NULL;
    if (!smaller)
        return false;
    memcpy(&block, block_pointer, sizeof block);
    memcpy(smaller, block, used);
    block_free(block, size);
    memcpy(block_pointer, &smaller, sizeof smaller);
    if (tree->budget)
        budget_return(tree->budget, size - new_size);
    return true;
}

/* Hands back the memory that is no longer needed, and indexes what is left. */
static void refit(struct tree *tree, struct tree_store *store, void *items_pointer,
                  size_t item_size, size_t count, bool shrinks) {
    store->count = count;
    if (shrinks && shrink(tree, items_pointer, store->capacity * item_size, (count + 1) * item_size,
                          count * item_size))
        store->capacity = count + 1;
    size_t slot_count = 64;
    while (slot_count < 2 * count)
        slot_count *= 2;
    if (shrinks && shrink(tree, &store->slots, store->slot_count * sizeof(uint32_t),
                          slot_count * sizeof(uint32_t), 0))
        store->slot_count = slot_count;
    else
        memset(store->slots, 0, store->slot_count * sizeof(uint32_t));
    tree_index_fill(tree, store);
}

bool tree_wants_collecting(const struct tree *tree) {
    /* Below this size, the results that a collection loses are worth more than the memory. */
    uint64_t large = UINT64_C(64) << 20;
    if (tree->budget)
        large = MIN(large, tree->budget->limit / 8);
    return tree_bytes_in_use(tree) > MAX(large, 3 * tree->collected_bytes);
}

static moore_status collect(struct tree *tree, struct square *roots, size_t count,
                            bool keep_results, bool shrinks, moore_error *error) {
    /* The marks are a hundredth of the tree, and must be had when the budget is spent. */
    size_t node_words = divide_up(tree->node_store.count, 64);
    struct marks *marks = calloc(node_words + tree->leaf_store.count / 64 + 1, sizeof *marks);
    if (!marks)
        return FAIL_MEMORY(error);
    struct collector collector = {tree, marks, marks + node_words, keep_results};
    collector.nodes[0].bits = collector.leaves[0].bits = 1; /* the empty square */
    for (size_t i = 0; i < count; i++)
        mark(&collector, roots[i]);
    size_t nodes = count_marks(collector.nodes, tree->node_store.count);
    size_t leaves = count_marks(collector.leaves, tree->leaf_store.count);
    slide(&collector);
    for (size_t i = 0; i < count; i++)
        roots[i].id = new_id(&collector, roots[i]);
    free(marks);
    refit(tree, &tree->node_store, &tree->nodes, sizeof(struct node), nodes, shrinks);
    refit(tree, &tree->leaf_store, &tree->leaves, leaf_size(tree), leaves, shrinks);
    tree->edited_bytes = 0;
    tree->collected_bytes = tree_bytes_in_use(tree);
    return MOORE_OK;
}

moore_status tree_collect(struct tree *tree, struct square *roots, size_t count, bool keep_results,
                          moore_error *error) {
    return collect(tree, roots, count, keep_results, true, error);
}

void tree_collect_edits(struct tree *tree, struct square *root, uint64_t bytes) {
    /* Waiting until edits have made most of the tree spreads the cost over them, and spares what
     * HashLife has learnt. The memory is kept, since more edits are likely to follow. */
    uint64_t least = UINT64_C(1) << 20;
    if (tree->budget)
        least = MIN(least, tree->budget->limit / 16);
    tree->edited_bytes += bytes;
    uint64_t older = tree_bytes_in_use(tree) - tree->edited_bytes;
    /* What the latest edit made is still in use. */
    if (tree->edited_bytes - bytes > MAX(least, 2 * older))
        collect(tree, root, 1, true, false, NULL);
}

void tree_forget(struct tree *tree, struct square *root) {
    if (tree_collect(tree, root, 1, false, NULL) != MOORE_OK)
        for (size_t id = 1; id < tree->node_store.count; id++)
            tree->nodes[id].result_key = 0;
}
