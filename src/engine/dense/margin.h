/* A grid's margin, which shows the kernel what lies beyond each edge and each band. */
#ifndef MOORE_ENGINE_DENSE_MARGIN_H
#define MOORE_ENGINE_DENSE_MARGIN_H

#include "pattern/grid.h"
#include "rule/surface.h"

/* Fills the margin `depth` cells deep; more than 1 needs a plain surface of the grid's size. */
void margin_fill(const struct grid *grid, const struct surface *surface, size_t depth);

/* Zeroes everything outside the grid, as pattern/grid.h promises. */
void margin_clear(const struct grid *grid);

#endif
