#include "engine/tiled/tiles.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <assert.h>
#include <string.h>

/* A tile's neighbours, in the order of the CHANGED_ flags, and their steps from it for buffer 0. */
enum { SIDE, END, CORNER };
static const struct map_key steps[] = {[SIDE] = {1, 0}, [END] = {0, 1}, [CORNER] = {1, 1}};

enum { CHANGED_EVERYWHERE = CHANGED | CHANGED_SIDE | CHANGED_END | CHANGED_CORNER };

enum { FEWEST_WORTH_PRUNING = 256 };

#define INLINE static inline __attribute__((always_inline))

static struct tile *tile_at(const struct tiles *tiles, size_t id) {
    return map_value_at(&tiles->map, id);
}

static struct map_key neighbour_of(struct map_key place, unsigned buffer, unsigned which) {
    int64_t direction = buffer ? -1 : 1;
    return (struct map_key){place.a + direction * steps[which].a,
                            place.b + direction * steps[which].b};
}

/* Joins a tile and the neighbours that are read with one of its buffers. They read the other buffer
 * of it. */
static void link_neighbours(struct tiles *tiles, uint32_t id, unsigned buffer) {
    struct tile *tile = tile_at(tiles, id);
    for (unsigned which = SIDE; which <= CORNER; which++) {
        struct tile *other =
            map_find(&tiles->map, neighbour_of(*map_key_at(&tiles->map, id), buffer, which));
        if (!other)
            continue;
        tile->neighbours[buffer][which] = (uint32_t)map_index_of(&tiles->map, other);
        other->neighbours[!buffer][which] = id;
        tile->missing[!buffer] &= (uint8_t) ~(CHANGED_SIDE << which);
        other->missing[buffer] &= (uint8_t) ~(CHANGED_SIDE << which);
    }
}

static void unlink_tile(struct tile *tile) {
    memset(tile->neighbours, 0, sizeof tile->neighbours);
    tile->missing[0] = tile->missing[1] = CHANGED_SIDE | CHANGED_END | CHANGED_CORNER;
}

moore_status tiles_obtain(struct tiles *tiles, struct map_key place, uint32_t *id) {
    size_t count = tiles->map.count;
    for (unsigned buffer = 0; buffer < 2; buffer++) /* so that queueing a tile cannot fail */
        TRY(ARRAY_RESERVE(tiles->job, tiles->queues[buffer], count + 2));
    struct tile *tile = map_obtain(&tiles->map, place, tiles->job->error);
    if (!tile)
        return MOORE_OUT_OF_MEMORY;
    *id = (uint32_t)map_index_of(&tiles->map, tile);
    if (*id == count) {
        tile->is_idle[0] = tile->is_idle[1] = *id != 0;
        unlink_tile(tile);
        link_neighbours(tiles, *id, 0);
        link_neighbours(tiles, *id, 1);
    }
    return MOORE_OK;
}

moore_status tiles_init(struct tiles *tiles, const struct compiled_rule *rule, struct job *job) {
    *tiles = (struct tiles){rule, job, .buffer = 0};
    map_init(&tiles->map, sizeof(struct tile) + sizeof(uint32_t[2][TILE_SIDE]) * rule_planes(rule),
             &job->budget);
    uint32_t id = 0; /* at a place that no pattern can reach */
    return tiles_obtain(tiles, (struct map_key){INT64_MIN / 2, INT64_MIN / 2}, &id);
}

static bool is_tile_zero(void *context, size_t id) {
    (void)context;
    return id == 0;
}

void tiles_clear(struct tiles *tiles) {
    map_keep(&tiles->map, is_tile_zero, NULL);
    tiles->count_after_pruning = tiles->buffer = 0;
    for (unsigned buffer = 0; buffer < 2; buffer++) {
        tiles->last_passes[buffer] = (struct pass){0, 0};
        tiles->queues[buffer].count = 0;
    }
}

void tiles_release(struct tiles *tiles) {
    if (!tiles->job)
        return;
    for (unsigned buffer = 0; buffer < 2; buffer++)
        ARRAY_RELEASE(tiles->job, tiles->queues[buffer]);
    map_release(&tiles->map);
}

static moore_status add_readers(struct tiles *tiles, uint32_t id, unsigned buffer, uint32_t flags) {
    uint32_t reader = 0;
    for (unsigned which = SIDE; which <= CORNER; which++)
        if (flags & (uint32_t)CHANGED_SIDE << which)
            TRY(tiles_obtain(tiles, neighbour_of(*map_key_at(&tiles->map, id), !buffer, which),
                             &reader));
    return MOORE_OK;
}

/* Queues the tiles that read the changed parts of some buffers: each buffer's own tile, and its
 * neighbours on the way back. Which are wanted is hard to predict, so instead of a branch, tile 0
 * stands in for the others. */
