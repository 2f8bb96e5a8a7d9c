/* The leaves are partitioned by one bit of y and one of x at each level, as in a most significant
 * digit radix sort, and each part goes down to its quarter. */
#include "pattern/update.h"

#include "base/error.h"

#include <assert.h>
#include <string.h>

struct entry {
    uint64_t keys[2];
    size_t index;
};

/* Moves the entries that lie in the near half of an axis to the front, and returns how many they
 * are. This is Lomuto's partition, without branches. */
static size_t partition(const struct leaf_update *update, struct entry *entries, size_t count,
                        unsigned axis, unsigned level) {
    size_t near = 0;
    for (size_t i = 0; i < count; i++) {
        struct entry entry = entries[i];
        bool is_far = level < update->keyed_level
                          ? entries[i].keys[axis] >> (level - LEAF_LEVEL) & 1
                          : update->high_bit(update->context, axis, entries[i].keys[axis], level);
        entries[i] = entries[near];
        entries[near] = entry;
        near += !is_far;
    }
    return near;
}

static uint32_t update_square(struct tree *tree, const struct leaf_update *update,
                              struct square square, struct entry *entries, size_t count) {
    if (square.level == LEAF_LEVEL) {
        assert(count == 1);
        return update->make(update->context, square.id, entries->index);
    }
    unsigned level = square.level - 1;
    size_t north = partition(update, entries, count, 1, level);
    size_t starts[5] = {0, partition(update, entries, north, 0, level), north,
                        north + partition(update, entries + north, count - north, 0, level), count};
    uint32_t quarters[4];
    memcpy(quarters, tree->nodes[square.id].quarters, sizeof quarters);
    for (unsigned i = 0; i < 4; i++)
        if (starts[i] < starts[i + 1])
            quarters[i] = update_square(tree, update, (struct square){quarters[i], level},
                                        entries + starts[i], starts[i + 1] - starts[i]);
    return tree_node(tree, square.level, quarters);
}

moore_status tree_update_leaves(struct tree *tree, const struct leaf_update *update,
                                struct square *square, moore_error *error) {
    const struct map *leaves = update->leaves;
    struct entry *entries = NULL;
    size_t capacity = 0;
    TRY(array_reserve(&entries, &capacity, leaves->count, sizeof *entries, leaves->budget, error));
    for (size_t i = 0; i < leaves->count; i++) {
        const struct map_key *key = map_key_at(leaves, i);
        entries[i] = (struct entry){
            {(uint64_t)(key->a - update->origin.a), (uint64_t)(key->b - update->origin.b)}, i};
    }
    if (leaves->count)
        square->id = update_square(tree, update, *square, entries, leaves->count);
    array_free(entries, capacity, sizeof *entries, leaves->budget);
    return MOORE_OK;
}
