#include "pattern/copy.h"

#include "base/error.h"

struct copier {
    const struct tree *from;
    moore_pattern *to;
    struct symmetry symmetry;
    uint32_t *copies; /* of the nodes by their ids, and then of the leaves; 0 if not yet made */
    size_t capacity, count;
    struct job *job;
};

/* Moves x,y within a square of that side. */
static void turn(struct symmetry symmetry, unsigned side, unsigned *x, unsigned *y) {
    unsigned u = symmetry.swap ? *y : *x, v = symmetry.swap ? *x : *y;
    *x = symmetry.flip_x ? side - 1 - u : u;
    *y = symmetry.flip_y ? side - 1 - v : v;
}

static moore_status copy_leaf(struct copier *copier, uint32_t id, uint32_t *copy) {
    const struct plane *cells = tree_cells(copier->from, id);
    unsigned planes = copier->from->planes;
    struct symmetry symmetry = copier->symmetry;
    if (planes == 1 && copier->to->tree.planes == 1 && !symmetry.swap && !symmetry.flip_x &&
        !symmetry.flip_y) {
        *copy = tree_leaf(&copier->to->tree, cells);
        return MOORE_OK;
    }
    struct plane turned[MAX_PLANES] = {0};
    for (unsigned row = 0; row < LEAF_SIDE; row++)
        for (unsigned left = leaf_occupied(cells, planes, row); left; left &= left - 1) {
            unsigned x = (unsigned)__builtin_ctz(left), y = row;
            unsigned state = planes == 1 ? 1 : leaf_state(cells, planes, x, y);
            if (state >= copier->to->rule.states)
                return FAIL(copier->job->error, MOORE_BAD_ARGUMENT,
                            "a cell is in state %u, which the rule %s lacks", state,
                            rule_name(&copier->to->rule).text);
            turn(symmetry, LEAF_SIDE, &x, &y);
            leaf_paint(turned, copier->to->tree.planes, y, 1u << x, state);
        }
    *copy = tree_leaf(&copier->to->tree, turned);
    return MOORE_OK;
}

static moore_status copy_square(struct copier *copier, struct square square, uint32_t *copy) {
    bool is_leaf = square.level == LEAF_LEVEL;
    uint32_t *known = &copier->copies[square.id + (is_leaf ? copier->from->node_store.count : 0)];
    *copy = *known;
    if (square.id == 0 || *known)
        return MOORE_OK;
    uint32_t quarters[4] = {0};
    for (unsigned i = 0; i < 4 && !is_leaf; i++) {
        unsigned x = i % 2, y = i / 2;
        turn(copier->symmetry, 2, &x, &y);
        TRY(copy_square(copier, tree_quarter(copier->from, square, i), &quarters[2 * y + x]));
    }
    if (is_leaf)
        TRY(copy_leaf(copier, square.id, known));
    else
        *known = tree_node(&copier->to->tree, square.level, quarters);
    *copy = *known;
    TRY(tree_status(&copier->to->tree, copier->job->error));
    return ++copier->count % 1024 ? MOORE_OK : job_check(copier->job);
}

moore_status pattern_copy_root(const moore_pattern *pattern, struct symmetry symmetry,
                               moore_pattern *copy, struct job *job) {
    const struct tree *tree = &pattern->tree;
    struct copier copier = {tree, copy, symmetry, .job = job};
    TRY(array_reserve(&copier.copies, &copier.capacity,
                      tree->node_store.count + tree->leaf_store.count, sizeof *copier.copies,
                      &job->budget, job->error));
    copy->root.level = pattern->root.level;
    moore_status status = copy_square(&copier, pattern->root, &copy->root.id);
    array_free(copier.copies, copier.capacity, sizeof *copier.copies, &job->budget);
    return status;
}
