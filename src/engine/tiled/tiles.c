#include "engine/tiled/tiles.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <string.h>

/* A tile's neighbours, in the order of the CHANGED_ flags, and their steps from it for face 0. */
enum { SIDE, END, CORNER };
static const struct map_key steps[] = {[SIDE] = {1, 0}, [END] = {0, 1}, [CORNER] = {1, 1}};

enum { CHANGED_EVERYWHERE = CHANGED | CHANGED_SIDE | CHANGED_END | CHANGED_CORNER };

enum { FEWEST_WORTH_TIDYING = 256 };

static struct tile *tile_at(const struct tiles *tiles, size_t id) {
    return map_value_at(&tiles->map, id);
}

static struct map_key neighbour_of(struct map_key place, unsigned face, unsigned which) {
    int64_t direction = face ? -1 : 1;
    return (struct map_key){place.a + direction * steps[which].a,
                            place.b + direction * steps[which].b};
}

/* Joins a tile and the neighbours that are read with one of its faces. They read the other face of
 * it. */
static void link_neighbours(struct tiles *tiles, uint32_t id, unsigned face) {
    struct tile *tile = tile_at(tiles, id);
    for (unsigned which = SIDE; which <= CORNER; which++) {
        struct tile *other =
            map_find(&tiles->map, neighbour_of(*map_key_at(&tiles->map, id), face, which));
        if (!other)
            continue;
        tile->neighbours[face][which] = (uint32_t)map_index_of(&tiles->map, other);
        other->neighbours[!face][which] = id;
        tile->missing[!face] &= (uint16_t) ~(CHANGED_SIDE << which);
        other->missing[face] &= (uint16_t) ~(CHANGED_SIDE << which);
    }
}

static void unlink_tile(struct tile *tile) {
    memset(tile->neighbours, 0, sizeof tile->neighbours);
    tile->missing[0] = tile->missing[1] = CHANGED_SIDE | CHANGED_END | CHANGED_CORNER;
}

