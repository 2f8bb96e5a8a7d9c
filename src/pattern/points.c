#include "pattern/points.h"

#include <stdlib.h>

int point_compare(const void *a, const void *b) {
    const struct point *p = a, *q = b;
    return p->y != q->y ? (p->y > q->y) - (p->y < q->y) : (p->x > q->x) - (p->x < q->x);
}

bool points_hold(struct points points, struct point point) {
    return points.count && bsearch(&point, points.at, points.count, sizeof point, point_compare);
}

struct bounds points_bounds(struct points points) {
    struct bounds bounds = {INT32_MAX, points.at[0].y, INT32_MIN, points.at[points.count - 1].y};
    for (size_t i = 0; i < points.count; i++) {
        bounds.left = MIN(bounds.left, points.at[i].x);
        bounds.right = MAX(bounds.right, points.at[i].x);
    }
    return bounds;
}
