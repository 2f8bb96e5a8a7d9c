/* The infinite plane as tiles of 24x24 cells, of which only the changing ones are stepped.
 *
 * Each tile has two buffers. A pass computes every tile's second buffer from the first buffers of
 * it and of its neighbours to the east, south and south-east, 4 generations on; the second buffers
 * therefore lie 4 cells further right and down. The next pass goes backwards in the same way. So
 * nothing is copied between tiles, and a buffer is always written over what it held 8 generations
 * ago. If it comes out the same, the tiles that read it have nothing new to see, and sleep. Still
 * lifes and oscillators of period 2, 4 and 8 cost nothing at all. */
#ifndef MOORE_ENGINE_TILED_TILES_H
#define MOORE_ENGINE_TILED_TILES_H

#include "base/array.h"
#include "base/map.h"
#include "moore/pattern.h"
#include "rule/compiled.h"

struct tile {
    /* For each buffer, the tiles at the side, end and corner that are read with it. Tile 0 stands
     * for every missing one, and stays empty. */
    uint32_t neighbours[2][3];
    uint16_t counts[2]; /* for each buffer, its population plus 1, or 0 if that is not known */
    bool is_idle[2];    /* for each buffer, whether it could join the queue; tile 0 never can */
    uint8_t missing[2]; /* for each buffer, the CHANGED_ flags of the readers that do not exist */
    uint32_t rows[];    /* by buffer, then by plane */
};

struct tiles {
    const struct compiled_rule *rule;
    struct job *job;
    struct map map; /* by column and row; a tile's index in it is its id */
    size_t count_after_pruning;

    unsigned buffer; /* the one that holds the present */
    struct pass {
        unsigned parity, generations;
    } last_passes[2]; /* from each buffer */
    struct queue {
        uint32_t *at; /* the tiles to step from this buffer */
        size_t count, capacity;
    } queues[2];
};

/* The tiles need tiles_release even if this fails. */
moore_status tiles_init(struct tiles *tiles, const struct compiled_rule *rule, struct job *job);
void tiles_release(struct tiles *tiles);

/* Leaves the tiles as tiles_init does, but keeps their memory. */
void tiles_clear(struct tiles *tiles);

/* The id of the tile at a column and row, which is added if need be. */
moore_status tiles_obtain(struct tiles *tiles, struct map_key place, uint32_t *id);

static inline uint32_t *tiles_rows(const struct tiles *tiles, size_t id, unsigned buffer) {
    struct tile *tile = map_value_at(&tiles->map, id);
    return tile->rows + (size_t)buffer * rule_planes(tiles->rule) * TILE_SIDE;
}

/* The top-left cell of a tile's present buffer. 0,0 is that of tile 0,0's first buffer. */
static inline struct map_key tiles_corner(const struct tiles *tiles, size_t id) {
    const struct map_key *place = map_key_at(&tiles->map, id);
    int64_t offset = tiles->buffer ? TILE_HALO : 0;
    return (struct map_key){place->a * TILE_SIDE + offset, place->b * TILE_SIDE + offset};
}

bool tiles_buffer_is_empty(const struct tiles *tiles, size_t id, unsigned buffer);

/* It counts only the tiles that were stepped or touched since the last call. */
uint64_t tiles_population(struct tiles *tiles);

/* Must follow any change to a tile's present buffer. */
moore_status tiles_touch(struct tiles *tiles, uint32_t id);

/* These are for two-state rules, and take cells from anywhere: a tile's worth, a window of bytes,
 * or one. Writing touches the tiles, and a window is written whole or not at all. */
void tiles_read(const struct tiles *tiles, struct map_key corner, uint32_t rows[TILE_SIDE]);
void tiles_read_window(const struct tiles *tiles, moore_window window, uint8_t *states,
                       size_t stride);
moore_status tiles_write_window(struct tiles *tiles, moore_window window, const uint8_t *states,
                                size_t stride);
moore_status tiles_write(struct tiles *tiles, struct map_key cell, bool is_alive);

/* Advances by up to TILE_HALO generations. After a failure the present is still whole, but no
 * further pass may be made. */
moore_status tiles_pass(struct tiles *tiles, unsigned parity, unsigned generations);

/* Likewise for separate patterns that have the same rule and the same present buffer. They share
 * the kernel's lanes, which one small pattern cannot fill. */
moore_status tiles_pass_together(struct tiles *const patterns[], size_t count, unsigned parity,
                                 unsigned generations);

/* Whether full passes from this parity would change nothing, two at a time. */
bool tiles_are_asleep(const struct tiles *tiles, unsigned parity);

#endif
