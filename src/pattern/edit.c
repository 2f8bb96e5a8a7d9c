/* Copying a pattern, and changing one cell. */
#include "moore/edit.h"

#include "base/error.h"
#include "pattern/copy.h"
#include "pattern/fit.h"

#include <string.h>

static bool copy_note(const char *note, char **copy) {
    *copy = note ? strdup(note) : NULL;
    return *copy || !note;
}

static moore_status fill_copy(const moore_pattern *pattern, moore_pattern *copy, struct job *job) {
    copy->x = pattern->x;
    copy->y = pattern->y;
    copy->generation = pattern->generation;
    copy->warning = pattern->warning;
    if (!copy_note(pattern->name, &copy->name) || !copy_note(pattern->author, &copy->author) ||
        !copy_note(pattern->comments, &copy->comments))
        return FAIL_MEMORY(job->error);
    TRY(tree_set_budget(&copy->tree, &job->budget, job->error));
    moore_status status = pattern_copy_root(pattern, (struct symmetry){0}, copy, job);
    tree_set_budget(&copy->tree, NULL, NULL);
    return status;
}

moore_status moore_pattern_copy(const moore_pattern *pattern, const moore_limits *limits,
                                moore_pattern **copy, moore_error *error) {
    struct job job;
    TRY(job_start(&job, limits, error));
    TRY(pattern_new(&pattern->rule, copy, error));
    moore_status status = fill_copy(pattern, *copy, &job);
    if (status != MOORE_OK) {
        pattern_free(*copy);
        *copy = NULL;
    }
    return status;
}

/* A cell to change. Its place counts from the root's top-left cell. */
struct change {
    struct big x, y;
    unsigned state;
};

static bool is_within(const struct big *offset, unsigned level) {
    return big_sign(offset) >= 0 && big_bit_length(offset) <= level;
}

/* Doubles the root towards the cell until it holds it. */
static moore_status reach(moore_pattern *pattern, struct change *change, moore_error *error) {
    struct square *root = &pattern->root;
    while (!is_within(&change->x, root->level) || !is_within(&change->y, root->level)) {
        if (root->level >= TREE_MAX_LEVEL)
            return FAIL(error, MOORE_BAD_ARGUMENT, "the cell lies too far from the pattern");
        int west = big_sign(&change->x) < 0, north = big_sign(&change->y) < 0;
        uint32_t quarters[4] = {0};
        quarters[2 * north + west] = root->id;
        uint32_t id = tree_node(&pattern->tree, root->level + 1, quarters);
        TRY(tree_status(&pattern->tree, error));
        big_add_small(&pattern->x, -west, root->level);
        big_add_small(&pattern->y, -north, root->level);
        big_add_small(&change->x, west, root->level);
        big_add_small(&change->y, north, root->level);
        *root = (struct square){id, root->level + 1};
    }
    return MOORE_OK;
}

/* Not inlined, to keep its planes off a stack that is as deep as the tree. */
__attribute__((noinline)) static uint32_t change_leaf(struct tree *tree, uint32_t leaf,
                                                      const struct change *change) {
    struct plane cells[MAX_PLANES];
    memcpy(cells, tree_cells(tree, leaf), tree->planes * sizeof *cells);
    leaf_paint(cells, tree->planes, change->y.low & (LEAF_SIDE - 1),
               1u << (change->x.low & (LEAF_SIDE - 1)), change->state);
    return tree_leaf(tree, cells);
}

static uint32_t change_square(struct tree *tree, struct square square,
                              const struct change *change) {
    if (square.level == LEAF_LEVEL)
        return change_leaf(tree, square.id, change);
    unsigned quarter =
        2u * big_bit(&change->y, square.level - 1) + big_bit(&change->x, square.level - 1);
    uint32_t quarters[4];
    memcpy(quarters, tree->nodes[square.id].quarters, sizeof quarters);
    quarters[quarter] = change_square(tree, tree_quarter(tree, square, quarter), change);
    return tree_node(tree, square.level, quarters);
}

moore_status moore_pattern_set_cell(moore_pattern *pattern, const char *x, const char *y,
                                    unsigned state, moore_error *error) {
    if (state >= pattern->rule.states)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the rule %s has no state %u",
                    rule_name(&pattern->rule).text, state);
    struct change change = {.state = state};
    TRY(big_parse_integer(x, &change.x, error));
    TRY(big_parse_integer(y, &change.y, error));
    big_subtract(&change.x, &change.x, &pattern->x);
    big_subtract(&change.y, &change.y, &pattern->y);
    TRY(reach(pattern, &change, error));

    struct job job;
    TRY(job_start(&job, NULL, error));
    uint32_t before = pattern->root.id;
    pattern->root.id = change_square(&pattern->tree, pattern->root, &change);
    moore_status status = tree_status(&pattern->tree, error);
    if (status == MOORE_OK)
        status = pattern_check_fit(pattern, MOORE_BAD_ARGUMENT, &job);
    if (status != MOORE_OK)
        pattern->root.id = before;
    return status;
}
