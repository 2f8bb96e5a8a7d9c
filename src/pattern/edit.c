/* Edits, as pattern.h describes them, and growing the root to hold them. */
#include "base/error.h"
#include "pattern/pattern.h"

#include <assert.h>

struct edit edit_begin(moore_pattern *pattern) {
    assert(pattern->root.level > LEAF_LEVEL && !tree_failed(&pattern->tree));
    return (struct edit){pattern, pattern->root.id, tree_bytes_in_use(&pattern->tree)};
}

/* By how many of its quarters a root's corner moves back when the root doubles. Squares that lay at
 * multiples of their size stay so, as Golly's do; see builder.c. */
static unsigned growth_shift(const struct big *corner, const struct big *offset, unsigned level) {
    return big_bit(corner, level - 1) ? 1 : big_sign(offset) < 0 ? 2 : 0;
}

moore_status edit_reach(struct edit *edit, const struct big *x, const struct big *y,
                        moore_error *error) {
    moore_pattern *pattern = edit->pattern;
    assert(edit->root == pattern->root.id);
    for (struct big dx, dy;;) {
        unsigned level = pattern->root.level;
        big_subtract(&dx, x, &pattern->x);
        big_subtract(&dy, y, &pattern->y);
        if (is_within_level(&dx, level) && is_within_level(&dy, level))
            return MOORE_OK;
        if (level >= TREE_MAX_LEVEL)
            return FAIL(error, MOORE_BAD_ARGUMENT, "the cell lies too far from the pattern");
        unsigned left = growth_shift(&pattern->x, &dx, level);
        unsigned top = growth_shift(&pattern->y, &dy, level);
        uint32_t parts[4][4] = {0}, quarters[4];
        for (unsigned i = 0; i < 4; i++) {
            unsigned column = left + i % 2, row = top + i / 2;
            parts[row / 2 * 2 + column / 2][row % 2 * 2 + column % 2] =
                tree_quarter(&pattern->tree, pattern->root, i).id;
        }
        for (unsigned i = 0; i < 4; i++)
            quarters[i] = tree_node(&pattern->tree, level, parts[i]);
        edit->root = tree_node(&pattern->tree, level + 1, quarters);
        TRY(tree_status(&pattern->tree, error));
        pattern->root = (struct square){edit->root, level + 1};
        big_add_small(&pattern->x, -(int64_t)left, level - 1);
        big_add_small(&pattern->y, -(int64_t)top, level - 1);
    }
}

moore_status edit_reach_box(struct edit *edit, const struct big_box *box, moore_error *error) {
    struct big right, bottom;
    big_box_last(box, &right, &bottom);
    TRY(edit_reach(edit, &box->x, &box->y, error));
    return edit_reach(edit, &right, &bottom, error);
}

moore_status edit_end(struct edit *edit, moore_status status, moore_error *error) {
    struct tree *tree = &edit->pattern->tree;
    if (tree_failed(tree))
        status = tree_status(tree, error);
    if (status == MOORE_OK)
        edit->pattern->root.id = edit->root;
    tree_collect_edits(tree, &edit->pattern->root, tree_bytes_in_use(tree) - edit->bytes_before);
    return status;
}
