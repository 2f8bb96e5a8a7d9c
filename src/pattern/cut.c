#include "pattern/cut.h"

#include "base/arithmetic.h"
#include "base/error.h"

/* The cut lies within a 2x2 of squares of its own size, at an offset. Each of its quarters lies
 * within a 2x2 of their quarters, at the same offset less its top bit. So at any one level, a cut
 * depends on the four squares only, and is made once for each different four. */
struct cutter {
    struct tree *tree;
    struct big x, y;  /* from the root's corner; only the low bits count */
    unsigned aligned; /* the levels up to this one have no offset */
    struct map made;  /* by the id of the four as one node */
    struct job *job;
    moore_status status;
};

/* Not inlined, to keep its planes off a stack that is as deep as the tree. */
__attribute__((noinline)) static uint32_t cut_leaf(struct cutter *cutter, const uint32_t four[4]) {
    struct tree *tree = cutter->tree;
    unsigned dx = cutter->x.low & (LEAF_SIDE - 1), dy = cutter->y.low & (LEAF_SIDE - 1);
    struct plane cells[MAX_PLANES];
    for (unsigned plane = 0; plane < tree->planes; plane++)
        for (unsigned y = dy; y < dy + LEAF_SIDE; y++) {
            const uint32_t *pair = y < LEAF_SIDE ? &four[NW] : &four[SW];
            uint32_t west = tree_cells(tree, pair[0])[plane].rows[y % LEAF_SIDE];
            uint32_t east = tree_cells(tree, pair[1])[plane].rows[y % LEAF_SIDE];
            cells[plane].rows[y - dy] = (uint16_t)((west | east << LEAF_SIDE) >> dx);
        }
    return tree_leaf(tree, cells);
}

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
    if (!(four[NW] | four[NE] | four[SW] | four[SE]) || cutter->status != MOORE_OK ||
        tree_failed(cutter->tree))
        return 0;
    if (level == LEAF_LEVEL)
        return cut_leaf(cutter, four);
    struct map_key key = {tree_node(cutter->tree, level + 1, four), 0};
    uint32_t *made = map_find(&cutter->made, key), quarters[4];
    if (made)
        return *made;
    for (unsigned i = 0; i < 4; i++) {
        uint32_t picked[4];
        pick_four(cutter->tree, four, i % 2 + big_bit(&cutter->x, level - 1),
                  i / 2 + big_bit(&cutter->y, level - 1), picked);
        quarters[i] = cut_from(cutter, picked, level - 1);
    }
    uint32_t id = tree_node(cutter->tree, level, quarters);
    if (cutter->status == MOORE_OK && cutter->made.count % 4096 == 4095)
        cutter->status = job_check(cutter->job);
    if (cutter->status != MOORE_OK)
        return 0;
    made = map_obtain(&cutter->made, key, cutter->job->error);
    if (made)
        *made = id;
    else
        cutter->status = MOORE_OUT_OF_MEMORY;
    return id;
}

/* Whether a span that starts at `offset` ends before 0, or starts after 2^`root_level`, for sure.
 */
static bool is_far_off(const struct big *offset, unsigned level, unsigned root_level) {
    return big_bit_length(offset) > MAX(level, root_level);
}

moore_status pattern_cut(moore_pattern *pattern, const struct big *x, const struct big *y,
                         unsigned level, struct square *cut, struct job *job) {
    struct tree *tree = &pattern->tree;
    struct cutter cutter = {tree, .job = job};
    big_subtract(&cutter.x, x, &pattern->x);
    big_subtract(&cutter.y, y, &pattern->y);
    *cut = (struct square){0, level};
    struct square root = pattern->root;
    if (is_far_off(&cutter.x, level, root.level) || is_far_off(&cutter.y, level, root.level))
        return MOORE_OK;
    while (cutter.aligned < level && !big_bit(&cutter.x, cutter.aligned) &&
           !big_bit(&cutter.y, cutter.aligned))
        cutter.aligned++;

    /* Start from four squares that are no smaller than the root or the cut, and close in. */
    for (; root.level < level; root.level++)
        root.id = tree_node(tree, root.level + 1, (uint32_t[4]){root.id});
    uint32_t four[4] = {0};
    four[(big_sign(&cutter.x) < 0) + 2 * (big_sign(&cutter.y) < 0)] = root.id;
    for (; root.level > level; root.level--) {
        uint32_t outer[4] = {four[NW], four[NE], four[SW], four[SE]};
        pick_four(tree, outer, big_bit(&cutter.x, root.level - 1),
                  big_bit(&cutter.y, root.level - 1), four);
    }
    map_init(&cutter.made, sizeof(uint32_t), &job->budget);
    cut->id = cut_from(&cutter, four, level);
    map_release(&cutter.made);
    TRY(tree_status(tree, job->error));
    return cutter.status;
}
