#include "pattern/cut.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "pattern/memo.h"

/* The cut lies within a 2x2 of squares of its own size, at an offset. Each of its quarters lies
 * within a 2x2 of their quarters, at the same offset less its top bit. So at any one level, a cut
 * depends on the four squares only, and is made once for each different four. */
struct cutter {
    struct memo memo;        /* by the ids of the four */
    const struct big *x, *y; /* from the root's corner; only the low bits count */
    unsigned aligned;        /* the levels up to this one have no offset */
};

/* The 2x2 from `column`, `row` of the 4x4 quarters of four squares. */
static void pick_four(const struct tree *tree, const uint32_t four[4], unsigned column,
                      unsigned row, uint32_t picked[4]) {
    for (unsigned i = 0; i < 4; i++) {
        unsigned x = column + i % 2, y = row + i / 2;
        picked[i] = tree->nodes[four[y / 2 * 2 + x / 2]].quarters[y % 2 * 2 + x % 2];
    }
}

static uint32_t cut_from(struct cutter *cutter, const uint32_t four[4], unsigned level) {
    if (level <= cutter->aligned)
        return four[NW];
    if (!(four[NW] | four[NE] | four[SW] | four[SE]))
        return 0;
    struct tree *tree = cutter->memo.tree;
    if (level == LEAF_LEVEL)
        return leaf_cut(tree, four, cutter->x->low & (LEAF_SIDE - 1),
                        cutter->y->low & (LEAF_SIDE - 1));
    struct map_key key = {(int64_t)((uint64_t)four[NW] << 32 | four[NE]),
                          (int64_t)((uint64_t)four[SW] << 32 | four[SE])};
    uint32_t id = 0, quarters[4];
    if (memo_find(&cutter->memo, key, &id))
        return id;
    for (unsigned i = 0; i < 4; i++) {
        uint32_t picked[4];
        pick_four(tree, four, i % 2 + big_bit(cutter->x, level - 1),
                  i / 2 + big_bit(cutter->y, level - 1), picked);
        quarters[i] = cut_from(cutter, picked, level - 1);
    }
    return memo_add(&cutter->memo, key, level, quarters);
}

/* Whether a span that starts at `offset` ends before 0, or starts after 2^`root_level`, for sure.
 */
static bool is_far_off(const struct big *offset, unsigned level, unsigned root_level) {
    return big_bit_length(offset) > MAX(level, root_level);
}

moore_status tree_cut(struct tree *tree, struct square root, const struct big *x,
                      const struct big *y, unsigned level, struct square *cut, struct job *job) {
    struct cutter cutter = {.x = x, .y = y};
    *cut = (struct square){0, level};
    if (is_far_off(x, level, root.level) || is_far_off(y, level, root.level))
        return MOORE_OK;
    while (cutter.aligned < level && !big_bit(x, cutter.aligned) && !big_bit(y, cutter.aligned))
        cutter.aligned++;

    /* Start from four squares that are no smaller than the root or the cut, and close in. */
    for (; root.level < level; root.level++)
        root.id = tree_node(tree, root.level + 1, (uint32_t[4]){root.id});
    uint32_t four[4] = {0};
    four[(big_sign(x) < 0) + 2 * (big_sign(y) < 0)] = root.id;
    for (; root.level > level; root.level--) {
        uint32_t outer[4] = {four[NW], four[NE], four[SW], four[SE]};
        pick_four(tree, outer, big_bit(x, root.level - 1), big_bit(y, root.level - 1), four);
    }
    memo_init(&cutter.memo, tree, job);
    cut->id = cut_from(&cutter, four, level);
    return memo_end(&cutter.memo);
}

moore_status pattern_cut(moore_pattern *pattern, const struct big *x, const struct big *y,
                         unsigned level, struct square *cut, struct job *job) {
    struct big dx, dy;
    big_subtract(&dx, x, &pattern->x);
    big_subtract(&dy, y, &pattern->y);
    return tree_cut(&pattern->tree, pattern->root, &dx, &dy, level, cut, job);
}
