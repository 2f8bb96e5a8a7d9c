/* Cells one by one, and the rectangles around them. */
#ifndef MOORE_PATTERN_POINTS_H
#define MOORE_PATTERN_POINTS_H

#include "base/arithmetic.h"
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

static inline struct point point_sum(struct point a, struct point b) {
    return (struct point){a.x + b.x, a.y + b.y};
}

static inline struct point point_difference(struct point a, struct point b) {
    return (struct point){a.x - b.x, a.y - b.y};
}

static inline struct bounds point_bounds(struct point cell) {
    return (struct bounds){cell.x, cell.y, cell.x, cell.y};
}

static inline struct bounds bounds_around(struct bounds a, struct bounds b) {
    return (struct bounds){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                           MAX(a.bottom, b.bottom)};
}

static inline struct bounds bounds_moved(struct bounds bounds, struct point shift) {
    return (struct bounds){bounds.left + shift.x, bounds.top + shift.y, bounds.right + shift.x,
                           bounds.bottom + shift.y};
}

static inline struct bounds bounds_widen(struct bounds bounds, int32_t margin) {
    return (struct bounds){bounds.left - margin, bounds.top - margin, bounds.right + margin,
                           bounds.bottom + margin};
}

/* Orders two points for qsort and bsearch. */
int point_compare(const void *a, const void *b);

bool points_hold(struct points points, struct point point);

/* `points` is not empty. */
struct bounds points_bounds(struct points points);

#endif