moore_status tiles_obtain(struct tiles *tiles, struct map_key place, uint32_t *id) {
    size_t count = tiles->map.count;
    for (unsigned face = 0; face < 2; face++) { /* so that queueing a tile cannot fail */
        struct queue *queue = &tiles->queues[face];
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

moore_status tiles_init(struct tiles *tiles, const struct kernel *kernel, const struct law *law,
                        struct budget *budget, moore_error *error) {
    *tiles = (struct tiles){kernel, law, .error = error};
    map_init(&tiles->map, sizeof(struct tile) + sizeof(uint32_t[2][TILE_SIDE]) * law->planes,
             budget);
    uint32_t id = 0; /* at a place that no pattern can reach */
    return tiles_obtain(tiles, (struct map_key){INT64_MIN / 2, INT64_MIN / 2}, &id);
}

void tiles_release(struct tiles *tiles) {
    if (!tiles->map.budget)
        return;
    for (unsigned face = 0; face < 2; face++)
        array_free(tiles->queues[face].ids, tiles->queues[face].capacity, sizeof(uint32_t),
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

static moore_status add_readers(struct tiles *tiles, uint32_t id, unsigned face, uint32_t flags) {
    uint32_t reader = 0;
    for (unsigned which = SIDE; which <= CORNER; which++)
        if (flags & (uint32_t)CHANGED_SIDE << which)
            TRY(tiles_obtain(tiles, neighbour_of(*map_key_at(&tiles->map, id), !face, which),
                             &reader));
    return MOORE_OK;
}

/* Queues the tiles that read the changed parts of some faces. */
static inline __attribute__((always_inline)) moore_status
wake_readers(struct tiles *tiles, unsigned face, const uint32_t *ids, const uint32_t *changes,
             size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t missing = changes[i] & tile_at(tiles, ids[i])->missing[face];
        if (missing)
            TRY(add_readers(tiles, ids[i], face, missing));
    }
    struct queue *queue = &tiles->queues[face];
    uint32_t *end = queue->ids + queue->count;
    for (size_t i = 0; i < count; i++) {
        uint32_t flags = changes[i];
        struct tile *tile = tile_at(tiles, ids[i]);
        end = enqueue_if(end, &tile->is_queued[face], ids[i], flags & CHANGED);
#pragma GCC unroll 3
        for (unsigned which = SIDE; which <= CORNER; which++) {
            uint32_t reader = tile->neighbours[!face][which];
            end = enqueue_if(end, &tile_at(tiles, reader)->is_queued[face], reader,
                             flags / CHANGED_SIDE >> which & 1);
        }
    }
    queue->count = (size_t)(end - queue->ids);
    return MOORE_OK;
}

bool tiles_face_is_empty(const struct tiles *tiles, size_t id, unsigned face) {
    const uint32_t *rows = tiles_face(tiles, id, face);
    uint32_t any = 0;
    for (size_t i = 0; i < (size_t)tiles->law->planes * TILE_SIDE; i++)
        any |= rows[i];
    return any == 0;
}

moore_status tiles_touch(struct tiles *tiles, uint32_t id) {
    /* The face no longer follows from the ones that it was made of, even if those recur. */
    TRY(wake_readers(tiles, !tiles->face, &id, &(uint32_t){CHANGED}, 1));
    return wake_readers(tiles, tiles->face, &id, &(uint32_t){CHANGED_EVERYWHERE}, 1);
}

/* The place of the tile whose present face holds a cell. The cell becomes relative to that face. */
static struct map_key locate(const struct tiles *tiles, struct map_key *cell) {
    int64_t offset = tiles->face ? TILE_RIM : 0, x = cell->a - offset, y = cell->b - offset;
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
                (uint64_t)tile->rows[(int64_t)tiles->face * TILE_SIDE + y] << i % 2 * TILE_SIDE;
    }
    for (int64_t y = 0; y < TILE_SIDE; y++)
        rows[y] = (uint32_t)(wide[corner.b + y] >> corner.a) & ((1u << TILE_SIDE) - 1);
}

moore_status tiles_write(struct tiles *tiles, struct map_key cell, bool is_alive) {
    uint32_t id = 0;
    TRY(tiles_obtain(tiles, locate(tiles, &cell), &id));
    uint32_t *row = tiles_face(tiles, id, tiles->face) + cell.b;
    *row = (*row & ~(1u << cell.a)) | (uint32_t)is_alive << cell.a;
    return tiles_touch(tiles, id);
}

static moore_status wake_all(struct tiles *tiles) {
    unsigned face = tiles->face;
    for (uint32_t id = 1, count = (uint32_t)tiles->map.count; id < count; id++) {
        uint32_t changes = tiles_face_is_empty(tiles, id, face)
                               ? !tiles_face_is_empty(tiles, id, !face)
                               : CHANGED_EVERYWHERE;
        TRY(wake_readers(tiles, face, &id, &changes, 1));
    }
    return MOORE_OK;
}

static bool is_needed(void *context, size_t id) {
    const struct tiles *tiles = context;
    const struct tile *tile = tile_at(tiles, id);
    return id == 0 || tile->is_queued[0] || tile->is_queued[1] ||
           !tiles_face_is_empty(tiles, id, 0) || !tiles_face_is_empty(tiles, id, 1);
}

/* Drops the empty tiles that ships leave behind them. */
static void tidy(struct tiles *tiles) {
    map_keep(&tiles->map, is_needed, tiles);
    for (uint32_t id = 1; id < tiles->map.count; id++)
        unlink_tile(tile_at(tiles, id));
    for (uint32_t id = 1; id < tiles->map.count; id++)
        link_neighbours(tiles, id, 0);
    for (unsigned face = 0; face < 2; face++) {
        struct queue *queue = &tiles->queues[face];
        queue->count = 0;
        for (uint32_t id = 1; id < tiles->map.count; id++)
            if (tile_at(tiles, id)->is_queued[face])
                queue->ids[queue->count++] = id;
    }
    tiles->count_after_tidying = tiles->map.count;
}

static bool repeats(const struct stride *last, unsigned parity, unsigned generations) {
    return last->parity == parity && last->generations == generations;
}

/* Steps the queued tiles. `face` is a constant, so that this is compiled once for each. */
static inline __attribute__((always_inline)) moore_status step_queue(struct tiles *tiles,
                                                                     unsigned face) {
    const struct queue *queue = &tiles->queues[face];
    size_t lanes = tiles->kernel->tile_lanes, face_size = (size_t)tiles->law->planes * TILE_SIDE;
    for (size_t first = 0; first < queue->count; first += lanes) {
        struct tile_batch batch;
        uint32_t ids[MOST_TILE_LANES] = {0}; /* tile 0 fills the spare lanes */
        size_t count = MIN(lanes, queue->count - first);
        for (size_t lane = 0; lane < lanes; lane++) {
            if (lane < count)
                ids[lane] = queue->ids[first + lane];
            struct tile *tile = tile_at(tiles, ids[lane]);
            tile->is_queued[face] = 0;
            batch.to[lane] = tile->rows + !face * face_size;
            /* Backwards, the tile is the last of the four instead of the first. */
            batch.from[3 * face][lane] = tile->rows + face * face_size;
#pragma GCC unroll 3
            for (unsigned which = SIDE; which <= CORNER; which++)
                batch.from[3 * face ^ (which + 1)][lane] =
                    tile_at(tiles, tile->neighbours[face][which])->rows + face * face_size;
        }
        tiles->kernel->step_tiles(tiles->strides[face], &batch, face);
        TRY(wake_readers(tiles, !face, ids, batch.changes, count));
    }
    return MOORE_OK;
}

moore_status tiles_pass(struct tiles *tiles, unsigned parity, unsigned generations) {
    unsigned face = tiles->face;
    if (tiles->map.count > 2 * tiles->count_after_tidying + FEWEST_WORTH_TIDYING)
        tidy(tiles);
    if (!repeats(&tiles->strides[face], parity, generations))
        TRY(wake_all(tiles));
    tiles->strides[face] = (struct stride){tiles->law, parity, generations};
    TRY(face ? step_queue(tiles, 1) : step_queue(tiles, 0));
    tiles->queues[face].count = 0;
    tiles->face = !face;
    return MOORE_OK;
}

bool tiles_are_asleep(const struct tiles *tiles, unsigned parity) {
    return tiles->queues[tiles->face].count == 0 && repeats(&tiles->strides[0], parity, TILE_RIM) &&
           repeats(&tiles->strides[1], parity, TILE_RIM);
}
