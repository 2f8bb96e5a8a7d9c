#include "pattern/builder.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <inttypes.h>

void builder_init(struct tree_builder *builder, unsigned planes, struct budget *budget,
                  moore_error *error) {
    *builder = (struct tree_builder){.planes = planes, .error = error};
    map_init(&builder->leaves, planes * sizeof(struct plane), budget);
}

void builder_release(struct tree_builder *builder) {
    map_release(&builder->leaves);
}

moore_status builder_leaf(struct tree_builder *builder, int64_t column, int64_t row,
                          struct plane **cells) {
    *cells = map_obtain(&builder->leaves, (struct map_key){column, row}, builder->error);
    return *cells ? MOORE_OK : MOORE_OUT_OF_MEMORY;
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

/* Adds a square at `place` to the map of its parents' quarters. */
static moore_status add_quarter(struct map *parents, struct map_key place, uint32_t id,
                                moore_error *error) {
    if (id == 0)
        return MOORE_OK;
    uint32_t *quarters = map_obtain(parents, (struct map_key){place.a >> 1, place.b >> 1}, error);
    if (!quarters)
        return MOORE_OUT_OF_MEMORY;
    quarters[(place.a & 1) + 2 * (place.b & 1)] = id;
    return MOORE_OK;
}

/* The least column and row of the map's keys, and whether all of them fit in a 2x2 from there. */
static bool fits_in_one(const struct map *squares, struct map_key *corner) {
    struct map_key far = *corner = squares->count ? *map_key_at(squares, 0) : (struct map_key){0};
    for (size_t i = 0; i < MIN(squares->count, (size_t)4); i++) {
        struct map_key key = *map_key_at(squares, i);
        *corner = (struct map_key){MIN(corner->a, key.a), MIN(corner->b, key.b)};
        far = (struct map_key){MAX(far.a, key.a), MAX(far.b, key.b)};
    }
    return squares->count <= 4 && far.a - corner->a <= 1 && far.b - corner->b <= 1;
}

/* Goes up a level at a time. Squares stay at multiples of their size, as Golly's are, since
 * patterns that were built for HashLife count on it. */
static moore_status join_levels(struct tree_builder *builder, struct tree *tree, struct map maps[2],
                                struct square *root, struct map_key *corner) {
    for (size_t i = 0; i < builder->leaves.count; i++)
        TRY(add_quarter(&maps[0], *map_key_at(&builder->leaves, i),
                        tree_leaf(tree, map_value_at(&builder->leaves, i)), builder->error));
    unsigned level = LEAF_LEVEL + 1;
    struct map *squares = &maps[0], *parents = &maps[1];
    for (; !fits_in_one(squares, corner); level++) {
        for (size_t i = 0; i < squares->count; i++)
            TRY(add_quarter(parents, *map_key_at(squares, i),
                            tree_node(tree, level, map_value_at(squares, i)), builder->error));
        struct map *emptied = squares;
        map_release(emptied);
        squares = parents;
        parents = emptied;
    }
    uint32_t quarters[4] = {0};
    for (size_t i = 0; i < squares->count; i++) {
        const struct map_key *key = map_key_at(squares, i);
        quarters[key->a - corner->a + 2 * (key->b - corner->b)] =
            tree_node(tree, level, map_value_at(squares, i));
    }
    *root = (struct square){tree_node(tree, level + 1, quarters), level + 1};
    return MOORE_OK;
}

moore_status builder_finish(struct tree_builder *builder, struct tree *tree, struct square *root,
                            int64_t *x, int64_t *y) {
    struct map maps[2];
    for (size_t i = 0; i < LENGTH(maps); i++)
        map_init(&maps[i], 4 * sizeof(uint32_t), builder->leaves.budget);
    struct map_key corner = {0};
    moore_status status = join_levels(builder, tree, maps, root, &corner);
    for (size_t i = 0; i < LENGTH(maps); i++)
        map_release(&maps[i]);
    TRY(tree_status(tree, builder->error));
    TRY(status);
    *x = corner.a * (INT64_C(1) << (root->level - 1));
    *y = corner.b * (INT64_C(1) << (root->level - 1));
    return MOORE_OK;
}
