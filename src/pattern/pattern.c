#include "pattern/pattern.h"

#include "base/error.h"

#include <assert.h>
#include <stdlib.h>

moore_status pattern_new(const struct rule *rule, moore_pattern **pattern, moore_error *error) {
    *pattern = calloc(1, sizeof **pattern);
    if (!*pattern)
        return FAIL_MEMORY(error);
    (*pattern)->rule = *rule;
    (*pattern)->root.level = LEAF_LEVEL + 2;
    moore_status status = tree_init_for(&(*pattern)->tree, rule->states, error);
    if (status != MOORE_OK) {
        pattern_free(*pattern);
        *pattern = NULL;
    }
    return status;
}

void pattern_free(moore_pattern *pattern) {
    if (!pattern)
        return;
    tree_release(&pattern->tree);
    free(pattern->name);
    free(pattern->author);
    free(pattern->comments);
    free(pattern);
}

moore_status pattern_set_cells(moore_pattern *pattern, struct tree_builder *builder,
                               const struct big *x, const struct big *y) {
    struct square root;
    int64_t left = 0, top = 0;
    TRY(builder_finish(builder, &pattern->tree, &root, &left, &top));
    pattern->root = root;
    pattern->x = x ? *x : (struct big){0};
    pattern->y = y ? *y : (struct big){0};
    big_add_small(&pattern->x, left, 0);
    big_add_small(&pattern->y, top, 0);
    return MOORE_OK;
}

/* Finds a 2x2 among the root's 4x4 grandchildren that holds all of them that are not empty. */
static bool find_half(const moore_pattern *pattern, uint32_t half[4], int *column, int *row) {
    uint32_t ids[4][4];
    unsigned columns = 0, rows = 0;
    for (unsigned y = 0; y < 4; y++)
        for (unsigned x = 0; x < 4; x++) {
            struct square child = tree_quarter(&pattern->tree, pattern->root, y / 2 * 2 + x / 2);
            ids[y][x] = tree_quarter(&pattern->tree, child, y % 2 * 2 + x % 2).id;
            columns |= ids[y][x] ? 1u << x : 0;
            rows |= ids[y][x] ? 1u << y : 0;
        }
    *column = __builtin_ctz(columns | 4);
    *row = __builtin_ctz(rows | 4);
    for (int quarter = 0; quarter < 4; quarter++)
        half[quarter] = ids[*row + quarter / 2][*column + quarter % 2];
    return columns >> *column < 4 && rows >> *row < 4;
}

void pattern_shrink(moore_pattern *pattern) {
    uint32_t half[4];
    int column = 0, row = 0;
    while (pattern->root.level > LEAF_LEVEL + 2 && find_half(pattern, half, &column, &row)) {
        unsigned level = pattern->root.level - 1;
        uint32_t id = tree_node(&pattern->tree, level, half);
        if (tree_status(&pattern->tree, NULL) != MOORE_OK)
            return;
        pattern->root = (struct square){id, level};
        big_add_small(&pattern->x, column, level - 1);
        big_add_small(&pattern->y, row, level - 1);
    }
}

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
