/* Cutting a square out of a pattern, without expanding it into cells. */
#ifndef MOORE_PATTERN_CUT_H
#define MOORE_PATTERN_CUT_H

#include "pattern/pattern.h"

/* The square of `level` whose top-left cell is x,y, anywhere on the plane. */
moore_status pattern_cut(moore_pattern *pattern, const struct big *x, const struct big *y,
                         unsigned level, struct square *cut, struct job *job);

/* The same, with x,y counted from the top-left cell of `root`. */
moore_status tree_cut(struct tree *tree, struct square root, const struct big *x,
                      const struct big *y, unsigned level, struct square *cut, struct job *job);

#endif
