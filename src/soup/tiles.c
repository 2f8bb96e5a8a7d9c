#include "soup/tiles.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <assert.h>
#include <stdlib.h>

/* Centres a square of 16x16 in a tile. */
enum { MARGIN = 4 };

/* The table of a larger soup would spread the next ones over more than the processor's cache. */
enum { MOST_TILES_KEPT = 128 };

moore_status soup_tiles_load(struct tiles *tiles, struct points cells) {
    tiles_clear(tiles);
    if (tiles->map.capacity > MOST_TILES_KEPT) {
        tiles_release(tiles);
        TRY(tiles_init(tiles, tiles->rule, tiles->job));
    }
    uint32_t id = 0;
    for (size_t i = 0; i < cells.count; i++) {
        assert(cells.at[i].x >= 0 && cells.at[i].y >= 0);
        int32_t x = cells.at[i].x + MARGIN, y = cells.at[i].y + MARGIN;
        struct map_key place = {x / TILE_SIDE, y / TILE_SIDE}, last = *map_key_at(&tiles->map, id);
        if (place.a != last.a || place.b != last.b)
            TRY(tiles_obtain(tiles, place, &id));
        tiles_rows(tiles, id, 0)[y % TILE_SIDE] |= 1u << x % TILE_SIDE;
    }
    return MOORE_OK;
}

static int compare_corners(const void *a, const void *b) {
    return point_compare(&((const struct placed_tile *)a)->corner,
                         &((const struct placed_tile *)b)->corner);
}

/* Appends the cells of some tiles that lie side by side. */
static moore_status append_band(struct stepper *stepper, struct cell_set *set,
                                const struct placed_tile *first, const struct placed_tile *end) {
    for (int32_t y = 0; y < TILE_SIDE; y++)
        for (const struct placed_tile *tile = first; tile < end; tile++)
            if (tile->rows[y])
                TRY(cell_set_append_row(stepper, set,
                                        (struct point){tile->corner.x, tile->corner.y + y},
                                        tile->rows[y]));
    return MOORE_OK;
}

moore_status soup_tiles_to_cell_set(const struct tiles *tiles, struct placed_tiles *sorted,
                                    struct stepper *stepper, struct cell_set *set) {
    TRY(ARRAY_RESERVE(stepper->job, *sorted, tiles->map.count));
    size_t count = 0;
    for (size_t id = 1; id < tiles->map.count; id++) {
        const uint32_t *rows = tiles_rows(tiles, id, 0);
        sorted->at[count] = (struct placed_tile){tile_corner(tiles, id), rows};
        count += tile_columns(rows) != 0;
    }
    qsort(sorted->at, count, sizeof *sorted->at, compare_corners);
    set->count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted->at[end].corner.y == sorted->at[first].corner.y)
            end++;
        TRY(append_band(stepper, set, sorted->at + first, sorted->at + end));
    }
    return MOORE_OK;
}
