/* A soup on the tiled engine's plane, where ash of period 1, 2, 4 and 8 costs nothing.
 *
 * Gliders would keep their tiles awake for ever, so those that are proved to have escaped are
 * removed. When no tile is left awake, the soup has settled. */
#ifndef MOORE_SOUP_TILES_H
#define MOORE_SOUP_TILES_H

#include "engine/tiled/tiles.h"
#include "reference/track.h"

/* Time passes in multiples of this, which brings the tiles back to their first buffer. */
enum { SOUP_STRIDE = 2 * TILE_HALO };

#define GLIDER_APGCODE "xq4_153"

struct soup_tiles {
    struct stepper *stepper;
    struct compiled_rule rule;
    struct tiles tiles;

    /* Since the soup was loaded. */
    uint64_t tiles_stepped, gliders_removed;

    /* The phases and directions of the glider, if the rule has it, with their boxes at 0,0. A shape
     * has cell x,y in bit 3y + x. */
    struct glider {
        unsigned shape;
        struct track track;
    } gliders[16];
    size_t glider_count;

    ARRAY(struct placed_tile) sorted; /* scratch space for sorting the tiles */
};

/* It must not move afterwards, and needs soup_tiles_release even if this fails. */
moore_status soup_tiles_init(struct soup_tiles *soup, struct stepper *stepper,
                             const struct kernel *kernel);
void soup_tiles_release(struct soup_tiles *soup);

/* Replaces all the cells. No coordinate is negative. */
moore_status soup_tiles_load(struct soup_tiles *soup, struct points cells);

/* Stops early if all the tiles fall asleep. */
moore_status soup_tiles_advance(struct soup_tiles *soup, unsigned generations);

/* Whether the cells are sure to be the same again after SOUP_STRIDE generations. */
static inline bool soup_tiles_are_asleep(const struct soup_tiles *soup) {
    return tiles_are_asleep(&soup->tiles, 0);
}

moore_status soup_tiles_to_cell_set(struct soup_tiles *soup, struct cell_set *set);

/* The rest is for gliders.c, or in it. */

static inline struct point tile_corner(const struct tiles *tiles, size_t id) {
    struct map_key place = *map_key_at(&tiles->map, id);
    return (struct point){(int32_t)place.a * TILE_SIDE, (int32_t)place.b * TILE_SIDE};
}

/* A bit for each column of a buffer that has a live cell. */
static inline uint32_t tile_columns(const uint32_t *rows) {
    uint32_t columns = 0;
    for (size_t y = 0; y < TILE_SIDE; y++)
        columns |= rows[y];
    return columns;
}

moore_status soup_tiles_find_glider_phases(struct soup_tiles *soup);

/* Removes some of the gliders that nothing can ever touch again. */
moore_status soup_tiles_remove_gliders(struct soup_tiles *soup);

#endif
