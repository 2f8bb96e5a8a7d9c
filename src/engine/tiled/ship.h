/* A small spaceship that nothing touches. Time is counted in generations, and axis 0 is x. */
#ifndef MOORE_ENGINE_TILED_SHIP_H
#define MOORE_ENGINE_TILED_SHIP_H

#include "engine/tiled/tiles.h"

/* The period is that of a full pass of the tiles, or divides it. */
enum { SHIP_SIDE = 8, SHIP_PERIOD = TILE_HALO };

/* Both ends belong to it. */
struct extent {
    int64_t low[2], high[2];
};

struct ship {
    uint64_t shapes[SHIP_PERIOD];   /* for each phase: cell x,y is bit SHIP_SIDE * y + x */
    int8_t offsets[SHIP_PERIOD][2]; /* of each shape from the corner */
    int64_t corner[2];              /* where that would be in the period from time 0 */
    int64_t speed[2];               /* in cells a period */
    struct extent envelope; /* from the corner: the cells of all phases, and their neighbours */
    int64_t next_meeting;   /* with another ship, at the earliest */
    bool is_removed;        /* from the tiles */
};

static inline uint64_t ship_shape(const struct ship *ship, int64_t time) {
    return ship->shapes[time % SHIP_PERIOD];
}

/* Where the first of `cells`, which are some of its shape at `time`, is then. */
struct map_key ship_cell(const struct ship *ship, uint64_t cells, int64_t time);

/* Whether a live cell, with those that hang together with it, is a ship at the time `now`. */
bool ship_recognize(const struct tiles *tiles, struct map_key cell, unsigned parity, int64_t now,
                    struct ship *ship);

/* Where its envelope is during the period that includes `time`. */
struct extent ship_extent(const struct ship *ship, int64_t time);

/* The envelopes of the two do not overlap from `now` until this time, which may be INT64_MAX. */
int64_t ships_first_meeting(const struct ship *a, const struct ship *b, int64_t now);

#endif
