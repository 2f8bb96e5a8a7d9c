#include "engine/tiled/fleet.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/tiled/ship.h"

#include <string.h>

/* A review looks at every tile and ship, some 30 of them in the time that one tile takes to step.
 * The passes between reviews keep that to a small share. */
enum { FEWEST_PASSES = 64, LOOKS_FOR_A_STEP = 2 };

/* Far enough out for every tile, and still safe to add to. */
static const int64_t nowhere = INT64_MAX / 2;

void fleet_release(struct fleet *fleet, const struct tiles *tiles) {
    if (fleet->ships)
        array_free(fleet->ships, fleet->capacity, sizeof *fleet->ships, tiles->map.budget);
}

static moore_status write_ship(const struct fleet *fleet, struct tiles *tiles,
                               const struct ship *ship, bool is_alive) {
    for (uint64_t cells = ship->shape; cells; cells &= cells - 1)
        TRY(tiles_write(tiles, ship_cell(ship, cells, fleet->now), is_alive));
    return MOORE_OK;
}

/* Takes a ship off the list, and puts it back on the tiles unless it is still there. */
static moore_status land(struct fleet *fleet, struct tiles *tiles, struct ship *ship) {
    if (ship->is_lifted)
        TRY(write_ship(fleet, tiles, ship, true));
    *ship = fleet->ships[--fleet->count];
    return MOORE_OK;
}

static bool contains(const struct extent *outer, struct extent inner) {
    return outer->low[0] <= inner.low[0] && inner.high[0] <= outer->high[0] &&
           outer->low[1] <= inner.low[1] && inner.high[1] <= outer->high[1];
}

static void include(struct extent *outer, struct extent inner) {
    for (size_t axis = 0; axis < 2; axis++) {
        outer->low[axis] = MIN(outer->low[axis], inner.low[axis]);
        outer->high[axis] = MAX(outer->high[axis], inner.high[axis]);
    }
}

/* Adds a tile's ships to the list, until it meets a cell that belongs to none. */
static moore_status list_ships(struct fleet *fleet, struct tiles *tiles, uint32_t id,
                               unsigned parity, bool *is_all_ships) {
    struct map_key corner = tiles_corner(tiles, id);
    uint32_t rest[TILE_SIDE];
    memcpy(rest, tiles_rows(tiles, id, tiles->buffer), sizeof rest);
    for (int64_t y = 0; y < TILE_SIDE; y++)
        while (rest[y]) {
            TRY(array_reserve(&fleet->ships, &fleet->capacity, fleet->count + 1,
                              sizeof *fleet->ships, tiles->map.budget, tiles->error));
            struct ship *ship = &fleet->ships[fleet->count];
            struct map_key cell = {corner.a + __builtin_ctz(rest[y]), corner.b + y};
            if (!ship_sight(tiles, cell, parity, fleet->now, ship))
                return MOORE_OK;
            fleet->count++;
            for (uint64_t cells = ship->shape; cells; cells &= cells - 1) {
                cell = ship_cell(ship, cells, fleet->now);
                uint64_t dx = (uint64_t)(cell.a - corner.a), dy = (uint64_t)(cell.b - corner.b);
                if (dx < TILE_SIDE && dy < TILE_SIDE)
                    rest[dy] &= ~(1u << dx);
            }
        }
    *is_all_ships = true;
    return MOORE_OK;
}

/* Lists the ships that may lie outside the box, and puts all other cells in the box. */
static moore_status survey(struct fleet *fleet, struct tiles *tiles, unsigned parity,
                           struct extent *box) {
    for (uint32_t id = 1; id < tiles->map.count; id++) {
        struct map_key corner = tiles_corner(tiles, id);
        struct extent tile = {{corner.a, corner.b},
                              {corner.a + TILE_SIDE - 1, corner.b + TILE_SIDE - 1}};
        if (contains(box, tile) || tiles_buffer_is_empty(tiles, id, tiles->buffer))
            continue;
        bool is_all_ships = false;
        TRY(list_ships(fleet, tiles, id, parity, &is_all_ships));
        if (!is_all_ships)
            include(box, tile);
    }
    return MOORE_OK;
}

/* A ship that lies across tiles is sighted from each of them. */
static bool is_among(const struct ship *ship, const struct ship *others, const struct ship *end) {
    for (; others < end; others++)
        if (others->corner[0] == ship->corner[0] && others->corner[1] == ship->corner[1] &&
            others->shape == ship->shape)
            return true;
    return false;
}

