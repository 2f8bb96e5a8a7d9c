/* Cells one by one, and the rectangles around them. */
#ifndef MOORE_PATTERN_POINTS_H
#define MOORE_PATTERN_POINTS_H

#include "moore/base.h"

struct point {
    int32_t x, y;
};

/* Distinct cells in reading order. */
struct points {
    struct point *at;
    size_t count;
};

/* The edges belong to it. */
struct bounds {
    int32_t left, top, right, bottom;
};

/* Orders two points for qsort and bsearch. */
int point_compare(const void *a, const void *b);

bool points_hold(struct points points, struct point point);

/* `points` is not empty. */
struct bounds points_bounds(struct points points);

#endif
