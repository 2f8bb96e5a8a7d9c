/* The tiles behind the engines' interface. */
#include "engine/tiled/tiled.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/tiled/fleet.h"
#include "pattern/walk.h"

enum { TILES_IN_A_STRIDE = 4096 };

struct tiled {
    struct course *course;
    struct tiles tiles;
    struct fleet fleet;
    struct big x, y; /* of tile 0,0's first buffer */
};

/* Leaves go into tiles in squares of 8x8, which both are made of. */
enum { PIECE = 8 };

static moore_status load_leaf(void *context, int64_t x, int64_t y, const struct plane *cells) {
    struct tiles *tiles = context;
    for (int quarter = 0; quarter < 4; quarter++) {
        int left = quarter % 2 * PIECE, top = quarter / 2 * PIECE;
        unsigned any = 0;
        for (int row = top; row < top + PIECE; row++)
            any |= leaf_occupied(cells, tiles->law->planes, (unsigned)row) >> left & 0xFF;
        if (!any)
            continue;
        int64_t dx = wrap(x + left, TILE_SIDE), dy = wrap(y + top, TILE_SIDE);
        uint32_t id = 0;
        TRY(tiles_obtain(
            tiles, (struct map_key){(x + left - dx) / TILE_SIDE, (y + top - dy) / TILE_SIDE}, &id));
        uint32_t *rows = tiles_rows(tiles, id, 0) + dy;
        for (size_t plane = 0; plane < tiles->law->planes; plane++, rows += TILE_SIDE)
            for (int row = 0; row < PIECE; row++)
                rows[row] |= (cells[plane].rows[top + row] >> left & 0xFFu) << dx;
    }
    return MOORE_OK;
}

static moore_status open_tiled(void *state, const struct engine *engine, struct course *course) {
    (void)engine;
    struct tiled *tiled = state;
    tiled->course = course;
    /* Counting from the root's corner keeps the squares of a later store in line with the ones that
     * HashLife remembers. */
    pattern_shrink(course->pattern);
    tiled->x = course->pattern->x;
    tiled->y = course->pattern->y;
    TRY(tiles_init(&tiled->tiles, course->rule, course->job));
    return pattern_walk_leaves(course->pattern, &tiled->x, &tiled->y, load_leaf, &tiled->tiles,
                               course->job);
}

static void close_tiled(void *state) {
    struct tiled *tiled = state;
    fleet_release(&tiled->fleet, &tiled->tiles);
    tiles_release(&tiled->tiles);
}

static moore_status advance(void *state) {
    struct tiled *tiled = state;
    struct course *course = tiled->course;
    struct tiles *tiles = &tiled->tiles;
    course->engine = MOORE_ENGINE_TILED;
    unsigned parity = course_parity(course);
    if (tiles_are_asleep(tiles, parity) && tiled->fleet.count == 0)
        course_skip_cycles(course, 2 * TILE_RIM);
    /* Before the first pass, no tile is queued yet. */
    size_t awake = tiles->strides[tiles->buffer].generations ? tiles->queues[tiles->buffer].count
                                                             : tiles->map.count;
    size_t passes = TILES_IN_A_STRIDE / (awake + 4) + 1;
    int64_t stride = course_stride(course, (int64_t)passes * TILE_RIM), covered = 0;
    moore_status status = MOORE_OK;
    while (covered < stride && status == MOORE_OK) {
        unsigned generations = (unsigned)MIN(stride - covered, TILE_RIM);
        status = fleet_pass(&tiled->fleet, tiles, parity, generations);
        covered += status == MOORE_OK ? generations : 0;
    }
    course_cover(course, covered, 0);
    return status;
}

/* Copies what a buffer has of one leaf, whose top-left cell is its `left`, `top`. */
static moore_status store_leaf(const uint32_t *buffer, int left, int top, struct map_key leaf,
                               struct tree_builder *builder) {
    struct plane *cells = NULL;
    for (size_t plane = 0; plane < builder->planes; plane++, buffer += TILE_SIDE)
        for (int y = MAX(top, 0); y < MIN(top + LEAF_SIDE, TILE_SIDE); y++) {
            uint16_t row = (uint16_t)((uint64_t)buffer[y] << LEAF_SIDE >> (left + LEAF_SIDE));
            if (!row)
                continue;
            if (!cells)
                TRY(builder_leaf(builder, leaf.a, leaf.b, &cells));
            cells[plane].rows[y - top] |= row;
        }
    return MOORE_OK;
}

static moore_status store_tile(const struct tiles *tiles, size_t id, struct tree_builder *builder) {
    int64_t x = tiles_corner(tiles, id).a, y = tiles_corner(tiles, id).b;
    for (int top = -(int)wrap(y, LEAF_SIDE); top < TILE_SIDE; top += LEAF_SIDE)
        for (int left = -(int)wrap(x, LEAF_SIDE); left < TILE_SIDE; left += LEAF_SIDE)
            TRY(store_leaf(tiles_rows(tiles, id, tiles->buffer), left, top,
                           (struct map_key){(x + left) / LEAF_SIDE, (y + top) / LEAF_SIDE},
                           builder));
    return MOORE_OK;
}

static moore_status store(void *state) {
    struct tiled *tiled = state;
    const struct tiles *tiles = &tiled->tiles;
    struct job *job = tiled->course->job;
    struct tree_builder builder;
    builder_init(&builder, tiles->law->planes, &job->budget, job->error);
    moore_status status = fleet_paint(&tiled->fleet, &builder);
    for (size_t id = 1; id < tiles->map.count && status == MOORE_OK; id++)
        status = store_tile(tiles, id, &builder);
    return course_store(tiled->course, status, &builder, &tiled->x, &tiled->y);
}

static moore_status count(void *state, struct big *population) {
    const struct tiled *tiled = state;
    const struct tiles *tiles = &tiled->tiles;
    uint64_t cells = fleet_population(&tiled->fleet);
    for (size_t id = 1; id < tiles->map.count; id++) {
        const uint32_t *rows = tiles_rows(tiles, id, tiles->buffer);
        for (size_t y = 0; y < TILE_SIDE; y += 2) {
            uint64_t two_rows = 0;
            for (size_t plane = 0; plane < tiles->law->planes; plane++)
                two_rows |=
                    (uint64_t)rows[plane * TILE_SIDE + y] << 32 | rows[plane * TILE_SIDE + y + 1];
            cells += two_rows ? (uint64_t)__builtin_popcountll(two_rows) : 0;
        }
    }
    big_set_unsigned(population, cells);
    return MOORE_OK;
}

static moore_status estimate(const struct course *course, struct estimate *estimate) {
    double leaves = 0;
    TRY(course_count_leaves(course, &leaves));
    leaves += 4;
    double planes = course->law->planes;
    *estimate = (struct estimate){leaves * 500e-9, leaves * 16e-9 * planes, leaves * 250 * planes};
    return MOORE_OK;
}

const struct engine tiled_engine = {
    .state_size = sizeof(struct tiled),
    .open = open_tiled,
    .close = close_tiled,
    .advance = advance,
    .store = store,
    .count = count,
    .estimate = estimate,
};
