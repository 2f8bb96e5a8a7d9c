#include "engine/tiled/ship.h"

#include "base/arithmetic.h"

#include <string.h>

/* A shape is tried in the middle of a square of this side, which it cannot leave in a pass. */
enum { TRIAL_SIDE = SHIP_SIDE + 2 * TILE_RIM };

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
static uint64_t try_shape(const struct kernel *kernel, struct timestep stride, uint64_t shape,
                          struct extent *box) {
    enum { HALF = SHIP_SIDE / 2 };
    uint16_t leaves[4][TRIAL_SIDE] = {{0}}, middle[TRIAL_SIDE];
    for (unsigned y = 0; y < SHIP_SIDE; y++, shape >>= SHIP_SIDE) {
        unsigned west = y < HALF ? 0 : 2, row = (TRIAL_SIDE - HALF + y) % TRIAL_SIDE;
        leaves[west][row] = (uint16_t)(shape << (TRIAL_SIDE - HALF));
        leaves[west + 1][row] = (uint8_t)shape >> HALF;
    }
    kernel->step_leaves(stride, (const uint16_t *[]){leaves[0], leaves[1], leaves[2], leaves[3]},
                        middle);
    uint32_t rows[TRIAL_SIDE];
    for (size_t y = 0; y < TRIAL_SIDE; y++)
        rows[y] = middle[y];
    *box = (struct extent){0};
    shape = crop(rows, TRIAL_SIDE, box);
    for (size_t axis = 0; axis < 2; axis++) {
        box->low[axis] -= TILE_RIM;
        box->high[axis] -= TILE_RIM;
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

bool ship_sight(const struct tiles *tiles, struct map_key cell, unsigned parity, int64_t now,
                struct ship *ship) {
    struct map_key corner = {cell.a - SHIP_SIDE, cell.b - SHIP_SIDE};
    uint32_t rows[TILE_SIDE];
    tiles_read(tiles, corner, rows);
    isolate(rows);
    struct extent start, box;
    struct timestep stride = {tiles->law, parity, TILE_RIM};
    uint64_t shape = crop(rows, TILE_SIDE, &start);
    if (!shape || try_shape(tiles->kernel, stride, shape, &box) != shape ||
        (box.low[0] == 0 && box.low[1] == 0))
        return false;

    *ship = (struct ship){shape, .speed = {box.low[0], box.low[1]}, .next_meeting = INT64_MAX};
    ship->corner[0] = corner.a + start.low[0] - now * ship->speed[0];
    ship->corner[1] = corner.b + start.low[1] - now * ship->speed[1];
    for (stride.generations = 0; stride.generations < TILE_RIM; stride.generations++) {
        try_shape(tiles->kernel, stride, shape, &box);
        for (size_t axis = 0; axis < 2; axis++) {
            ship->sweep.low[axis] = MIN(ship->sweep.low[axis], box.low[axis] - 1);
            ship->sweep.high[axis] = MAX(ship->sweep.high[axis], box.high[axis] + 1);
        }
    }
    return true;
}

struct map_key ship_cell(const struct ship *ship, uint64_t cells, int64_t time) {
    int bit = __builtin_ctzll(cells);
    return (struct map_key){ship->corner[0] + time * ship->speed[0] + bit % SHIP_SIDE,
                            ship->corner[1] + time * ship->speed[1] + bit / SHIP_SIDE};
}

struct extent ship_extent(const struct ship *ship, int64_t time) {
    struct extent extent = ship->sweep;
    for (size_t axis = 0; axis < 2; axis++) {
        int64_t corner = ship->corner[axis] + time * ship->speed[axis];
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
    return first <= last ? now + first : INT64_MAX;
}
