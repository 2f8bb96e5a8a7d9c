#include "pattern/builder.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "pattern/pattern.h"
#include "pattern/update.h"

#include <assert.h>
#include <inttypes.h>

void builder_init(struct tree_builder *builder, const struct tree *tree, struct budget *budget,
                  moore_error *error) {
    *builder = (struct tree_builder){.planes = tree->planes, .error = error};
    map_init(&builder->leaves, tree->planes * sizeof(struct plane), budget);
}

void builder_release(struct tree_builder *builder) {
    map_release(&builder->leaves);
}

moore_status builder_leaf(struct tree_builder *builder, int64_t column, int64_t row,
                          struct plane **cells) {
    *cells = map_obtain(&builder->leaves, (struct map_key){column, row}, builder->error);
    return *cells ? MOORE_OK : MOORE_OUT_OF_MEMORY;
}

/* A row mostly meets the same leaves as the row above, in the order in which they were added, so
 * the last entry and the next are tried before the hash table. */
static moore_status find_leaf(struct tree_builder *builder, int64_t column, int64_t row,
                              struct plane **cells) {
    const struct map *leaves = &builder->leaves;
    for (size_t i = builder->last; i < MIN(builder->last + 2, leaves->count); i++)
        if (map_key_at(leaves, i)->a == column && map_key_at(leaves, i)->b == row) {
            *cells = map_value_at(leaves, builder->last = i);
            return MOORE_OK;
        }
    TRY(builder_leaf(builder, column, row, cells));
    builder->last = (size_t)((uint8_t *)*cells - leaves->entries) / leaves->entry_size;
    return MOORE_OK;
}

moore_status builder_add_bits(struct tree_builder *builder, int64_t x, int64_t y, uint64_t bits) {
    assert(x % LEAF_SIDE == 0);
    for (int64_t column = x >> LEAF_LEVEL; bits; bits >>= LEAF_SIDE, column++) {
        struct plane *cells = NULL;
        if ((uint16_t)bits == 0)
            continue;
        TRY(find_leaf(builder, column, y >> LEAF_LEVEL, &cells));
        cells->rows[y & (LEAF_SIDE - 1)] |= (uint16_t)bits;
    }
    return MOORE_OK;
}

moore_status builder_paint(struct tree_builder *builder, int64_t x, int64_t y, uint64_t length,
                           unsigned state) {
    const struct budget *budget = builder->leaves.budget;
    if (length / LEAF_SIDE > budget->limit / builder->leaves.entry_size)
        return FAIL(builder->error, MOORE_OUT_OF_MEMORY,
                    "a run of %" PRIu64 " cells does not fit in the memory limit of %s", length,
                    memory_size_name(budget_named(budget)).text);
    while (length > 0) {
        unsigned first = (unsigned)(x & (LEAF_SIDE - 1));
        unsigned size = (unsigned)MIN(length, (uint64_t)(LEAF_SIDE - first));
        struct plane *cells = NULL;
        TRY(builder_leaf(builder, x >> LEAF_LEVEL, y >> LEAF_LEVEL, &cells));
        leaf_paint(cells, builder->planes, (unsigned)(y & (LEAF_SIDE - 1)),
                   ((1u << size) - 1) << first, state);
        x += size;
        length -= size;
    }
    return MOORE_OK;
}

struct finisher {
    const struct tree_builder *builder;
    struct tree *tree;
};

static uint32_t make_leaf(void *context, uint32_t old, size_t index) {
    const struct finisher *finisher = context;
    assert(old == 0);
    (void)old;
    return tree_leaf(finisher->tree, map_value_at(&finisher->builder->leaves, index));
}

/* The root is the smallest 2x2 of squares that holds every leaf. Those squares lie at multiples of
 * their size, as Golly's do, since patterns that were built for HashLife count on it. */
moore_status builder_finish(struct tree_builder *builder, moore_pattern *pattern,
                            const struct big *x, const struct big *y) {
    struct tree *tree = &pattern->tree;
    const struct map *leaves = &builder->leaves;
    struct map_key first = leaves->count ? *map_key_at(leaves, 0) : (struct map_key){0},
                   last = first;
    for (size_t i = 1; i < leaves->count; i++) {
        const struct map_key *key = map_key_at(leaves, i);
        first = (struct map_key){MIN(first.a, key->a), MIN(first.b, key->b)};
        last = (struct map_key){MAX(last.a, key->a), MAX(last.b, key->b)};
    }
    unsigned shift = 1;
    while ((last.a >> shift) - (first.a >> shift) > 1 || (last.b >> shift) - (first.b >> shift) > 1)
        shift++;
    int64_t side = INT64_C(1) << shift;
    struct leaf_update update = {.leaves = leaves,
                                 .origin = {first.a & -side, first.b & -side},
                                 .make = make_leaf,
                                 .keyed_level = TREE_MAX_LEVEL,
                                 .context = &(struct finisher){builder, tree}};
    struct square root = {0, LEAF_LEVEL + shift + 1};
    TRY(tree_update_leaves(tree, &update, &root, builder->error));
    TRY(tree_status(tree, builder->error));
    pattern->root = root;
    pattern->x = x ? *x : (struct big){0};
    pattern->y = y ? *y : (struct big){0};
    big_add_small(&pattern->x, update.origin.a, LEAF_LEVEL);
    big_add_small(&pattern->y, update.origin.b, LEAF_LEVEL);
    return MOORE_OK;
}
