#include "analysis/world.h"

#include "analysis/strip.h"
#include "base/arithmetic.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

const struct point directions[DIRECTION_COUNT] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                                  {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

moore_status world_reserve(struct physics *physics, struct world *world, size_t count) {
    return count <= world->capacity ? MOORE_OK
                                    : RESERVE(physics, world->strips, world->capacity, count);
}

void world_release(struct physics *physics, struct world *world) {
    RELEASE(physics, world->strips, world->capacity);
    *world = (struct world){0};
}

/* Adds a strip at the end. There must be room. */
static void put(struct world *world, int64_t place, uint64_t bits) {
    if (world->count && world->strips[world->count - 1].place == place)
        world->strips[world->count - 1].bits |= bits;
    else if (bits)
        world->strips[world->count++] = (struct strip){place, bits};
}

moore_status world_append(struct physics *physics, struct world *world, struct point cell) {
    TRY(world_reserve(physics, world, world->count + 1));
    struct strip strip = strip_of(cell);
    put(world, strip.place, strip.bits);
    return MOORE_OK;
}

moore_status world_set(struct physics *physics, struct world *world, struct points cells,
                       struct point shift) {
    world->count = 0;
    for (size_t i = 0; i < cells.count; i++)
        TRY(world_append(physics, world,
                         (struct point){cells.at[i].x + shift.x, cells.at[i].y + shift.y}));
    return MOORE_OK;
}

moore_status world_copy(struct physics *physics, struct world *world, const struct world *from) {
    TRY(world_reserve(physics, world, from->count));
    world->count = from->count;
    if (from->count)
        memcpy(world->strips, from->strips, from->count * sizeof *from->strips);
    return MOORE_OK;
}

moore_status world_pile(struct physics *physics, struct world *pile, const struct world *from,
                        struct point shift) {
    TRY(world_reserve(physics, pile, pile->count + 2 * from->count));
    int64_t bits = wrap(shift.x, STRIP_CELLS);
    int64_t places = shift.y * STRIP_ROW + (shift.x - bits) / STRIP_CELLS;
    for (size_t i = 0; i < from->count; i++) {
        struct strip strip = from->strips[i];
        put(pile, strip.place + places, strip.bits << bits);
        put(pile, strip.place + places + 1, bits ? strip.bits >> (STRIP_CELLS - bits) : 0);
    }
    return MOORE_OK;
}

static int compare_strips(const void *a, const void *b) {
    const struct strip *p = a, *q = b;
    return (p->place > q->place) - (p->place < q->place);
}

void world_tidy(struct world *pile) {
    size_t count = pile->count;
    if (count)
        qsort(pile->strips, count, sizeof *pile->strips, compare_strips);
    pile->count = 0;
    for (size_t i = 0; i < count; i++)
        put(pile, pile->strips[i].place, pile->strips[i].bits);
}

moore_status world_move(struct physics *physics, struct world *world, const struct world *from,
                        struct point shift) {
    world->count = 0;
    return world_pile(physics, world, from, shift);
}

static uint64_t blend_bits(uint64_t a, enum blend blend, uint64_t b) {
    switch (blend) {
    case BLEND_UNION:
        return a | b;
    case BLEND_COMMON:
        return a & b;
    case BLEND_WITHOUT:
        return a & ~b;
    default:
        return a ^ b;
    }
}

static int64_t place_at(const struct world *world, size_t index) {
    return index < world->count ? world->strips[index].place : INT64_MAX;
}

moore_status world_blend(struct physics *physics, struct world *world, const struct world *a,
                         enum blend blend, const struct world *b) {
    TRY(world_reserve(physics, world, a->count + b->count));
    world->count = 0;
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        int64_t place = MIN(place_at(a, i), place_at(b, j));
        uint64_t of_a = place_at(a, i) == place ? a->strips[i++].bits : 0;
        uint64_t of_b = place_at(b, j) == place ? b->strips[j++].bits : 0;
        put(world, place, blend_bits(of_a, blend, of_b));
    }
    return MOORE_OK;
}

bool world_equals(const struct world *a, const struct world *b) {
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->strips, b->strips, a->count * sizeof *a->strips) == 0);
}

bool world_includes(const struct world *whole, const struct world *part) {
    for (size_t i = 0, j = 0; j < part->count; j++) {
        while (place_at(whole, i) < part->strips[j].place)
            i++;
        if (place_at(whole, i) != part->strips[j].place ||
            (part->strips[j].bits & ~whole->strips[i].bits))
            return false;
    }
    return true;
}

bool world_matches(const struct world *a, const struct world *b, struct point *shift) {
    *shift = (struct point){0, 0};
    struct tour of_a = {.world = a}, of_b = {.world = b};
    struct point p, q;
    for (bool is_first = true; tour_next(&of_a, &p); is_first = false) {
        if (!tour_next(&of_b, &q))
            return false;
        if (is_first)
            *shift = (struct point){q.x - p.x, q.y - p.y};
        else if (q.x - p.x != shift->x || q.y - p.y != shift->y)
            return false;
    }
    return !tour_next(&of_b, &q);
}

uint64_t world_population(const struct world *world) {
    uint64_t population = 0;
    for (size_t i = 0; i < world->count; i++)
        population += (uint64_t)__builtin_popcountll(world->strips[i].bits);
    return population;
}

static struct point leftmost(struct strip strip) {
    return strip_cell(strip.place, __builtin_ctzll(strip.bits));
}

static struct point rightmost(struct strip strip) {
    return strip_cell(strip.place, STRIP_CELLS - 1 - __builtin_clzll(strip.bits));
}

void world_fronts(const struct world *world, int64_t fronts[DIRECTION_COUNT]) {
    for (int d = 0; d < DIRECTION_COUNT; d++)
        fronts[d] = INT64_MIN;
    for (size_t i = 0; i < world->count; i++) {
        struct point left = leftmost(world->strips[i]), right = rightmost(world->strips[i]);
        for (int d = 0; d < DIRECTION_COUNT; d++)
            fronts[d] = MAX(fronts[d], dot(directions[d], directions[d].x < 0 ? left : right));
    }
}

moore_status world_list(struct physics *physics, const struct world *world,
                        struct listing *listing) {
    struct points *cells = &listing->cells;
    TRY(RESERVE(physics, cells->at, listing->capacity, (size_t)world_population(world) + 1));
    struct tour tour = {.world = world};
    for (cells->count = 0; tour_next(&tour, &cells->at[cells->count]);)
        cells->count++;
    return physics_spend(physics, cells->count);
}

void listing_release(struct physics *physics, struct listing *listing) {
    RELEASE(physics, listing->cells.at, listing->capacity);
    *listing = (struct listing){0};
}

bool tour_next(struct tour *tour, struct point *cell) {
    if (!tour->bits) {
        if (tour->next == tour->world->count)
            return false;
        tour->bits = tour->world->strips[tour->next++].bits;
    }
    *cell = strip_cell(tour->world->strips[tour->next - 1].place, __builtin_ctzll(tour->bits));
    tour->bits &= tour->bits - 1;
    return true;
}
