#include "engine/tiled/ship.h"

#include "base/arithmetic.h"

#include <string.h>

/* A shape is stepped in the middle of a square of this side, which it cannot leave in a pass. */
enum { MIDDLE_SIDE = SHIP_SIDE + 2 * TILE_HALO };

/* The cells of some rows, if they fit in a ship's square, and otherwise 0. `box` is set unless
 * there are none. */
static uint64_t crop(const uint32_t *rows, int64_t count, struct extent *box) {
    uint32_t columns = 0;
    for (int64_t y = 0; y < count; y++)
        columns |= rows[y];
    if (!columns)
        return 0;
    *box = (struct extent){{__builtin_ctz(columns), 0}, {31 - __builtin_clz(columns), count - 1}};
    while (!rows[box->low[1]])
        box->low[1]++;
    while (!rows[box->high[1]])
        box->high[1]--;
    if (box->high[0] - box->low[0] >= SHIP_SIDE || box->high[1] - box->low[1] >= SHIP_SIDE)
        return 0;
    uint64_t shape = 0;
    for (int64_t y = box->high[1]; y >= box->low[1]; y--)
        shape = shape << SHIP_SIDE | rows[y] >> box->low[0];
    return shape;
}

/* What a shape becomes on its own. `box` is counted from its corner. */
static uint64_t evolve_shape(const struct compiled_rule *rule, unsigned parity,
                             unsigned generations, uint64_t shape, struct extent *box) {
    enum { HALF = SHIP_SIDE / 2 };
    uint16_t leaves[4][MIDDLE_SIDE] = {{0}}, middle[MIDDLE_SIDE];
    for (unsigned y = 0; y < SHIP_SIDE; y++, shape >>= SHIP_SIDE) {
        unsigned west = y < HALF ? 0 : 2, row = (MIDDLE_SIDE - HALF + y) % MIDDLE_SIDE;
        leaves[west][row] = (uint16_t)(shape << (MIDDLE_SIDE - HALF));
        leaves[west + 1][row] = (uint8_t)shape >> HALF;
    }
    rule_step_leaves(rule, parity, generations,
                     (const uint16_t *[]){leaves[0], leaves[1], leaves[2], leaves[3]}, middle);
    uint32_t rows[MIDDLE_SIDE];
    for (size_t y = 0; y < MIDDLE_SIDE; y++)
        rows[y] = middle[y];
    *box = (struct extent){0};
    shape = crop(rows, MIDDLE_SIDE, box);
    for (size_t axis = 0; axis < 2; axis++) {
        box->low[axis] -= TILE_HALO;
        box->high[axis] -= TILE_HALO;
    }
    return shape;
}

/* Keeps the cells that steps of up to 2 connect with the one at SHIP_SIDE, SHIP_SIDE. */
static void isolate(uint32_t rows[TILE_SIDE]) {
    uint32_t kept[2 + TILE_SIDE + 2] = {[2 + SHIP_SIDE] = 1u << SHIP_SIDE};
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t y = 0; y < TILE_SIDE; y++) {
            uint32_t near = kept[y] | kept[y + 1] | kept[y + 2] | kept[y + 3] | kept[y + 4];
            near = rows[y] & (near << 2 | near << 1 | near | near >> 1 | near >> 2);
            has_grown |= near != kept[y + 2];
            kept[y + 2] = near;
        }
    }
    memcpy(rows, kept + 2, sizeof(uint32_t[TILE_SIDE]));
}

bool ship_recognize(const struct tiles *tiles, struct map_key cell, unsigned parity, int64_t now,
                    struct ship *ship) {
    struct map_key corner = {cell.a - SHIP_SIDE, cell.b - SHIP_SIDE};
    uint32_t rows[TILE_SIDE];
    tiles_read(tiles, corner, rows);
    isolate(rows);
    struct extent start, box;
    uint64_t shape = crop(rows, TILE_SIDE, &start);
    if (!shape || evolve_shape(tiles->rule, parity, SHIP_PERIOD, shape, &box) != shape ||
        (box.low[0] == 0 && box.low[1] == 0))
        return false;

    *ship = (struct ship){.speed = {box.low[0], box.low[1]}, .next_meeting = INT64_MAX};
    ship->corner[0] = corner.a + start.low[0] - now / SHIP_PERIOD * ship->speed[0];
    ship->corner[1] = corner.b + start.low[1] - now / SHIP_PERIOD * ship->speed[1];
    for (unsigned later = 0; later < SHIP_PERIOD; later++) {
        int64_t phase = (now + later) % SHIP_PERIOD,
                periods = (now % SHIP_PERIOD + later) / SHIP_PERIOD;
        ship->shapes[phase] = evolve_shape(tiles->rule, parity, later, shape, &box);
        if (!ship->shapes[phase])
            return false;
        for (size_t axis = 0; axis < 2; axis++) {
            int64_t moved = periods * ship->speed[axis];
            ship->offsets[phase][axis] = (int8_t)(box.low[axis] - moved);
            ship->envelope.low[axis] = MIN(ship->envelope.low[axis], box.low[axis] - moved - 1);
            ship->envelope.high[axis] = MAX(ship->envelope.high[axis], box.high[axis] - moved + 1);
        }
    }
    return true;
}

struct map_key ship_cell(const struct ship *ship, uint64_t cells, int64_t time) {
    int bit = __builtin_ctzll(cells);
    int64_t periods = time / SHIP_PERIOD;
    const int8_t *offset = ship->offsets[time % SHIP_PERIOD];
    return (struct map_key){
        ship->corner[0] + periods * ship->speed[0] + offset[0] + bit % SHIP_SIDE,
        ship->corner[1] + periods * ship->speed[1] + offset[1] + bit / SHIP_SIDE};
}

struct extent ship_extent(const struct ship *ship, int64_t time) {
    struct extent extent = ship->envelope;
    for (size_t axis = 0; axis < 2; axis++) {
        int64_t corner = ship->corner[axis] + time / SHIP_PERIOD * ship->speed[axis];
        extent.low[axis] += corner;
        extent.high[axis] += corner;
    }
    return extent;
}

int64_t ships_first_meeting(const struct ship *a, const struct ship *b, int64_t now) {
    int64_t first = 0, last = INT64_MAX;
    for (size_t axis = 0; axis < 2; axis++) {
        const struct ship *faster = a->speed[axis] > b->speed[axis] ? a : b;
        const struct ship *slower = faster == a ? b : a;
        struct extent chaser = ship_extent(faster, now), chased = ship_extent(slower, now);
        int64_t gain = faster->speed[axis] - slower->speed[axis];
        int64_t to_reach = chased.low[axis] - chaser.high[axis];
        int64_t to_pass = chased.high[axis] - chaser.low[axis];
        if (to_pass < 0 || (gain == 0 && to_reach > 0))
            return INT64_MAX;
        if (gain == 0)
            continue;
        first = MAX(first, to_reach / gain);
        last = MIN(last, to_pass / gain);
    }
    return first <= last ? (now / SHIP_PERIOD + first) * SHIP_PERIOD : INT64_MAX;
}
