/* The spaceships that have left a pattern behind, which need not be stepped.
 *
 * A chaotic pattern sheds gliders, and soon they are most of what keeps its tiles awake. So at each
 * review, the small ships on its outskirts are sought. Suppose that no two of them meet
 * before the next review. Then until that time, the plane can differ from their free flight only
 * within reach, at one cell a generation, of the box round all other cells. A ship that stays out
 * of that reach is lifted off the tiles, and its place is then only arithmetic. One that may not
 * stay out of it is put back.
 *
 * A ship is whatever fits in 8x8 cells and has only moved after a pass, under any two-state rule.
 */
#ifndef MOORE_ENGINE_TILED_FLEET_H
#define MOORE_ENGINE_TILED_FLEET_H

#include "engine/tiled/tiles.h"
#include "pattern/builder.h"

/* It starts as all zero. Time is counted in passes. */
struct fleet {
    struct ship *ships;
    size_t count, capacity;
    int64_t now, next_review;
};

void fleet_release(struct fleet *fleet, const struct tiles *tiles);

/* As tiles_pass, for the tiles and the fleet together. */
moore_status fleet_pass(struct fleet *fleet, struct tiles *tiles, unsigned parity,
                        unsigned generations);

uint64_t fleet_population(const struct fleet *fleet);

/* 0,0 is the corner of tile 0,0's first buffer. */
moore_status fleet_paint(const struct fleet *fleet, struct tree_builder *builder);

#endif
