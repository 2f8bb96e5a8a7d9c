#include "soup/tiles.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <assert.h>
#include <stdlib.h>

/* A tile that is not empty. */
struct placed_tile {
    struct point corner;
    const uint32_t *rows;
};

/* Centres a square of 16x16 in a tile. */
enum { MARGIN = 4 };

moore_status soup_tiles_init(struct soup_tiles *soup, struct stepper *stepper,
                             const struct kernel *kernel) {
    *soup = (struct soup_tiles){.stepper = stepper};
    rule_compile(stepper->rule, CELLS_ARE_ALIVE, kernel, &soup->rule);
    TRY(tiles_init(&soup->tiles, &soup->rule, stepper->job));
    return soup_tiles_find_glider_phases(soup);
}

void soup_tiles_release(struct soup_tiles *soup) {
    if (!soup->stepper)
        return;
    tiles_release(&soup->tiles);
    ARRAY_RELEASE(soup->stepper->job, soup->sorted);
}

moore_status soup_tiles_load(struct soup_tiles *soup, struct points cells) {
    struct tiles *tiles = &soup->tiles;
    tiles_release(tiles);
    TRY(tiles_init(tiles, &soup->rule, soup->stepper->job));
    soup->tiles_stepped = soup->gliders_removed = 0;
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

moore_status soup_tiles_advance(struct soup_tiles *soup, unsigned generations) {
    assert(generations % SOUP_STRIDE == 0);
    for (unsigned done = 0; done < generations && !soup_tiles_are_asleep(soup);
         done += SOUP_STRIDE) {
        for (unsigned buffer = 0; buffer < 2; buffer++) {
            soup->tiles_stepped += soup->tiles.queues[buffer].count;
            TRY(tiles_pass(&soup->tiles, 0, TILE_HALO));
        }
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
            for (uint32_t row = tile->rows[y]; row; row &= row - 1)
                TRY(cell_set_append(
                    stepper, set,
                    (struct point){tile->corner.x + __builtin_ctz(row), tile->corner.y + y}));
    return MOORE_OK;
}

moore_status soup_tiles_to_cell_set(struct soup_tiles *soup, struct cell_set *set) {
    TRY(ARRAY_RESERVE(soup->stepper->job, soup->sorted, soup->tiles.map.count));
    size_t count = 0;
    for (size_t id = 1; id < soup->tiles.map.count; id++) {
        const uint32_t *rows = tiles_rows(&soup->tiles, id, 0);
        soup->sorted.at[count] = (struct placed_tile){tile_corner(&soup->tiles, id), rows};
        count += tile_columns(rows) != 0;
    }
    qsort(soup->sorted.at, count, sizeof *soup->sorted.at, compare_corners);
    set->count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && soup->sorted.at[end].corner.y == soup->sorted.at[first].corner.y)
            end++;
        TRY(append_band(soup->stepper, set, soup->sorted.at + first, soup->sorted.at + end));
    }
    return MOORE_OK;
}
