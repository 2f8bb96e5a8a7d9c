#include "engine/tiled/escaped.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <string.h>

/* A review looks at every tile and ship, some 30 of them in the time that one tile takes to step.
 * The passes between reviews keep that to a small share. */
enum { FIRST_PASSES = 8, FEWEST_PASSES = 64, LOOKS_FOR_A_STEP = 2 };

/* Far enough out for every tile, and still safe to add to. */
static const int64_t far_out = INT64_MAX / 2;

/* Takes a ship off the tiles, or puts it back. */
static moore_status set_removed(struct escaped_ships *escaped, struct tiles *tiles,
                                struct ship *ship, bool is_removed) {
    if (ship->is_removed == is_removed)
        return MOORE_OK;
    /* Should this fail halfway, the list must have the ship, for its cells to be stored. */
    ship->is_removed = true;
    for (uint64_t cells = ship_shape(ship, escaped->now); cells; cells &= cells - 1)
        TRY(tiles_write(tiles, ship_cell(ship, cells, escaped->now), !is_removed));
    for (size_t phase = 0; phase < SHIP_PERIOD; phase++) {
        uint64_t population = (uint64_t)__builtin_popcountll(ship->shapes[phase]);
        escaped->populations[phase] += is_removed ? population : -population;
    }
    ship->is_removed = is_removed;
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
static moore_status list_ships(struct escaped_ships *escaped, struct tiles *tiles, uint32_t id,
                               unsigned parity, bool *is_all_ships) {
    struct map_key corner = tiles_corner(tiles, id);
    uint32_t rest[TILE_SIDE];
    memcpy(rest, tiles_rows(tiles, id, tiles->buffer), sizeof rest);
    for (int64_t y = 0; y < TILE_SIDE; y++)
        while (rest[y]) {
            TRY(ARRAY_RESERVE(tiles->job, escaped->ships, escaped->ships.count + 1));
            struct ship *ship = &escaped->ships.at[escaped->ships.count];
            struct map_key cell = {corner.a + __builtin_ctz(rest[y]), corner.b + y};
            if (!ship_recognize(tiles, cell, parity, escaped->now, ship))
                return MOORE_OK;
            escaped->ships.count++;
            for (uint64_t cells = ship_shape(ship, escaped->now); cells; cells &= cells - 1) {
                cell = ship_cell(ship, cells, escaped->now);
                uint64_t dx = (uint64_t)(cell.a - corner.a), dy = (uint64_t)(cell.b - corner.b);
                if (dx < TILE_SIDE && dy < TILE_SIDE)
                    rest[dy] &= ~(1u << dx);
            }
        }
    *is_all_ships = true;
    return MOORE_OK;
}

/* Lists the ships that may lie outside the box, and puts all other cells in the box. */
static moore_status find_ships(struct escaped_ships *escaped, struct tiles *tiles, unsigned parity,
                               struct extent *box) {
    for (uint32_t id = 1; id < tiles->map.count; id++) {
        struct map_key corner = tiles_corner(tiles, id);
        struct extent tile = {{corner.a, corner.b},
                              {corner.a + TILE_SIDE - 1, corner.b + TILE_SIDE - 1}};
        if (contains(box, tile) || tiles_buffer_is_empty(tiles, id, tiles->buffer))
            continue;
        bool is_all_ships = false;
        TRY(list_ships(escaped, tiles, id, parity, &is_all_ships));
        if (!is_all_ships)
            include(box, tile);
    }
    return MOORE_OK;
}

/* A ship that lies across tiles is found from each of them. */
static bool is_among(const struct ship *ship, const struct ship *others, const struct ship *end) {
    for (; others < end; others++)
        if (others->corner[0] == ship->corner[0] && others->corner[1] == ship->corner[1] &&
            others->shapes[0] == ship->shapes[0])
            return true;
    return false;
}

/* Compares each ship from `first_new` on with all others. That is much work if very many are new,
 * so those past the first few thousand go into the box instead. */
static void predict_meetings(struct escaped_ships *escaped, size_t first_new, struct extent *box) {
    enum { MOST_NEW = 2048 };
    size_t kept = first_new;
    for (size_t i = first_new; i < escaped->ships.count; i++) {
        struct ship ship = escaped->ships.at[i];
        if (kept - first_new == MOST_NEW)
            include(box, ship_extent(&ship, escaped->now));
        if (contains(box, ship_extent(&ship, escaped->now)) ||
            is_among(&ship, escaped->ships.at + first_new, escaped->ships.at + kept))
            continue;
        for (struct ship *other = escaped->ships.at; other < escaped->ships.at + kept; other++) {
            int64_t meeting = ships_first_meeting(&ship, other, escaped->now);
            ship.next_meeting = MIN(ship.next_meeting, meeting);
            other->next_meeting = MIN(other->next_meeting, meeting);
        }
        escaped->ships.at[kept++] = ship;
    }
    escaped->ships.count = kept;
}

/* Both the ship and the reach of the box move evenly, so it is enough to look at either end of the
 * time. */
static bool is_out_of_reach(const struct escaped_ships *escaped, const struct ship *ship,
                            const struct extent *box) {
    struct extent first = ship_extent(ship, escaped->now),
                  last = ship_extent(ship, escaped->next_review);
    int64_t first_reach = SHIP_PERIOD;
    int64_t last_reach = escaped->next_review - escaped->now + SHIP_PERIOD;
    for (size_t axis = 0; axis < 2; axis++)
        if ((first.low[axis] > box->high[axis] + first_reach &&
             last.low[axis] > box->high[axis] + last_reach) ||
            (first.high[axis] < box->low[axis] - first_reach &&
             last.high[axis] < box->low[axis] - last_reach))
            return true;
    return false;
}

/* Schedules the next review, for passes of so many `generations`. */
static void schedule(struct escaped_ships *escaped, const struct tiles *tiles,
                     unsigned generations) {
    size_t looks = tiles->map.count + escaped->ships.count,
           awake = tiles->queues[tiles->buffer].count;
    size_t passes =
        escaped->now ? FEWEST_PASSES + looks / LOOKS_FOR_A_STEP / (awake + 4) : FIRST_PASSES;
    escaped->next_review = escaped->now + (int64_t)(passes * generations);
}

static moore_status review(struct escaped_ships *escaped, struct tiles *tiles, unsigned parity) {
    struct extent box = {{far_out, far_out}, {-far_out, -far_out}};
    size_t first_new = escaped->ships.count;
    TRY(find_ships(escaped, tiles, parity, &box));
    predict_meetings(escaped, first_new, &box);
    for (size_t i = 0; i < escaped->ships.count; i++)
        if (escaped->ships.at[i].next_meeting <= escaped->next_review)
            include(&box, ship_extent(&escaped->ships.at[i], escaped->now));

    for (size_t i = escaped->ships.count; i-- > 0;) {
        struct ship *ship = &escaped->ships.at[i];
        TRY(set_removed(escaped, tiles, ship, is_out_of_reach(escaped, ship, &box)));
        if (!ship->is_removed)
            *ship = escaped->ships.at[--escaped->ships.count];
    }
    return MOORE_OK;
}

moore_status escaped_pass(struct escaped_ships *escaped, struct tiles *tiles, unsigned parity,
                          unsigned generations) {
    if (escaped->now + generations > escaped->next_review) {
        schedule(escaped, tiles, generations);
        if (escaped->now > 0 && rule_has_two_states(tiles->rule))
            TRY(review(escaped, tiles, parity));
    }
    TRY(tiles_pass(tiles, parity, generations));
    escaped->now += generations;
    return MOORE_OK;
}

moore_status escaped_put_back(struct escaped_ships *escaped, struct tiles *tiles) {
    for (; escaped->ships.count > 0; escaped->ships.count--)
        TRY(set_removed(escaped, tiles, &escaped->ships.at[escaped->ships.count - 1], false));
    return MOORE_OK;
}

moore_status escaped_visit(const struct escaped_ships *escaped,
                           moore_status (*visit)(void *context, struct map_key cell),
                           void *context) {
    for (size_t i = 0; i < escaped->ships.count; i++) {
        const struct ship *ship = &escaped->ships.at[i];
        for (uint64_t cells = ship_shape(ship, escaped->now); cells; cells &= cells - 1)
            TRY(visit(context, ship_cell(ship, cells, escaped->now)));
    }
    return MOORE_OK;
}
