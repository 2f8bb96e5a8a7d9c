/* Replacing scattered leaves of a square, with each node above them made only once. */
#ifndef MOORE_PATTERN_UPDATE_H
#define MOORE_PATTERN_UPDATE_H

#include "base/map.h"
#include "pattern/tree.h"

struct leaf_update {
    const struct map *leaves; /* by their column and row */
    struct map_key origin;    /* those of the square's top-left leaf */
    /* Makes the leaf that replaces `old` for an entry of the map. */
    uint32_t (*make)(void *context, uint32_t old, size_t index);
    /* The keys place leaves within squares up to this level. Among larger ones, `high_bit` gives
     * bit `level` of a leaf's x or y in cells. */
    unsigned keyed_level;
    bool (*high_bit)(void *context, unsigned axis, uint64_t key, unsigned level);
    void *context;
};

/* The tree's own failure is left for the caller to check. */
moore_status tree_update_leaves(struct tree *tree, const struct leaf_update *update,
                                struct square *square, moore_error *error);

#endif
