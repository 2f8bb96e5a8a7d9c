/* A soup on the tiled engine's plane, where ash of period 1, 2, 4 and 8 costs nothing. */
#ifndef MOORE_SOUP_TILES_H
#define MOORE_SOUP_TILES_H

#include "engine/tiled/tiles.h"
#include "reference/cell_set.h"

/* Time passes in multiples of this, which brings the tiles back to their first buffer. */
enum { SOUP_STRIDE = 2 * TILE_HALO };

/* Replaces all the cells. No coordinate is negative. */
moore_status soup_tiles_load(struct tiles *tiles, struct points cells);

/* Scratch space for sorting the tiles that are not empty. Start from zero, and end with
 * ARRAY_RELEASE. */
struct placed_tiles {
    struct placed_tile {
        struct point corner;
        const uint32_t *rows;
    } * at;
    size_t capacity;
};

moore_status soup_tiles_to_cell_set(const struct tiles *tiles, struct placed_tiles *sorted,
                                    struct stepper *stepper, struct cell_set *set);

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

#endif
