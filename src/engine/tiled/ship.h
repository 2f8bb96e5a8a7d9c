/* A small spaceship in free flight. Time is counted in passes, and axis 0 is x. */
#ifndef MOORE_ENGINE_TILED_SHIP_H
#define MOORE_ENGINE_TILED_SHIP_H

#include "engine/tiled/tiles.h"

enum { SHIP_SIDE = 8 };

/* Both ends belong to it. */
struct extent {
    int64_t low[2], high[2];
};

struct ship {
    uint64_t shape;    /* cell x,y is bit SHIP_SIDE * y + x */
    int64_t corner[2]; /* where that would be at time 0 */
    int64_t speed[2];  /* in cells a pass */
    struct extent
        sweep; /* from the corner: the cells of a pass's generations, and their neighbours */
    int64_t next_meeting; /* with another ship, at the earliest */
    bool is_lifted;       /* off the tiles */
};

/* Whether a live cell, with those that hang together with it, is a ship at the time `now`. */
bool ship_sight(const struct tiles *tiles, struct map_key cell, unsigned parity, int64_t now,
                struct ship *ship);

/* Where the first of `cells`, which are some of its shape, is at `time`. */
struct map_key ship_cell(const struct ship *ship, uint64_t cells, int64_t time);

/* Where its sweep is during the pass that starts at `time`. */
struct extent ship_extent(const struct ship *ship, int64_t time);

/* The sweeps of the two do not overlap from `now` until this time, which may be INT64_MAX. */
int64_t ships_first_meeting(const struct ship *a, const struct ship *b, int64_t now);

#endif