/* Compares each ship from `first_new` on with all others. That is much work if very many are new,
 * so those past the first few thousand go into the box instead. */
static void foresee_meetings(struct fleet *fleet, size_t first_new, struct extent *box) {
    enum { MOST_NEW = 2048 };
    size_t kept = first_new;
    for (size_t i = first_new; i < fleet->count; i++) {
        struct ship ship = fleet->ships[i];
        if (kept - first_new == MOST_NEW)
            include(box, ship_extent(&ship, fleet->now));
        if (contains(box, ship_extent(&ship, fleet->now)) ||
            is_among(&ship, fleet->ships + first_new, fleet->ships + kept))
            continue;
        for (struct ship *other = fleet->ships; other < fleet->ships + kept; other++) {
            int64_t meeting = ships_first_meeting(&ship, other, fleet->now);
            ship.next_meeting = MIN(ship.next_meeting, meeting);
            other->next_meeting = MIN(other->next_meeting, meeting);
        }
        fleet->ships[kept++] = ship;
    }
    fleet->count = kept;
}

/* Both the ship and the reach of the box move evenly, so it is enough to look at either end of the
 * time. */
static bool is_out_of_reach(const struct fleet *fleet, const struct ship *ship,
                            const struct extent *box) {
    struct extent first = ship_extent(ship, fleet->now),
                  last = ship_extent(ship, fleet->next_review);
    int64_t first_reach = TILE_RIM, last_reach = TILE_RIM * (fleet->next_review - fleet->now + 1);
    for (size_t axis = 0; axis < 2; axis++)
        if ((first.low[axis] > box->high[axis] + first_reach &&
             last.low[axis] > box->high[axis] + last_reach) ||
            (first.high[axis] < box->low[axis] - first_reach &&
             last.high[axis] < box->low[axis] - last_reach))
            return true;
    return false;
}

static moore_status review(struct fleet *fleet, struct tiles *tiles, unsigned parity) {
    size_t looks = tiles->map.count + fleet->count, awake = tiles->queues[tiles->buffer].count;
    fleet->next_review += FEWEST_PASSES + (int64_t)(looks / LOOKS_FOR_A_STEP / (awake + 4));

    struct extent box = {{nowhere, nowhere}, {-nowhere, -nowhere}};
    size_t first_new = fleet->count;
    TRY(survey(fleet, tiles, parity, &box));
    foresee_meetings(fleet, first_new, &box);
    for (size_t i = 0; i < fleet->count; i++)
        if (fleet->ships[i].next_meeting <= fleet->next_review)
            include(&box, ship_extent(&fleet->ships[i], fleet->now));

    for (size_t i = fleet->count; i-- > 0;) {
        struct ship *ship = &fleet->ships[i];
        if (!is_out_of_reach(fleet, ship, &box)) {
            TRY(land(fleet, tiles, ship));
        } else if (!ship->is_lifted) {
            ship->is_lifted = true;
            TRY(write_ship(fleet, tiles, ship, false));
        }
    }
    return MOORE_OK;
}

moore_status fleet_pass(struct fleet *fleet, struct tiles *tiles, unsigned parity,
                        unsigned generations) {
    if (generations < TILE_RIM || tiles->law->planes > 1 || fleet->now == 0) {
        while (fleet->count > 0)
            TRY(land(fleet, tiles, &fleet->ships[0]));
        fleet->next_review = fleet->now + FEWEST_PASSES;
    } else if (fleet->now == fleet->next_review) {
        TRY(review(fleet, tiles, parity));
    }
    TRY(tiles_pass(tiles, parity, generations));
    fleet->now++;
    return MOORE_OK;
}

uint64_t fleet_population(const struct fleet *fleet) {
    uint64_t cells = 0;
    for (size_t i = 0; i < fleet->count; i++)
        cells += (uint64_t)__builtin_popcountll(fleet->ships[i].shape);
    return cells;
}

moore_status fleet_paint(const struct fleet *fleet, struct tree_builder *builder) {
    for (size_t i = 0; i < fleet->count; i++)
        for (uint64_t cells = fleet->ships[i].shape; cells; cells &= cells - 1) {
            struct map_key cell = ship_cell(&fleet->ships[i], cells, fleet->now);
            TRY(builder_paint(builder, cell.a, cell.b, 1, 1));
        }
    return MOORE_OK;
}
