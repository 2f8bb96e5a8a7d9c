#include "rule/surface.h"

#include "base/arithmetic.h"

static bool pair_is_plain(struct edge_pair pair) {
    return !pair.mirrored && pair.shift == 0;
}

bool surface_is_plain(const struct surface *surface) {
    return !surface->sphere && pair_is_plain(surface->left_right) &&
           pair_is_plain(surface->top_bottom);
}

static bool is_beyond(int64_t place, int64_t size) {
    return size != 0 && (place < 0 || place >= size);
}

/* Moves `along`, a place on an edge of that `length`, as the edge is crossed. */
static void cross(struct edge_pair pair, bool forwards, int64_t length, int64_t *along) {
    if (pair.mirrored)
        *along = length - 1 - *along + pair.shift;
    else
        *along += forwards ? pair.shift : -pair.shift;
}

bool surface_locate(const struct surface *surface, int64_t *u, int64_t *v) {
    int64_t width = surface->width, height = surface->height;
    bool beyond_side = is_beyond(*u, width), beyond_end = is_beyond(*v, height);
    bool has_poles =
        surface->sphere || (surface->left_right.mirrored && surface->top_bottom.mirrored);
    if (has_poles && beyond_side && beyond_end) { /* a corner cell is its own diagonal neighbour */
        *u = *u < 0 ? 0 : width - 1;
        *v = *v < 0 ? 0 : height - 1;
        return true;
    }
    if (surface->sphere && (beyond_side || beyond_end)) {
        int64_t old_u = *u;
        *u = MAX(0, MIN(*v, width - 1));
        *v = MAX(0, MIN(old_u, height - 1));
        return true;
    }
    if ((beyond_side && !surface->left_right.joined) || (beyond_end && !surface->top_bottom.joined))
        return false;
    bool rightwards = *u >= 0, downwards = *v >= 0;
    if (beyond_side)
        cross(surface->left_right, rightwards, height, v);
    if (beyond_end)
        cross(surface->top_bottom, downwards, width, u);
    *u = width ? wrap(*u, width) : *u;
    *v = height ? wrap(*v, height) : *v;
    return true;
}
