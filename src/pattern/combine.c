/* Cropping a pattern and combining two. Both work on squares and remember their results, so the
 * time grows with the distinct squares, not with the cells. */
#include "base/error.h"
#include "pattern/copy.h"
#include "pattern/cut.h"
#include "pattern/fit.h"
#include "pattern/measure.h"
#include "pattern/memo.h"

/* The edges of the region that pass through a square. */
enum { EDGE_FIRST = 1, EDGE_LAST = 2, EDGES_OF_AN_AXIS = 3, EDGE_Y_SHIFT = 2, ALL_EDGES = 15 };

/* The first and last cell to keep along one axis, from the root's corner. */
struct range {
    struct big first, last;
};

struct cropper {
    struct memo memo; /* by a square and its edges */
    struct range x, y;
};

/* Updates the edges for one half of a square of `level`, and returns whether any of it is kept. */
static bool enter_half(const struct range *range, unsigned level, bool half, unsigned *edges) {
    bool first = big_bit(&range->first, level - 1), last = big_bit(&range->last, level - 1);
    if ((*edges & EDGE_FIRST && half < first) || (*edges & EDGE_LAST && half > last))
        return false;
    *edges &= (half == first ? EDGE_FIRST : 0u) | (half == last ? EDGE_LAST : 0u);
    return true;
}

static unsigned kept_in_leaf(const struct range *range, unsigned edges) {
    unsigned first = edges & EDGE_FIRST ? range->first.low & (LEAF_SIDE - 1) : 0;
    unsigned last = edges & EDGE_LAST ? range->last.low & (LEAF_SIDE - 1) : LEAF_SIDE - 1;
    return (2u << last) - (1u << first);
}

static uint32_t crop_square(struct cropper *cropper, struct square square, unsigned edges) {
    struct tree *tree = cropper->memo.tree;
    if (square.id == 0 || edges == 0)
        return square.id;
    if (square.level == LEAF_LEVEL)
        return leaf_crop(tree, square.id, kept_in_leaf(&cropper->x, edges),
                         kept_in_leaf(&cropper->y, edges >> EDGE_Y_SHIFT));
    struct map_key key = {square.id, edges};
    uint32_t id = 0, quarters[4] = {0};
    if (memo_find(&cropper->memo, key, &id))
        return id;
    for (unsigned i = 0; i < 4; i++) {
        unsigned x_edges = edges & EDGES_OF_AN_AXIS, y_edges = edges >> EDGE_Y_SHIFT;
        if (enter_half(&cropper->x, square.level, i % 2, &x_edges) &&
            enter_half(&cropper->y, square.level, i / 2, &y_edges))
            quarters[i] = crop_square(cropper, tree_quarter(tree, square, i),
                                      x_edges | y_edges << EDGE_Y_SHIFT);
    }
    return memo_add(&cropper->memo, key, square.level, quarters);
}

/* Returns false if none of the span lies within the root. */
static bool find_range(struct range *range, const struct big *start, const struct big *size,
                       const struct big *corner, unsigned level) {
    big_subtract(&range->first, start, corner);
    big_add(&range->last, &range->first, size);
    big_add_small(&range->last, -1, 0);
    if (big_sign(&range->first) < 0)
        big_set(&range->first, 0);
    if (big_sign(&range->last) > 0 && !is_within_level(&range->last, level)) {
        big_set(&range->last, -1);
        big_add_small(&range->last, 1, level);
    }
    return big_compare(&range->first, &range->last) <= 0;
}

moore_status moore_pattern_crop(moore_pattern *pattern, const char *const region[4],
                                const moore_limits *limits, moore_error *error) {
    struct big_box box;
    TRY(big_box_parse(region, &box, error));
    struct job job;
    TRY(job_start(&job, limits, error));
    TRY(tree_set_budget(&pattern->tree, &job.budget, error));
    struct cropper cropper;
    memo_init(&cropper.memo, &pattern->tree, &job);
    struct edit edit = edit_begin(pattern);
    unsigned level = pattern->root.level;
    bool overlaps = find_range(&cropper.x, &box.x, &box.width, &pattern->x, level) &&
                    find_range(&cropper.y, &box.y, &box.height, &pattern->y, level);
    edit.root = overlaps ? crop_square(&cropper, pattern->root, ALL_EDGES) : 0;
    moore_status status = edit_end(&edit, memo_end(&cropper.memo), error);
    tree_set_budget(&pattern->tree, NULL, NULL);
    return status;
}

/* Bryant's Apply for decision diagrams, on two squares of one level in one tree. */
static uint32_t combine_squares(struct memo *memo, moore_combine_mode mode, struct square square,
                                uint32_t other) {
    bool adds = mode == MOORE_COMBINE_OR || mode == MOORE_COMBINE_XOR;
    if (square.id == 0)
        return adds ? other : 0;
    if (other == 0)
        return mode == MOORE_COMBINE_AND ? 0 : square.id;
    if (square.id == other)
        return mode == MOORE_COMBINE_OR || mode == MOORE_COMBINE_AND ? other : 0;
    if (square.level == LEAF_LEVEL)
        return leaf_combine(memo->tree, square.id, other, mode);
    struct map_key key = {square.id, other};
    uint32_t id = 0, quarters[4];
    if (memo_find(memo, key, &id))
        return id;
    for (unsigned i = 0; i < 4; i++)
        quarters[i] = combine_squares(memo, mode, tree_quarter(memo->tree, square, i),
                                      memo->tree->nodes[other].quarters[i]);
    return memo_add(memo, key, square.level, quarters);
}

/* Brings the other pattern's cells into the edited one's tree, as a square that lies on its root.
 */
static moore_status align_other(struct edit *edit, const moore_pattern *other, bool adds,
                                struct square *aligned, struct job *job) {
    moore_pattern *pattern = edit->pattern;
    struct square copy = *aligned = pattern->root;
    if (other == pattern)
        return MOORE_OK;
    if (adds && other->root.id) {
        struct big_box box;
        TRY(pattern_box(other, &box, job));
        TRY(box_check_fit(&box, &pattern->rule.surface, MOORE_BAD_ARGUMENT, job->error));
        TRY(edit_reach_box(edit, &box, job->error));
    }
    struct copy_options options = {.rule = &pattern->rule, .replaces_lacked_states = !adds};
    TRY(pattern_copy_root(other, options, &pattern->tree, &copy, job));
    struct big x, y;
    big_subtract(&x, &pattern->x, &other->x);
    big_subtract(&y, &pattern->y, &other->y);
    return tree_cut(&pattern->tree, copy, &x, &y, pattern->root.level, aligned, job);
}

moore_status moore_pattern_combine(moore_pattern *pattern, const moore_pattern *other,
                                   moore_combine_mode mode, const moore_limits *limits,
                                   moore_error *error) {
    if ((unsigned)mode > MOORE_COMBINE_MINUS)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no way to combine numbered %d", (int)mode);
    struct job job;
    TRY(job_start(&job, limits, error));
    TRY(tree_set_budget(&pattern->tree, &job.budget, error));
    struct edit edit = edit_begin(pattern);
    struct square aligned;
    bool adds = mode == MOORE_COMBINE_OR || mode == MOORE_COMBINE_XOR;
    moore_status status = align_other(&edit, other, adds, &aligned, &job);
    if (status == MOORE_OK) {
        struct memo memo;
        memo_init(&memo, &pattern->tree, &job);
        edit.root = combine_squares(&memo, mode, pattern->root, aligned.id);
        status = memo_end(&memo);
    }
    status = edit_end(&edit, status, error);
    tree_set_budget(&pattern->tree, NULL, NULL);
    return status;
}
