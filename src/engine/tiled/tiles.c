#include "engine/tiled/tiles.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <string.h>

/* A tile's neighbours, in the order of the CHANGED_ flags, and their steps from it for buffer 0. */
enum { SIDE, END, CORNER };
static const struct map_key steps[] = {[SIDE] = {1, 0}, [END] = {0, 1}, [CORNER] = {1, 1}};

enum { CHANGED_EVERYWHERE = CHANGED | CHANGED_SIDE | CHANGED_END | CHANGED_CORNER };

enum { FEWEST_WORTH_TIDYING = 256 };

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
        tile->missing[!buffer] &= (uint16_t) ~(CHANGED_SIDE << which);
        other->missing[buffer] &= (uint16_t) ~(CHANGED_SIDE << which);
    }
}

static void unlink_tile(struct tile *tile) {
    memset(tile->neighbours, 0, sizeof tile->neighbours);
    tile->missing[0] = tile->missing[1] = CHANGED_SIDE | CHANGED_END | CHANGED_CORNER;
}

moore_status tiles_obtain(struct tiles *tiles, struct map_key place, uint32_t *id) {
    size_t count = tiles->map.count;
    for (unsigned buffer = 0; buffer < 2; buffer++) { /* so that queueing a tile cannot fail */
        struct queue *queue = &tiles->queues[buffer];
        TRY(array_reserve(&queue->ids, &queue->capacity, count + 2, sizeof *queue->ids,
                          tiles->map.budget, tiles->error));
    }
    struct tile *tile = map_obtain(&tiles->map, place, tiles->error);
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
    *tiles = (struct tiles){rule->kernel, &rule->sliced, .error = job->error};
    map_init(&tiles->map, sizeof(struct tile) + sizeof(uint32_t[2][TILE_SIDE]) * rule_planes(rule),
             &job->budget);
    uint32_t id = 0; /* at a place that no pattern can reach */
    return tiles_obtain(tiles, (struct map_key){INT64_MIN / 2, INT64_MIN / 2}, &id);
}

void tiles_release(struct tiles *tiles) {
    if (!tiles->map.budget)
        return;
    for (unsigned buffer = 0; buffer < 2; buffer++)
        array_free(tiles->queues[buffer].ids, tiles->queues[buffer].capacity, sizeof(uint32_t),
                   tiles->map.budget);
    map_release(&tiles->map);
}

/* Whether a tile is wanted is hard to predict, so this does not branch on it. Returns the new end
 * of the queue. */
static inline uint32_t *enqueue_if(uint32_t *end, uint16_t *is_queued, uint32_t id,
                                   uint32_t is_wanted) {
    uint32_t was_queued = *is_queued;
    *end = id;
    *is_queued = (uint16_t)(was_queued | is_wanted);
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
    uint32_t *end = queue->ids + queue->count;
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
    queue->count = (size_t)(end - queue->ids);
    return MOORE_OK;
}

bool tiles_buffer_is_empty(const struct tiles *tiles, size_t id, unsigned buffer) {
    const uint32_t *rows = tiles_rows(tiles, id, buffer);
    uint32_t any = 0;
    for (size_t i = 0; i < (size_t)tiles->law->planes * TILE_SIDE; i++)
        any |= rows[i];
    return any == 0;
}

moore_status tiles_touch(struct tiles *tiles, uint32_t id) {
    /* The buffer no longer follows from the ones that it was made of, even if those recur. */
    TRY(wake_readers(tiles, !tiles->buffer, &id, &(uint32_t){CHANGED}, 1));
    return wake_readers(tiles, tiles->buffer, &id, &(uint32_t){CHANGED_EVERYWHERE}, 1);
}

/* The place of the tile whose present buffer holds a cell. The cell becomes relative to that
 * buffer. */
static struct map_key locate(const struct tiles *tiles, struct map_key *cell) {
    int64_t offset = tiles->buffer ? TILE_RIM : 0, x = cell->a - offset, y = cell->b - offset;
    *cell = (struct map_key){wrap(x, TILE_SIDE), wrap(y, TILE_SIDE)};
    return (struct map_key){(x - cell->a) / TILE_SIDE, (y - cell->b) / TILE_SIDE};
}

