/* Between the oracle's sparse patterns and the library's cell sets. */
#ifndef MOORE_TESTS_SUPPORT_CELL_SETS_H
#define MOORE_TESTS_SUPPORT_CELL_SETS_H

#include "oracle/sparse.h"
#include "reference/cell_set.h"

/* Adds cells drawn as rows of 'X' and '.' with '/' between them. The bits of `way`, from 0 to 7,
 * choose an orientation about the first cell drawn, which goes to x,y. */
void sparse_draw(struct sparse *sparse, const char *rows, int way, int x, int y);

/* Adds cells at random in a square. */
void sparse_add_random(struct sparse *sparse, uint64_t *seed, int x, int y, int side, int percent);

/* From malloc. */
struct points points_from_sparse(const struct sparse *sparse);

struct cell_set cell_set_from_sparse(struct stepper *stepper, const struct sparse *sparse);
struct sparse sparse_from_cell_set(const struct cell_set *set);

#endif
