/* From a pattern to a world. */
#ifndef MOORE_ANALYSIS_LOAD_H
#define MOORE_ANALYSIS_LOAD_H

#include "analysis/world.h"
#include "pattern/measure.h"

/* Whether a pattern with this box fits in a world. */
bool box_is_in_reach(const struct big_box *box);

/* Fills an empty world with the cells that are not in state 0. The top-left corner of the pattern's
 * `box`, which is in reach, becomes 0,0. */
moore_status world_load(struct physics *physics, struct world *world, const moore_pattern *pattern,
                        const struct big_box *box);

#endif