INLINE moore_status wake_readers(struct tiles *tiles, unsigned buffer, const uint32_t *ids,
                                 const uint32_t *changes, size_t count) {
    uint32_t *end = tiles->queues[buffer].at + tiles->queues[buffer].count;
    for (size_t i = 0; i < count; i++) {
        uint32_t flags = changes[i], missing = flags & tile_at(tiles, ids[i])->missing[buffer];
        if (__builtin_expect(missing, 0)) {
            tiles->queues[buffer].count = (size_t)(end - tiles->queues[buffer].at);
            TRY(add_readers(tiles, ids[i], buffer, missing));
            end = tiles->queues[buffer].at + tiles->queues[buffer].count;
        }
        const uint32_t *others = tile_at(tiles, ids[i])->neighbours[!buffer];
        uint32_t readers[] = {ids[i], others[SIDE], others[END], others[CORNER]};
        bool were_idle[LENGTH(readers)];
#pragma GCC unroll 4
        for (unsigned j = 0; j < LENGTH(readers); j++) {
            readers[j] &= -(flags >> j & 1);
            were_idle[j] = tile_at(tiles, readers[j])->is_idle[buffer];
        }
#pragma GCC unroll 4
        for (unsigned j = 0; j < LENGTH(readers); j++) {
            tile_at(tiles, readers[j])->is_idle[buffer] = false;
            *end = readers[j];
            end += were_idle[j];
        }
    }
    tiles->queues[buffer].count = (size_t)(end - tiles->queues[buffer].at);
    return MOORE_OK;
}

bool tiles_buffer_is_empty(const struct tiles *tiles, size_t id, unsigned buffer) {
    const uint32_t *rows = tiles_rows(tiles, id, buffer);
    uint32_t any = 0;
    for (size_t i = 0; i < (size_t)rule_planes(tiles->rule) * TILE_SIDE; i++)
        any |= rows[i];
    return any == 0;
}

uint64_t tiles_population(struct tiles *tiles) {
    uint64_t population = 0;
    for (size_t id = 1; id < tiles->map.count; id++) {
        uint16_t *count = &tile_at(tiles, id)->counts[tiles->buffer];
        if (*count == 0) {
            const void *planes[MAX_PLANES];
            for (size_t plane = 0; plane < rule_planes(tiles->rule); plane++)
                planes[plane] = tiles_rows(tiles, id, tiles->buffer) + plane * TILE_SIDE;
            *count =
                (uint16_t)(1 + tiles->rule->kernel->count_cells(planes, rule_planes(tiles->rule),
                                                                sizeof(uint32_t[TILE_SIDE])));
        }
        population += *count - 1u;
    }
    return population;
}

moore_status tiles_touch(struct tiles *tiles, uint32_t id) {
    tile_at(tiles, id)->counts[tiles->buffer] = 0;
    /* The buffer no longer follows from the ones that it was made of, even if those recur. */
    TRY(wake_readers(tiles, !tiles->buffer, &id, &(uint32_t){CHANGED}, 1));
    return wake_readers(tiles, tiles->buffer, &id, &(uint32_t){CHANGED_EVERYWHERE}, 1);
}

static moore_status wake_all(struct tiles *tiles) {
    unsigned buffer = tiles->buffer;
    for (uint32_t id = 1, count = (uint32_t)tiles->map.count; id < count; id++) {
        uint32_t changes = tiles_buffer_is_empty(tiles, id, buffer)
                               ? !tiles_buffer_is_empty(tiles, id, !buffer)
                               : CHANGED_EVERYWHERE;
        TRY(wake_readers(tiles, buffer, &id, &changes, 1));
    }
    return MOORE_OK;
}

static bool is_needed(void *context, size_t id) {
    const struct tiles *tiles = context;
    const struct tile *tile = tile_at(tiles, id);
    return id == 0 || !tile->is_idle[0] || !tile->is_idle[1] ||
           !tiles_buffer_is_empty(tiles, id, 0) || !tiles_buffer_is_empty(tiles, id, 1);
}

/* Drops the empty tiles that ships leave behind them. */
static void remove_empty(struct tiles *tiles) {
    map_keep(&tiles->map, is_needed, tiles);
    for (uint32_t id = 1; id < tiles->map.count; id++)
        unlink_tile(tile_at(tiles, id));
    for (uint32_t id = 1; id < tiles->map.count; id++)
        link_neighbours(tiles, id, 0);
    for (unsigned buffer = 0; buffer < 2; buffer++) {
        struct queue *queue = &tiles->queues[buffer];
        queue->count = 0;
        for (uint32_t id = 1; id < tiles->map.count; id++)
            if (!tile_at(tiles, id)->is_idle[buffer])
                queue->at[queue->count++] = id;
    }
    tiles->count_after_pruning = tiles->map.count;
}

static bool repeats(const struct pass *last, unsigned parity, unsigned generations) {
    return last->parity == parity && last->generations == generations;
}

/* The tiles in the kernel's lanes. In the functions that take it, `buffer` is a constant, so that
 * they are compiled once for each. */
