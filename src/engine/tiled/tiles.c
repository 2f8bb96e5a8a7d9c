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

void tiles_release(struct tiles *tiles) {
    if (!tiles->job)
        return;
    for (unsigned buffer = 0; buffer < 2; buffer++)
        ARRAY_RELEASE(tiles->job, tiles->queues[buffer]);
    map_release(&tiles->map);
}

/* Whether a tile is wanted is hard to predict, so this does not branch on it. Returns the new end
 * of the queue. */
static inline uint32_t *enqueue_if(uint32_t *end, bool *is_queued, uint32_t id,
                                   uint32_t is_wanted) {
    uint32_t was_queued = *is_queued;
    *end = id;
    *is_queued = was_queued | is_wanted;
    return end + (is_wanted > was_queued);
}

static moore_status add_readers(struct tiles *tiles, uint32_t id, unsigned buffer, uint32_t flags) {
    uint32_t reader = 0;
    for (unsigned which = SIDE; which <= CORNER; which++)
        if (flags & (uint32_t)CHANGED_SIDE << which)
            TRY(tiles_obtain(tiles, neighbour_of(*map_key_at(&tiles->map, id), !buffer, which),
                             &reader));
    return MOORE_OK;
}

/* Queues the tiles that read the changed parts of some buffers. */
static inline __attribute__((always_inline)) moore_status
wake_readers(struct tiles *tiles, unsigned buffer, const uint32_t *ids, const uint32_t *changes,
             size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t missing = changes[i] & tile_at(tiles, ids[i])->missing[buffer];
        if (missing)
            TRY(add_readers(tiles, ids[i], buffer, missing));
    }
    struct queue *queue = &tiles->queues[buffer];
    uint32_t *end = queue->at + queue->count;
    for (size_t i = 0; i < count; i++) {
        uint32_t flags = changes[i];
        struct tile *tile = tile_at(tiles, ids[i]);
        end = enqueue_if(end, &tile->is_queued[buffer], ids[i], flags & CHANGED);
#pragma GCC unroll 3
        for (unsigned which = SIDE; which <= CORNER; which++) {
            uint32_t reader = tile->neighbours[!buffer][which];
            end = enqueue_if(end, &tile_at(tiles, reader)->is_queued[buffer], reader,
                             flags / CHANGED_SIDE >> which & 1);
        }
    }
    queue->count = (size_t)(end - queue->at);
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
    return id == 0 || tile->is_queued[0] || tile->is_queued[1] ||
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
            if (tile_at(tiles, id)->is_queued[buffer])
                queue->at[queue->count++] = id;
    }
    tiles->count_after_pruning = tiles->map.count;
}

static bool repeats(const struct pass *last, unsigned parity, unsigned generations) {
    return last->parity == parity && last->generations == generations;
}

/* Steps the queued tiles. `buffer` is a constant, so that this is compiled once for each. */
static inline __attribute__((always_inline)) moore_status step_queue(struct tiles *tiles,
                                                                     unsigned buffer) {
    const struct queue *queue = &tiles->queues[buffer];
    size_t lanes = tiles->rule->kernel->tile_lanes,
           buffer_size = (size_t)rule_planes(tiles->rule) * TILE_SIDE;
    for (size_t first = 0; first < queue->count; first += lanes) {
        struct tile_batch batch;
        uint32_t ids[MOST_TILE_LANES] = {0}; /* tile 0 fills the spare lanes */
        size_t count = MIN(lanes, queue->count - first);
        for (size_t lane = 0; lane < lanes; lane++) {
            if (lane < count)
                ids[lane] = queue->at[first + lane];
            struct tile *tile = tile_at(tiles, ids[lane]);
            tile->is_queued[buffer] = false;
            tile->counts[!buffer] = 0;
            batch.to[lane] = tile->rows + !buffer * buffer_size;
            /* Backwards, the tile is the last of the four instead of the first. */
            batch.from[3 * buffer][lane] = tile->rows + buffer * buffer_size;
#pragma GCC unroll 3
            for (unsigned which = SIDE; which <= CORNER; which++)
                batch.from[3 * buffer ^ (which + 1)][lane] =
                    tile_at(tiles, tile->neighbours[buffer][which])->rows + buffer * buffer_size;
        }
        struct pass pass = tiles->last_passes[buffer];
        rule_step_tiles(tiles->rule, pass.parity, pass.generations, &batch, buffer);
        TRY(wake_readers(tiles, !buffer, ids, batch.changes, count));
    }
    return MOORE_OK;
}

moore_status tiles_pass(struct tiles *tiles, unsigned parity, unsigned generations) {
    assert(generations >= 1 && generations <= TILE_HALO);
    unsigned buffer = tiles->buffer;
    if (tiles->map.count > 2 * tiles->count_after_pruning + FEWEST_WORTH_PRUNING)
        remove_empty(tiles);
    if (!repeats(&tiles->last_passes[buffer], parity, generations))
        TRY(wake_all(tiles));
    tiles->last_passes[buffer] = (struct pass){parity, generations};
    TRY(buffer ? step_queue(tiles, 1) : step_queue(tiles, 0));
    tiles->queues[buffer].count = 0;
    tiles->buffer = !buffer;
    return MOORE_OK;
}

bool tiles_are_asleep(const struct tiles *tiles, unsigned parity) {
    return tiles->queues[tiles->buffer].count == 0 &&
           repeats(&tiles->last_passes[0], parity, TILE_HALO) &&
           repeats(&tiles->last_passes[1], parity, TILE_HALO);
}
