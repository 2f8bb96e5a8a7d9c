#include "pattern/measure.h"

#include "base/error.h"
#include "pattern/stages.h"

/* Up to this level a population fits in 64 bits. */
enum { SMALL_LEVEL = 31 };

struct counter {
    const struct tree *tree;
    unsigned (*count_leaf)(const struct tree *tree, uint32_t leaf);
    struct map small, large; /* populations by id */
    moore_error *error;
};

/* Adds the square's population to `sum`, as count_large does. */
static moore_status count_small(struct counter *counter, struct square square, uint64_t *sum) {
    if (square.id == 0 || square.level == LEAF_LEVEL) {
        *sum += square.id ? counter->count_leaf(counter->tree, square.id) : 0;
        return MOORE_OK;
    }
    struct map_key key = {square.id, 0};
    bool is_worth_keeping = square.level > LEAF_LEVEL + 1;
    uint64_t *known = is_worth_keeping ? map_find(&counter->small, key) : NULL, population = 0;
    for (unsigned quarter = 0; quarter < 4 && !known; quarter++)
        TRY(count_small(counter, tree_quarter(counter->tree, square, quarter), &population));
    *sum += known ? *known : population;
    if (known || !is_worth_keeping)
        return MOORE_OK;
    known = map_obtain(&counter->small, key, counter->error);
    if (!known)
        return MOORE_OUT_OF_MEMORY;
    *known = population;
    return MOORE_OK;
}

/* Makes sure that the square's population is in `large`. No struct big is on the stack, which is as
 * deep as the tree. */
static moore_status count_large(void *context, struct square square) {
    struct counter *counter = context;
    struct map_key key = {square.id, 0};
    if (map_find(&counter->large, key))
        return MOORE_OK;
    bool is_small = square.id == 0 || square.level <= SMALL_LEVEL;
    uint64_t small = 0;
    if (is_small)
        TRY(count_small(counter, square, &small));
    for (unsigned quarter = 0; quarter < 4 && !is_small; quarter++)
        TRY(count_large(counter, tree_quarter(counter->tree, square, quarter)));
    struct big *sum = map_obtain(&counter->large, key, counter->error);
    if (!sum)
        return MOORE_OUT_OF_MEMORY;
    big_set_unsigned(sum, small);
    for (unsigned quarter = 0; quarter < 4 && !is_small; quarter++) {
        key.a = tree_quarter(counter->tree, square, quarter).id;
        big_add(sum, sum, map_find(&counter->large, key));
    }
    return MOORE_OK;
}

static moore_status count(const moore_pattern *pattern,
                          unsigned (*count_leaf)(const struct tree *, uint32_t),
                          struct big *population, struct job *job) {
    struct counter counter = {&pattern->tree, count_leaf, .error = job->error};
    map_init(&counter.small, sizeof(uint64_t), &job->budget);
    map_init(&counter.large, sizeof(struct big), &job->budget);
    moore_status status =
        tree_visit_stages(counter.tree, pattern->root, count_large, &counter, job);
    if (status == MOORE_OK)
        status = count_large(&counter, pattern->root);
    if (status == MOORE_OK)
        *population =
            *(struct big *)map_find(&counter.large, (struct map_key){pattern->root.id, 0});
    map_release(&counter.small);
    map_release(&counter.large);
    return status;
}

moore_status pattern_population(const moore_pattern *pattern, struct big *population,
                                struct job *job) {
    return count(pattern, leaf_population, population, job);
}

moore_status pattern_live_population(const moore_pattern *pattern, struct big *population,
                                     struct job *job) {
    return count(pattern, rule_has_marks(&pattern->rule) ? leaf_odd_population : leaf_population,
                 population, job);
}

static unsigned one_each(const struct tree *tree, uint32_t id) {
    (void)tree, (void)id;
    return 1;
}

moore_status pattern_leaf_count(const moore_pattern *pattern, struct big *leaves, struct job *job) {
    return count(pattern, one_each, leaves, job);
}

/* An edge of the bounding box. */
struct side {
    bool is_vertical; /* it is a column, not a row */
    bool is_far;      /* right or bottom */
};

/* Collects, once each, the quarters in one half of some squares that are not empty. */
static moore_status collect_half(const struct tree *tree, const struct map *squares,
                                 struct side side, unsigned half, struct map *quarters,
                                 moore_error *error) {
    for (size_t i = 0; i < 2 * squares->count; i++) {
        const struct node *node = &tree->nodes[map_key_at(squares, i / 2)->a];
        uint32_t id = node->quarters[side.is_vertical ? half + i % 2 * 2 : half * 2 + i % 2];
        if (id && !map_obtain(quarters, (struct map_key){id, 0}, error))
            return MOORE_OUT_OF_MEMORY;
    }
    return MOORE_OK;
}

static int side_in_leaves(const struct tree *tree, const struct map *leaves, struct side side) {
    unsigned lines = 0;
    for (size_t i = 0; i < leaves->count; i++)
        for (unsigned y = 0; y < LEAF_SIDE; y++) {
            unsigned row = leaf_row(tree, (uint32_t)map_key_at(leaves, i)->a, y);
            lines |= side.is_vertical ? row : (unsigned)(row != 0) << y;
        }
    return side.is_far ? 31 - __builtin_clz(lines) : __builtin_ctz(lines);
}

/* Adds the side's distance from the root's corner to `place`. It goes down a level at a time,
 * keeping the squares of the outermost strip that has any cells. */
static moore_status follow_side(const moore_pattern *pattern, struct side side, struct map maps[2],
                                struct big *place, moore_error *error) {
    if (!map_obtain(&maps[pattern->root.level % 2], (struct map_key){pattern->root.id, 0}, error))
        return MOORE_OUT_OF_MEMORY;
    for (unsigned level = pattern->root.level; level > LEAF_LEVEL; level--) {
        struct map *squares = &maps[level % 2], *quarters = &maps[1 - level % 2];
        unsigned half = side.is_far;
        TRY(collect_half(&pattern->tree, squares, side, half, quarters, error));
        if (quarters->count == 0)
            TRY(collect_half(&pattern->tree, squares, side, half ^= 1, quarters, error));
        big_add_small(place, half, level - 1);
        map_release(squares);
    }
    big_add_small(place, side_in_leaves(&pattern->tree, &maps[LEAF_LEVEL % 2], side), 0);
    return MOORE_OK;
}

moore_status pattern_box(const moore_pattern *pattern, struct big_box *box, struct job *job) {
    *box = (struct big_box){0};
    if (pattern->root.id == 0)
        return MOORE_OK;
    struct big *places[] = {&box->y, &box->x, &box->height, &box->width};
    moore_status status = MOORE_OK;
    for (unsigned i = 0; i < 4 && status == MOORE_OK; i++) {
        struct map maps[2];
        map_init(&maps[0], 0, &job->budget);
        map_init(&maps[1], 0, &job->budget);
        status = follow_side(pattern, (struct side){i % 2, i / 2}, maps, places[i], job->error);
        map_release(&maps[0]);
        map_release(&maps[1]);
    }
    for (unsigned i = 0; i < 2; i++) {
        big_subtract(places[2 + i], places[2 + i], places[i]);
        big_add_small(places[2 + i], 1, 0);
        big_add(places[i], places[i], i ? &pattern->x : &pattern->y);
    }
    return status;
}
