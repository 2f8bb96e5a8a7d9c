/* A soup on the tiled engine's plane, where ash of period 1, 2, 4 and 8 costs nothing.
 *
 * Gliders would keep their tiles awake for ever, so those that are proved to have escaped are
 * skimmed off. When no tile is left awake, the soup has settled. */
#ifndef MOORE_SOUP_PAN_H
#define MOORE_SOUP_PAN_H

#include "engine/tiled/tiles.h"
#include "reference/track.h"

/* Time passes in multiples of this, which brings the tiles back to their first buffer. */
enum { PAN_STRIDE = 2 * TILE_RIM };

#define GLIDER_APGCODE "xq4_153"

struct pan {
    struct stepper *stepper;
    struct compiled_rule rule;
    struct tiles tiles;

    /* Since the soup was poured. */
    uint64_t tiles_stepped, gliders_skimmed;

    /* The phases and directions of the glider, if the rule has it, with their boxes at 0,0. A shape
     * has cell x,y in bit 3y + x. */
    struct glider {
        unsigned shape;
        struct track track;
    } gliders[16];
    size_t glider_count;

    struct spot *spots; /* room for sorting the tiles */
    size_t spot_capacity;
};

/* The pan must not move afterwards, and needs pan_release even if this fails. */
moore_status pan_init(struct pan *pan, struct stepper *stepper, const struct kernel *kernel);
void pan_release(struct pan *pan);

/* Replaces all the cells. No coordinate is negative. */
moore_status pan_pour(struct pan *pan, struct points cells);

/* Stops early if the pan comes to rest. */
moore_status pan_advance(struct pan *pan, unsigned generations);

/* Whether the cells are sure to be the same again after PAN_STRIDE generations. */
static inline bool pan_is_at_rest(const struct pan *pan) {
    return tiles_are_asleep(&pan->tiles, 0);
}

uint64_t pan_population(const struct pan *pan);
moore_status pan_to_cell_set(struct pan *pan, struct cell_set *set);

/* The rest is for skim.c, or in it. */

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

moore_status pan_learn_gliders(struct pan *pan);

/* Takes away some of the gliders that nothing can ever touch again. */
moore_status pan_skim(struct pan *pan);

#endif
