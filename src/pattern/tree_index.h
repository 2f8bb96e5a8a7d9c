/* Hash consing: how a tree finds its squares by content. It is in a header so that HashLife, which
 * spends most of its time here, can hash several squares and fetch their slots before it needs the
 * first.
 *
 * The tables use linear probing. An id needs only the low bits of a slot, so the rest hold more of
 * the hash, and a probe rarely has to look at a square that is not the one sought. */
#ifndef MOORE_PATTERN_TREE_INDEX_H
#define MOORE_PATTERN_TREE_INDEX_H

#include "base/map.h"
#include "pattern/tree.h"

#include <string.h>

/* How many squares to hash and prefetch together, as each slot is likely a cache miss. */
enum { INDEX_BATCH = 32 };

/* Makes room for one more square, or returns false with the tree failed. */
bool tree_make_room(struct tree *tree, struct tree_store *store);

/* Before `count` squares are added at once, this widens a small index so that most probes end at
 * their first slot. It does nothing near the budget's limit. */
void tree_index_expect(struct tree *tree, struct tree_store *store, size_t count);

/* Enters every square of the store into its slots, which are empty. */
void tree_index_fill(const struct tree *tree, struct tree_store *store);

static inline bool node_is_empty(const uint32_t quarters[4]) {
    return (quarters[NW] | quarters[NE] | quarters[SW] | quarters[SE]) == 0;
}

/* Mixes two words by a folded multiplication, as in Wang Yi's wyhash, where that is one
 * instruction. */
static inline uint64_t hash_fold(uint64_t a, uint64_t b) {
#if UINTPTR_MAX > UINT32_MAX
    __uint128_t product = (__uint128_t)(a ^ 0x9E3779B97F4A7C15) * (b ^ 0xD6E8FEB86659FD93);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    return hash_pair(a, b);
#endif
}

static inline uint64_t node_hash(unsigned level, const uint32_t quarters[4]) {
    uint64_t hash = quarters[NW] * 0x9E3779B97F4A7C15 + quarters[NE] * 0xC2B2AE3D27D4EB4F +
                    quarters[SW] * 0x165667B19E3779F9u + quarters[SE] * 0x85EBCA77C2B2AE63 + level;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93;
    return hash ^ hash >> 32;
}

static inline bool index_is_full(const struct tree_store *store) {
    return store->count >= store->slot_count / 4 * 3;
}

static inline void index_prefetch(const struct tree_store *store, uint64_t hash) {
    __builtin_prefetch(&store->slots[hash & (store->slot_count - 1)]);
}

static inline uint32_t index_tag(const struct tree_store *store, uint64_t hash) {
    return (uint32_t)(hash >> 32 & ~(store->slot_count - 1));
}

static inline void index_add(struct tree_store *store, uint64_t hash, uint32_t id) {
    uint64_t at = hash;
    while (store->slots[at & (store->slot_count - 1)])
        at++;
    store->slots[at & (store->slot_count - 1)] = index_tag(store, hash) | id;
}

/* The next id from slot `*at` on that may have this hash, or 0 when there is none. */
static inline uint32_t index_next(const struct tree_store *store, uint64_t hash, uint64_t *at) {
    size_t mask = store->slot_count - 1;
    uint32_t tag = index_tag(store, hash);
    for (uint32_t slot; (slot = store->slots[(*at)++ & mask]) != 0;)
        if ((slot ^ tag) <= mask)
            return slot ^ tag;
    return 0;
}

/* Gives a new square its id, or 0 if there is no room. `at` is where index_next gave up, just past
 * a free slot. */
static inline __attribute__((always_inline)) uint32_t
store_add(struct tree *tree, struct tree_store *store, uint64_t hash, uint64_t at) {
    if (!index_is_full(store) && store->count < store->capacity)
        store->slots[(at - 1) & (store->slot_count - 1)] =
            index_tag(store, hash) | (uint32_t)store->count;
    else if (tree_make_room(tree, store))
        index_add(store, hash, (uint32_t)store->count);
    else
        return 0;
    return (uint32_t)store->count++;
}

/* Finds or adds a node that is not empty. leaf.h has the same for leaves. */
static inline __attribute__((always_inline)) uint32_t
node_find(struct tree *tree, unsigned level, const uint32_t quarters[4], uint64_t hash) {
    uint32_t id = 0;
    uint64_t at = hash;
    while ((id = index_next(&tree->node_store, hash, &at)) != 0) {
        const struct node *node = &tree->nodes[id];
        if (((node->quarters[NW] ^ quarters[NW]) | (node->quarters[NE] ^ quarters[NE]) |
             (node->quarters[SW] ^ quarters[SW]) | (node->quarters[SE] ^ quarters[SE]) |
             (node->level ^ level)) == 0)
            return id;
    }
    id = store_add(tree, &tree->node_store, hash, at);
    if (id)
        tree->nodes[id] = (struct node){{quarters[NW], quarters[NE], quarters[SW], quarters[SE]},
                                        .level = (uint16_t)level};
    return id;
}

#endif
