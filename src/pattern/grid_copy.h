/* Between a pattern and a bit grid, whose top-left cell lies at x,y. */
#ifndef MOORE_PATTERN_GRID_COPY_H
#define MOORE_PATTERN_GRID_COPY_H

#include "pattern/grid.h"
#include "pattern/pattern.h"

/* Replaces the cells under the grid with the grid's, which must all fit on the pattern's surface.
 * This is an edit; see pattern.h. */
moore_status pattern_from_grid(moore_pattern *pattern, const struct grid *grid, int64_t x,
                               int64_t y, struct job *job);

/* Sets the cells of a dead grid that are in state 1 in the pattern. */
moore_status pattern_to_grid(const moore_pattern *pattern, struct grid *grid, int64_t x, int64_t y,
                             struct job *job);

#endif