void tiles_read(const struct tiles *tiles, struct map_key corner, uint32_t rows[TILE_SIDE]) {
    struct map_key place = locate(tiles, &corner);
    uint64_t wide[2 * TILE_SIDE] = {0};
    for (int64_t i = 0; i < 4; i++) {
        const struct tile *tile =
            map_find(&tiles->map, (struct map_key){place.a + i % 2, place.b + i / 2});
        for (int64_t y = 0; tile && y < TILE_SIDE; y++)
            wide[i / 2 * TILE_SIDE + y] |=
                (uint64_t)tile->rows[(int64_t)tiles->buffer * TILE_SIDE + y] << i % 2 * TILE_SIDE;
    }
    for (int64_t y = 0; y < TILE_SIDE; y++)
        rows[y] = (uint32_t)(wide[corner.b + y] >> corner.a) & ((1u << TILE_SIDE) - 1);
}

moore_status tiles_write(struct tiles *tiles, struct map_key cell, bool is_alive) {
    uint32_t id = 0;
    TRY(tiles_obtain(tiles, locate(tiles, &cell), &id));
    uint32_t *row = tiles_rows(tiles, id, tiles->buffer) + cell.b;
    *row = (*row & ~(1u << cell.a)) | (uint32_t)is_alive << cell.a;
    return tiles_touch(tiles, id);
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
static void tidy(struct tiles *tiles) {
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
                queue->ids[queue->count++] = id;
    }
    tiles->count_after_tidying = tiles->map.count;
}

static bool repeats(const struct timestep *last, unsigned parity, unsigned generations) {
    return last->parity == parity && last->generations == generations;
}

/* Steps the queued tiles. `buffer` is a constant, so that this is compiled once for each. */
static inline __attribute__((always_inline)) moore_status step_queue(struct tiles *tiles,
                                                                     unsigned buffer) {
    const struct queue *queue = &tiles->queues[buffer];
    size_t lanes = tiles->kernel->tile_lanes, buffer_size = (size_t)tiles->law->planes * TILE_SIDE;
    for (size_t first = 0; first < queue->count; first += lanes) {
        struct tile_batch batch;
        uint32_t ids[MOST_TILE_LANES] = {0}; /* tile 0 fills the spare lanes */
        size_t count = MIN(lanes, queue->count - first);
        for (size_t lane = 0; lane < lanes; lane++) {
            if (lane < count)
                ids[lane] = queue->ids[first + lane];
            struct tile *tile = tile_at(tiles, ids[lane]);
            tile->is_queued[buffer] = 0;
            batch.to[lane] = tile->rows + !buffer * buffer_size;
            /* Backwards, the tile is the last of the four instead of the first. */
            batch.from[3 * buffer][lane] = tile->rows + buffer * buffer_size;
#pragma GCC unroll 3
            for (unsigned which = SIDE; which <= CORNER; which++)
                batch.from[3 * buffer ^ (which + 1)][lane] =
                    tile_at(tiles, tile->neighbours[buffer][which])->rows + buffer * buffer_size;
        }
        tiles->kernel->step_tiles(tiles->strides[buffer], &batch, buffer);
        TRY(wake_readers(tiles, !buffer, ids, batch.changes, count));
    }
    return MOORE_OK;
}

moore_status tiles_pass(struct tiles *tiles, unsigned parity, unsigned generations) {
    unsigned buffer = tiles->buffer;
    if (tiles->map.count > 2 * tiles->count_after_tidying + FEWEST_WORTH_TIDYING)
        tidy(tiles);
    if (!repeats(&tiles->strides[buffer], parity, generations))
        TRY(wake_all(tiles));
    tiles->strides[buffer] = (struct timestep){tiles->law, parity, generations};
    TRY(buffer ? step_queue(tiles, 1) : step_queue(tiles, 0));
    tiles->queues[buffer].count = 0;
    tiles->buffer = !buffer;
    return MOORE_OK;
}

bool tiles_are_asleep(const struct tiles *tiles, unsigned parity) {
    return tiles->queues[tiles->buffer].count == 0 &&
           repeats(&tiles->strides[0], parity, TILE_RIM) &&
           repeats(&tiles->strides[1], parity, TILE_RIM);
}
