#include "soup/pan.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <stdlib.h>

/* A tile that is not empty. */
struct spot {
    struct point corner;
    const uint32_t *rows;
};

/* Centres a square of 16x16 in a tile. */
enum { MARGIN = 4 };

moore_status pan_init(struct pan *pan, struct stepper *stepper, const struct kernel *kernel) {
    *pan = (struct pan){.stepper = stepper};
    rule_compile(stepper->rule, CELLS_ARE_ALIVE, kernel, &pan->rule);
    TRY(tiles_init(&pan->tiles, &pan->rule, stepper->job));
    return pan_learn_gliders(pan);
}

void pan_release(struct pan *pan) {
    if (!pan->stepper)
        return;
    tiles_release(&pan->tiles);
    RELEASE(pan->stepper, pan->spots, pan->spot_capacity);
}

moore_status pan_pour(struct pan *pan, struct points cells) {
    struct tiles *tiles = &pan->tiles;
    tiles_release(tiles);
    TRY(tiles_init(tiles, &pan->rule, pan->stepper->job));
    pan->tiles_stepped = pan->gliders_skimmed = 0;
    uint32_t id = 0;
    for (size_t i = 0; i < cells.count; i++) {
        int32_t x = cells.at[i].x + MARGIN, y = cells.at[i].y + MARGIN;
        struct map_key place = {x / TILE_SIDE, y / TILE_SIDE}, last = *map_key_at(&tiles->map, id);
        if (place.a != last.a || place.b != last.b)
            TRY(tiles_obtain(tiles, place, &id));
        tiles_rows(tiles, id, 0)[y % TILE_SIDE] |= 1u << x % TILE_SIDE;
    }
    return MOORE_OK;
}

moore_status pan_advance(struct pan *pan, unsigned generations) {
    for (unsigned done = 0; done < generations && !pan_is_at_rest(pan); done += PAN_STRIDE) {
        for (unsigned buffer = 0; buffer < 2; buffer++) {
            pan->tiles_stepped += pan->tiles.queues[buffer].count;
            TRY(tiles_pass(&pan->tiles, 0, TILE_RIM));
        }
    }
    return MOORE_OK;
}

/* Only the kernels may assume an instruction for this, and compilers make vector code of it. */
static uint32_t count_cells(uint32_t row) {
    row -= row >> 1 & 0x555555;
    row = (row & 0x333333) + (row >> 2 & 0x333333);
    row = (row + (row >> 4)) & 0x0F0F0F;
    return (row + (row >> 8) + (row >> 16)) & 0xFF;
}

uint64_t pan_population(const struct pan *pan) {
    uint64_t population = 0;
    for (size_t id = 1; id < pan->tiles.map.count; id++) {
        const uint32_t *rows = tiles_rows(&pan->tiles, id, 0);
        uint32_t in_tile = 0;
        for (size_t y = 0; y < TILE_SIDE; y++)
            in_tile += count_cells(rows[y]);
        population += in_tile;
    }
    return population;
}

static int compare_spots(const void *a, const void *b) {
    return point_compare(&((const struct spot *)a)->corner, &((const struct spot *)b)->corner);
}

/* Appends the cells of some tiles that lie side by side. */
static moore_status append_band(struct stepper *stepper, struct cell_set *set,
                                const struct spot *first, const struct spot *end) {
    for (int32_t y = 0; y < TILE_SIDE; y++)
        for (const struct spot *spot = first; spot < end; spot++)
            for (uint32_t row = spot->rows[y]; row; row &= row - 1)
                TRY(cell_set_append(
                    stepper, set,
                    (struct point){spot->corner.x + __builtin_ctz(row), spot->corner.y + y}));
    return MOORE_OK;
}

moore_status pan_to_cell_set(struct pan *pan, struct cell_set *set) {
    TRY(RESERVE(pan->stepper, pan->spots, pan->spot_capacity, pan->tiles.map.count));
    size_t count = 0;
    for (size_t id = 1; id < pan->tiles.map.count; id++) {
        const uint32_t *rows = tiles_rows(&pan->tiles, id, 0);
        pan->spots[count] = (struct spot){tile_corner(&pan->tiles, id), rows};
        count += tile_columns(rows) != 0;
    }
    qsort(pan->spots, count, sizeof *pan->spots, compare_spots);
    set->count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && pan->spots[end].corner.y == pan->spots[first].corner.y)
            end++;
        TRY(append_band(pan->stepper, set, pan->spots + first, pan->spots + end));
    }
    return MOORE_OK;
}
