/* The spaceships that have left a pattern behind, which need not be stepped.
 *
 * A chaotic pattern emits gliders, and soon they are most of what keeps its tiles awake. So at each
 * review, the small ships on its outskirts are sought. Suppose that no two of them meet before the
 * next review. Then until that time, the plane can differ from their free flight only within reach,
 * at one cell a generation, of the box round all other cells. A ship that stays out of that reach
 * is removed from the tiles, and its place is then only arithmetic. One that may not is put back.
 *
 * This holds until the next review, under any two-state rule. It is not the proof in reference/
 * that a ship has escaped for ever, which needs Life's own speed limit. */
#ifndef MOORE_ENGINE_TILED_ESCAPED_H
#define MOORE_ENGINE_TILED_ESCAPED_H

#include "base/array.h"
#include "engine/tiled/ship.h"

/* It starts as all zero. Places count from the corner of tile 0,0's first buffer. */
struct escaped_ships {
    ARRAY(struct ship) ships;
    uint64_t populations[SHIP_PERIOD]; /* of the removed ones, in each phase */
    int64_t now, next_review;          /* in generations */
};

/* As tiles_pass, for the tiles and the ships together. */
moore_status escaped_pass(struct escaped_ships *escaped, struct tiles *tiles, unsigned parity,
                          unsigned generations);

/* Puts every ship back on the tiles, as an edit needs. */
moore_status escaped_put_back(struct escaped_ships *escaped, struct tiles *tiles);

static inline uint64_t escaped_population(const struct escaped_ships *escaped) {
    return escaped->populations[escaped->now % SHIP_PERIOD];
}

/* Visits each cell of the removed ships, until a visit fails. */
moore_status escaped_visit(const struct escaped_ships *escaped,
                           moore_status (*visit)(void *context, struct map_key cell),
                           void *context);

#endif
