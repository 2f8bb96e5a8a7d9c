/* From lists of cells to a pattern. */
#ifndef MOORE_PATTERN_FROM_POINTS_H
#define MOORE_PATTERN_FROM_POINTS_H

#include "pattern/pattern.h"
#include "pattern/points.h"

/* Makes a pattern of the cells in `count` lists, with `origin` as its 0,0. */
moore_status pattern_from_points(const struct rule *rule, const struct points *lists, size_t count,
                                 struct point origin, moore_pattern **pattern, moore_error *error);

#endif
