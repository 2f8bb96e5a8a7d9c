/* The surface that a pattern lives on: the infinite plane, or a rectangle with some of its edges
 * joined. */
#ifndef MOORE_RULE_SURFACE_H
#define MOORE_RULE_SURFACE_H

#include <stdbool.h>
#include <stdint.h>

enum { SURFACE_MAX_SIDE = 2000000000 }; /* as in Golly */

/* How two opposite edges meet. Crossing them forwards (down, or right) first mirrors the place
 * along them, if `mirrored`, and then adds `shift`. */
struct edge_pair {
    bool joined; /* if not, only dead cells lie beyond */
    bool mirrored;
    int64_t shift;
};

/* All zero is the infinite plane. */
struct surface {
    int64_t width, height; /* 0 for no bound */
    struct edge_pair left_right, top_bottom;
    bool sphere; /* instead, the top edge meets the left one, and the bottom the right */
};

static inline bool surface_is_infinite_plane(const struct surface *surface) {
    return surface->width == 0 && surface->height == 0;
}

/* Whether the surface is a plane or a torus, with nothing mirrored or shifted. */
bool surface_is_plain(const struct surface *surface);

/* Changes u,v, counted from the top-left cell, to the cell that is seen there, or returns false if
 * none is. On a plain surface u,v may be anywhere; on others, at most one step beyond an edge. */
bool surface_locate(const struct surface *surface, int64_t *u, int64_t *v);

#endif
