/* Between the oracle's colonies and the library's cell sets. */
#ifndef MOORE_TESTS_SUPPORT_COLONIES_H
#define MOORE_TESTS_SUPPORT_COLONIES_H

#include "oracle/colony.h"
#include "reference/cell_set.h"

/* Adds cells drawn as rows of 'X' and '.' with '/' between them. The bits of `way`, from 0 to 7,
 * choose an orientation about the first cell drawn, which goes to x,y. */
void colony_draw(struct colony *colony, const char *rows, int way, int x, int y);

/* Adds cells at random in a square. */
void colony_sow(struct colony *colony, uint64_t *seed, int x, int y, int side, int percent);

/* From malloc. */
struct points points_from_colony(const struct colony *colony);

struct cell_set cell_set_from_colony(struct stepper *stepper, const struct colony *colony);
struct colony colony_from_cell_set(const struct cell_set *set);

#endif