struct lanes {
    struct tile_batch batch;
    uint32_t ids[MOST_TILE_LANES];
    size_t filled, group_count;
    struct lane_group { /* lanes in a row whose tiles are of one pattern */
        struct tiles *tiles;
        size_t count;
    } groups[MOST_TILE_LANES];
};

INLINE void fill_lanes(struct lanes *lanes, const struct tiles *tiles, unsigned buffer,
                       const uint32_t *ids, size_t count) {
    const struct tiles own = {.map = tiles->map}; /* no store below can change a copy */
    size_t buffer_size = (size_t)rule_planes(tiles->rule) * TILE_SIDE, lane = lanes->filled;
    for (size_t i = 0; i < count; i++, lane++) {
        struct tile *tile = tile_at(&own, lanes->ids[lane] = ids[i]);
        /* Backwards, the tile is the last of the four instead of the first. */
        lanes->batch.from[3 * buffer][lane] = tile->rows + buffer * buffer_size;
#pragma GCC unroll 3
        for (unsigned which = SIDE; which <= CORNER; which++)
            lanes->batch.from[3 * buffer ^ (which + 1)][lane] =
                tile_at(&own, tile->neighbours[buffer][which])->rows + buffer * buffer_size;
        lanes->batch.to[lane] = tile->rows + !buffer * buffer_size;
        tile->is_idle[buffer] = true;
        tile->counts[!buffer] = 0;
    }
    lanes->filled = lane;
}

/* Steps the filled lanes, and leaves them empty. Tile 0 takes the spare ones. */
INLINE moore_status step_lanes(struct lanes *lanes, unsigned buffer) {
    static const uint32_t zeros[MOST_TILE_LANES];
    struct tiles *first = lanes->groups[0].tiles;
    fill_lanes(lanes, first, buffer, zeros, first->rule->kernel->tile_lanes - lanes->filled);
    tile_at(first, 0)->is_idle[buffer] = false;
    struct pass pass = first->last_passes[buffer];
    rule_step_tiles(first->rule, pass.parity, pass.generations, &lanes->batch, buffer);
    for (size_t i = 0, lane = 0; i < lanes->group_count; lane += lanes->groups[i++].count)
        TRY(wake_readers(lanes->groups[i].tiles, !buffer, lanes->ids + lane,
                         lanes->batch.changes + lane, lanes->groups[i].count));
    lanes->filled = lanes->group_count = 0;
    return MOORE_OK;
}

INLINE moore_status step_queues(struct tiles *const patterns[], size_t count, unsigned buffer) {
    struct lanes lanes;
    lanes.filled = lanes.group_count = 0;
    size_t lane_count = patterns[0]->rule->kernel->tile_lanes;
    for (size_t i = 0; i < count; i++) {
        const struct queue *queue = &patterns[i]->queues[buffer];
        for (size_t next = 0; next < queue->count;) {
            size_t taken = MIN(lane_count - lanes.filled, queue->count - next);
            lanes.groups[lanes.group_count++] = (struct lane_group){patterns[i], taken};
            fill_lanes(&lanes, patterns[i], buffer, queue->at + next, taken);
            next += taken;
            if (lanes.filled == lane_count)
                TRY(step_lanes(&lanes, buffer));
        }
    }
    return lanes.filled ? step_lanes(&lanes, buffer) : MOORE_OK;
}

INLINE moore_status make_pass(struct tiles *const patterns[], size_t count, unsigned parity,
                              unsigned generations) {
    assert(count >= 1 && generations >= 1 && generations <= TILE_HALO);
    unsigned buffer = patterns[0]->buffer;
    for (size_t i = 0; i < count; i++) {
        struct tiles *tiles = patterns[i];
        assert(tiles->rule == patterns[0]->rule && tiles->buffer == buffer);
        if (tiles->map.count > 2 * tiles->count_after_pruning + FEWEST_WORTH_PRUNING)
            remove_empty(tiles);
        if (!repeats(&tiles->last_passes[buffer], parity, generations))
            TRY(wake_all(tiles));
        tiles->last_passes[buffer] = (struct pass){parity, generations};
    }
    TRY(buffer ? step_queues(patterns, count, 1) : step_queues(patterns, count, 0));
    for (size_t i = 0; i < count; i++) {
        patterns[i]->queues[buffer].count = 0;
        patterns[i]->buffer = !buffer;
    }
    return MOORE_OK;
}

moore_status tiles_pass(struct tiles *tiles, unsigned parity, unsigned generations) {
    return make_pass(&tiles, 1, parity, generations);
}

moore_status tiles_pass_together(struct tiles *const patterns[], size_t count, unsigned parity,
                                 unsigned generations) {
    return make_pass(patterns, count, parity, generations);
}

bool tiles_are_asleep(const struct tiles *tiles, unsigned parity) {
    return tiles->queues[tiles->buffer].count == 0 &&
           repeats(&tiles->last_passes[0], parity, TILE_HALO) &&
           repeats(&tiles->last_passes[1], parity, TILE_HALO);
}
