/* Finding the gliders that have escaped from a soup. A tile that holds a glider's shape and nothing
 * else is only a candidate: parts_prove_escapes decides, given a bound on all the other cells. */
#include "soup/tiles.h"

#include "identify/object.h"

#include <stdlib.h>
#include <string.h>

enum { GLIDER_SIDE = 3, GLIDER_PERIOD = 4, MOST_CANDIDATES = 32 };

/* Life's glider has two shapes, which may be turned and flipped. */
static const char glider_shapes[][GLIDER_SIDE * GLIDER_SIDE + 1] = {".X...XXXX", "X.X.XX.X."};

static moore_status add_glider_phase(struct soup_tiles *soup, const char *picture,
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
            TRY(cell_set_append(soup->stepper, &part->cells, (struct point){x, y}));
        }
    part->is_active = false;
    TRY(part_observe(soup->stepper, part, GLIDER_PERIOD));
    char *apgcode = NULL;
    if (!part->is_active)
        TRY(part_apgcode(soup->stepper, part, APGCODE_ALL_WAYS, &apgcode));
    if (apgcode && strcmp(apgcode, GLIDER_APGCODE) == 0)
        soup->gliders[soup->glider_count++] = (struct glider){shape, part->track};
    free(apgcode);
    return MOORE_OK;
}

moore_status soup_tiles_find_glider_phases(struct soup_tiles *soup) {
    struct part part = {0};
    moore_status status = MOORE_OK;
    for (unsigned i = 0; i < LENGTH(soup->gliders) && status == MOORE_OK; i++)
        status = add_glider_phase(soup, glider_shapes[i / 8], i % 8, &part);
    cell_set_release(soup->stepper, &part.cells);
    return status;
}

/* The box around the cells of a tile that is not empty, from its corner. */
static struct bounds tile_bounds(const uint32_t *rows, uint32_t columns) {
    struct bounds box = {__builtin_ctz(columns), 0, 31 - __builtin_clz(columns), TILE_SIDE - 1};
    while (!rows[box.top])
        box.top++;
    while (!rows[box.bottom])
        box.bottom--;
    return box;
}

static bool holds_a_glider(const struct soup_tiles *soup, size_t id, struct track *track) {
    const uint32_t *rows = tiles_rows(&soup->tiles, id, 0);
    uint32_t columns = tile_columns(rows);
    if (!columns || columns >> __builtin_ctz(columns) != (1u << GLIDER_SIDE) - 1)
        return false;
    struct bounds box = tile_bounds(rows, columns);
    if (box.bottom - box.top != GLIDER_SIDE - 1)
        return false;
    unsigned shape = 0;
    for (int y = 0; y < GLIDER_SIDE; y++)
        shape |= rows[box.top + y] >> box.left << GLIDER_SIDE * y;
    for (size_t i = 0; i < soup->glider_count; i++)
        if (soup->gliders[i].shape == shape) {
            struct point corner = tile_corner(&soup->tiles, id);
            *track = soup->gliders[i].track;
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

/* Bounds the cells of all tiles but the candidates. With none, the fronts are far behind. */
static void bound_the_rest(const struct soup_tiles *soup, const uint32_t *candidates, size_t count,
                           int64_t fronts[DIRECTION_COUNT]) {
    for (int d = 0; d < DIRECTION_COUNT; d++)
        fronts[d] = INT32_MIN;
    for (size_t id = 1; id < soup->tiles.map.count; id++) {
        const uint32_t *rows = tiles_rows(&soup->tiles, id, 0);
        uint32_t columns = tile_columns(rows);
        if (!columns || is_among(candidates, count, id))
            continue;
        struct bounds box = tile_bounds(rows, columns);
        struct point corner = tile_corner(&soup->tiles, id);
        for (int d = 0; d < DIRECTION_COUNT; d++) {
            struct point furthest = {corner.x + (directions[d].x > 0 ? box.right : box.left),
                                     corner.y + (directions[d].y > 0 ? box.bottom : box.top)};
            fronts[d] = MAX(fronts[d], dot(directions[d], furthest));
        }
    }
}

moore_status soup_tiles_remove_gliders(struct soup_tiles *soup) {
    uint32_t ids[MOST_CANDIDATES];
    struct part all[MOST_CANDIDATES + 1];
    const struct queue *awake = &soup->tiles.queues[0];
    size_t count = 0;
    for (size_t i = 0; i < awake->count && count < MOST_CANDIDATES; i++) {
        struct track track;
        if (holds_a_glider(soup, awake->at[i], &track)) {
            all[count] = (struct part){.track = track};
            ids[count++] = awake->at[i];
        }
    }
    if (count == 0)
        return MOORE_OK;
    all[count] = (struct part){.is_active = true};
    bound_the_rest(soup, ids, count, all[count].track.fronts);
    TRY(parts_prove_escapes(soup->stepper, &(struct parts){.at = all, .count = count + 1}));
    for (size_t i = 0; i < count; i++)
        if (all[i].is_isolated) {
            memset(tiles_rows(&soup->tiles, ids[i], 0), 0, sizeof(uint32_t[TILE_SIDE]));
            soup->gliders_removed++;
            TRY(tiles_touch(&soup->tiles, ids[i]));
        }
    return MOORE_OK;
}
