/* From a pattern to a cell set. */
#ifndef MOORE_REFERENCE_LOAD_H
#define MOORE_REFERENCE_LOAD_H

#include "pattern/measure.h"
#include "reference/cell_set.h"

/* Whether a pattern with this box fits in a cell set. */
bool box_is_in_reach(const struct big_box *box);

/* Fills an empty cell set with the cells that are not in state 0. The top-left corner of the
 * pattern's `box`, which is in reach, becomes 0,0. */
moore_status cell_set_load(struct stepper *stepper, struct cell_set *set,
                           const moore_pattern *pattern, const struct big_box *box);

#endif
