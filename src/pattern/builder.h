/* Builds a quadtree from cells that come in any order. It keeps each leaf that is touched, by its
 * place, so it suits patterns that are written out cell by cell. */
#ifndef MOORE_PATTERN_BUILDER_H
#define MOORE_PATTERN_BUILDER_H

#include "base/big.h"
#include "base/map.h"
#include "pattern/leaf.h"

/* Coordinates must be nearer to 0 than 2^62. */

struct tree_builder {
    unsigned planes;
    struct map leaves; /* by x and y, in leaves */
    size_t last;       /* the entry of `leaves` that builder_add_bits used last */
    moore_error *error;
};

/* For cells with as many planes as the tree's. */
void builder_init(struct tree_builder *builder, const struct tree *tree, struct budget *budget,
                  moore_error *error);

void builder_release(struct tree_builder *builder);

/* The leaf whose top-left cell is 16 * `column`, 16 * `row`. The pointer lasts until the next call.
 */
moore_status builder_leaf(struct tree_builder *builder, int64_t column, int64_t row,
                          struct plane **cells);

/* Gives a state to `length` cells from x,y rightwards. A run that cannot fit fails at once. */
moore_status builder_paint(struct tree_builder *builder, int64_t x, int64_t y, uint64_t length,
                           unsigned state);

/* Gives state 1 to the dead cells that `bits` marks in row `y`, from `x`, a multiple of 16. */
moore_status builder_add_bits(struct tree_builder *builder, int64_t x, int64_t y, uint64_t bits);

/* Replaces the pattern's cells with the builder's, whose 0,0 goes to x,y; NULL for both means 0,0.
 * If this fails, the old cells stay. */
moore_status builder_finish(struct tree_builder *builder, moore_pattern *pattern,
                            const struct big *x, const struct big *y);

#endif
