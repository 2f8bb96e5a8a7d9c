#include "engine/tiled/tiles.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <string.h>

/* A tile's neighbours, in the order of the CHANGED_ flags, and their steps from it for face 0. */
enum { SIDE, END, CORNER };
static const struct map_key steps[] = {[SIDE] = {1, 0}, [END] = {0, 1}, [CORNER] = {1, 1}};

enum { FEWEST_WORTH_TIDYING = 256 };

static struct tile *tile_at(const struct tiles *tiles, size_t id) {
    return map_value_at(&tiles->map, id);
}

static struct map_key neighbour_of(struct map_key place, unsigned face, unsigned which) {
    int64_t direction = face ? -1 : 1;
    return (struct map_key){place.a + direction * steps[which].a,
                            place.b + direction * steps[which].b};
}

static void link_neighbours(struct tiles *tiles, uint32_t id) {
    for (unsigned face = 0; face < 2; face++)
        for (unsigned which = SIDE; which <= CORNER; which++) {
            struct tile *other =
                map_find(&tiles->map, neighbour_of(*map_key_at(&tiles->map, id), face, which));
            tile_at(tiles, id)->neighbours[face][which] =
                other ? (uint32_t)map_index_of(&tiles->map, other) : 0;
            if (other)
                other->neighbours[!face][which] = id;
        }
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
    if (*id == count)
        link_neighbours(tiles, *id);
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

/* Whether a tile is wanted is hard to predict, so this does not branch on it. */
static inline void enqueue_if(struct tiles *tiles, unsigned face, uint32_t id, uint32_t is_wanted) {
    struct queue *queue = &tiles->queues[face];
    uint32_t *is_queued = &tile_at(tiles, id)->is_queued[face];
    queue->ids[queue->count] = id;
    queue->count += is_wanted & ~*is_queued;
    *is_queued |= is_wanted;
}

/* Queues the tiles that read the changed parts of a face. */
static inline moore_status wake_readers(struct tiles *tiles, uint32_t id, unsigned face,
                                        unsigned changes) {
    enqueue_if(tiles, face, id, changes & CHANGED);
#pragma GCC unroll 3
    for (unsigned which = SIDE; which <= CORNER; which++) {
        uint32_t is_wanted = changes / CHANGED_SIDE >> which & 1;
        uint32_t reader = tile_at(tiles, id)->neighbours[!face][which];
        if (is_wanted & (reader == 0))
            TRY(tiles_obtain(tiles, neighbour_of(*map_key_at(&tiles->map, id), !face, which),
                             &reader));
        enqueue_if(tiles, face, reader, is_wanted);
    }
    return MOORE_OK;
}

static bool face_is_empty(const struct tiles *tiles, size_t id, unsigned face) {
    const uint32_t *rows = tiles_face(tiles, id, face);
    uint32_t any = 0;
    for (size_t i = 0; i < (size_t)tiles->law->planes * TILE_SIDE; i++)
        any |= rows[i];
    return any == 0;
}

static moore_status wake_all(struct tiles *tiles) {
    unsigned face = tiles->face, everywhere = CHANGED | CHANGED_SIDE | CHANGED_END | CHANGED_CORNER;
    for (size_t id = 1, count = tiles->map.count; id < count; id++)
        TRY(wake_readers(tiles, (uint32_t)id, face,
                         face_is_empty(tiles, id, face) ? !face_is_empty(tiles, id, !face)
                                                        : everywhere));
    return MOORE_OK;
}

static bool is_needed(void *context, size_t id) {
    const struct tiles *tiles = context;
    return id == 0 || tile_at(tiles, id)->is_queued[tiles->face] || !face_is_empty(tiles, id, 0) ||
           !face_is_empty(tiles, id, 1);
}

/* Drops the empty tiles that ships leave behind them. */
static void tidy(struct tiles *tiles) {
    map_keep(&tiles->map, is_needed, tiles);
    tiles->queues[tiles->face].count = 0;
    for (uint32_t id = 1; id < tiles->map.count; id++) {
        link_neighbours(tiles, id);
        uint32_t *is_queued = &tile_at(tiles, id)->is_queued[tiles->face], was_queued = *is_queued;
        *is_queued = 0;
        enqueue_if(tiles, tiles->face, id, was_queued);
    }
    tiles->count_after_tidying = tiles->map.count;
}

static bool repeats(const struct stride *last, unsigned parity, unsigned generations) {
    return last->parity == parity && last->generations == generations;
}

moore_status tiles_pass(struct tiles *tiles, unsigned parity, unsigned generations) {
    unsigned face = tiles->face;
    if (tiles->map.count > 2 * tiles->count_after_tidying + FEWEST_WORTH_TIDYING)
        tidy(tiles);
    if (!repeats(&tiles->strides[face], parity, generations))
        TRY(wake_all(tiles));
    struct stride stride = tiles->strides[face] = (struct stride){tiles->law, parity, generations};

    struct queue *queue = &tiles->queues[face];
    for (size_t i = 0; i < queue->count; i++) {
        uint32_t id = queue->ids[i];
        struct tile *tile = tile_at(tiles, id);
        tile->is_queued[face] = 0;
        /* Backwards, the tile is the last of the four instead of the first. */
        const uint32_t *four[4];
        four[3 * face] = tiles_face(tiles, id, face);
        for (unsigned which = SIDE; which <= CORNER; which++)
            four[3 * face ^ (which + 1)] = tiles_face(tiles, tile->neighbours[face][which], face);
        unsigned changes =
            tiles->kernel->step_tiles(stride, four, face, tiles_face(tiles, id, !face));
        TRY(wake_readers(tiles, id, !face, changes));
    }
    queue->count = 0;
    tiles->face = !face;
    return MOORE_OK;
}

bool tiles_are_asleep(const struct tiles *tiles, unsigned parity) {
    return tiles->queues[tiles->face].count == 0 && repeats(&tiles->strides[0], parity, TILE_RIM) &&
           repeats(&tiles->strides[1], parity, TILE_RIM);
}
