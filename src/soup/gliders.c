/* Finding the gliders that have escaped from a soup. A tile that holds a glider's shape and nothing
 * else is only a candidate: parts_prove_escapes decides, given a bound on all the other cells. */
#include "soup/gliders.h"

#include "identify/object.h"
#include "soup/tiles.h"

#include <stdlib.h>
#include <string.h>

enum { GLIDER_SIDE = 3, GLIDER_PERIOD = 4, MOST_CANDIDATES = 32 };

/* Life's glider has two shapes, which may be turned and flipped. */
static const char glider_shapes[][GLIDER_SIDE * GLIDER_SIDE + 1] = {".X...XXXX", "X.X.XX.X."};

static moore_status add_glider_phase(struct gliders *gliders, const char *picture,
                                     unsigned orientation, struct part *part) {
    unsigned shape = 0;
    part->cells.count = 0;
    for (int y = 0; y < GLIDER_SIDE; y++)
        for (int x = 0; x < GLIDER_SIDE; x++) {
            int u = orientation & 1 ? GLIDER_SIDE - 1 - x : x;
            int v = orientation & 2 ? GLIDER_SIDE - 1 - y : y;
            if (picture[orientation & 4 ? GLIDER_SIDE * u + v : GLIDER_SIDE * v + u] != 'X')
                continue;
            shape |= 1u << (GLIDER_SIDE * y + x);
            TRY(cell_set_append(gliders->stepper, &part->cells, (struct point){x, y}));
        }
    part->is_active = false;
    TRY(part_observe(gliders->stepper, part, GLIDER_PERIOD));
    char *apgcode = NULL;
    if (!part->is_active)
        TRY(part_apgcode(gliders->stepper, part, APGCODE_ALL_WAYS, &apgcode));
    if (apgcode && strcmp(apgcode, GLIDER_APGCODE) == 0)
        gliders->phases[gliders->count++] = (struct glider){shape, part->track};
    free(apgcode);
    return MOORE_OK;
}

moore_status gliders_init(struct gliders *gliders, struct stepper *stepper) {
    *gliders = (struct gliders){.stepper = stepper};
    struct part part = {0};
    moore_status status = MOORE_OK;
    for (unsigned i = 0; i < LENGTH(gliders->phases) && status == MOORE_OK; i++)
        status = add_glider_phase(gliders, glider_shapes[i / 8], i % 8, &part);
    cell_set_release(gliders->stepper, &part.cells);
    return status;
}

/* The box around the cells of a tile that is not empty, from its corner. */
static struct bounds tile_bounds(const uint32_t *rows, uint32_t columns) {
    uint32_t occupied = 0;
#pragma GCC unroll 24
    for (unsigned y = TILE_SIDE; y-- > 0;)
        occupied = 2 * occupied + (rows[y] != 0);
    return (struct bounds){__builtin_ctz(columns), __builtin_ctz(occupied),
                           31 - __builtin_clz(columns), 31 - __builtin_clz(occupied)};
}

static bool holds_a_glider(const struct gliders *gliders, const struct tiles *tiles, size_t id,
                           struct track *track) {
    const uint32_t *rows = tiles_rows(tiles, id, 0);
    uint32_t columns = tile_columns(rows);
    if (!columns || columns >> __builtin_ctz(columns) != (1u << GLIDER_SIDE) - 1)
        return false;
    struct bounds box = tile_bounds(rows, columns);
    if (box.bottom - box.top != GLIDER_SIDE - 1)
        return false;
    unsigned shape = 0;
    for (int y = 0; y < GLIDER_SIDE; y++)
        shape |= rows[box.top + y] >> box.left << GLIDER_SIDE * y;
    for (size_t i = 0; i < gliders->count; i++)
        if (gliders->phases[i].shape == shape) {
            struct point corner = tile_corner(tiles, id);
            *track = gliders->phases[i].track;
            track_move(track, (struct point){corner.x + box.left, corner.y + box.top});
            return true;
        }
    return false;
}

static bool is_among(const uint32_t *ids, size_t count, size_t id) {
    while (count && ids[count - 1] != id)
        count--;
    return count > 0;
}

static int64_t front_of(struct bounds box, struct point corner, struct point direction) {
    return dot(direction, (struct point){corner.x + (direction.x > 0 ? box.right : box.left),
                                         corner.y + (direction.y > 0 ? box.bottom : box.top)});
}

/* Bounds the cells of all tiles but the candidates in one direction. With none, the front is far
 * behind. The newest tiles tend to be the outermost, which spares a look into most of the others.
 */
static int64_t front_of_the_rest(const struct tiles *tiles, const uint32_t *candidates,
                                 size_t count, struct point direction) {
    const struct bounds whole = {0, 0, TILE_SIDE - 1, TILE_SIDE - 1};
    int64_t front = INT32_MIN;
    for (size_t id = tiles->map.count - 1; id > 0; id--) {
        struct point corner = tile_corner(tiles, id);
        if (front_of(whole, corner, direction) <= front)
            continue;
        const uint32_t *rows = tiles_rows(tiles, id, 0);
        uint32_t columns = tile_columns(rows);
        if (columns && !is_among(candidates, count, id))
            front = MAX(front, front_of(tile_bounds(rows, columns), corner, direction));
    }
    return front;
}

/* One active part for all but the candidates. It is bounded only where one of them is heading. */
static struct part the_rest(const struct tiles *tiles, const uint32_t *candidates,
                            const struct part *parts, size_t count) {
    struct part rest = {.is_active = true};
    for (int d = 0; d < DIRECTION_COUNT; d++) {
        bool is_needed = false;
        for (size_t i = 0; i < count; i++)
            is_needed |= dot(parts[i].track.shift, directions[d]) > 1;
        rest.track.fronts[d] =
            is_needed ? front_of_the_rest(tiles, candidates, count, directions[d]) : INT32_MAX;
    }
    return rest;
}

moore_status gliders_remove_escaped(const struct gliders *gliders, struct tiles *tiles,
                                    uint64_t *removed) {
    uint32_t ids[MOST_CANDIDATES];
    struct part all[MOST_CANDIDATES + 1];
    const struct queue *awake = &tiles->queues[0];
    size_t count = 0;
    for (size_t i = 0; i < awake->count && count < MOST_CANDIDATES; i++) {
        struct track track;
        if (holds_a_glider(gliders, tiles, awake->at[i], &track)) {
            all[count] = (struct part){.track = track};
            ids[count++] = awake->at[i];
        }
    }
    if (count == 0)
        return MOORE_OK;
    all[count] = the_rest(tiles, ids, all, count);
    TRY(parts_prove_escapes(gliders->stepper, &(struct parts){.at = all, .count = count + 1}));
    for (size_t i = 0; i < count; i++)
        if (all[i].is_isolated) {
            memset(tiles_rows(tiles, ids[i], 0), 0, sizeof(uint32_t[TILE_SIDE]));
            ++*removed;
            TRY(tiles_touch(tiles, ids[i]));
        }
    return MOORE_OK;
}
