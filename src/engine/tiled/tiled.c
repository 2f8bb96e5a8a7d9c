/* The tiles behind the engines' interface. */
#include "engine/tiled/tiled.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/tiled/escaped.h"
#include "pattern/walk.h"

enum { TILES_IN_A_BATCH = 2048 };

struct tiled {
    struct run_state *run;
    struct tiles tiles;
    struct escaped_ships escaped;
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
            any |= leaf_occupied(cells, rule_planes(tiles->rule), (unsigned)row) >> left & 0xFF;
        if (!any)
            continue;
        int64_t dx = wrap(x + left, TILE_SIDE), dy = wrap(y + top, TILE_SIDE);
        uint32_t id = 0;
        TRY(tiles_obtain(
            tiles, (struct map_key){(x + left - dx) / TILE_SIDE, (y + top - dy) / TILE_SIDE}, &id));
        uint32_t *rows = tiles_rows(tiles, id, 0) + dy;
        for (size_t plane = 0; plane < rule_planes(tiles->rule); plane++, rows += TILE_SIDE)
            for (int row = 0; row < PIECE; row++)
                rows[row] |= (cells[plane].rows[top + row] >> left & 0xFFu) << dx;
    }
    return MOORE_OK;
}

static moore_status open_tiled(void *state, const struct engine *engine, struct run_state *run) {
    (void)engine;
    struct tiled *tiled = state;
    tiled->run = run;
    /* Counting from the root's corner keeps the squares of a later store in line with the ones that
     * HashLife remembers. */
    pattern_shrink(run->pattern);
    tiled->x = run->pattern->x;
    tiled->y = run->pattern->y;
    TRY(tiles_init(&tiled->tiles, run->rule, run->job));
    return pattern_walk_leaves(run->pattern, &tiled->x, &tiled->y, load_leaf, &tiled->tiles,
                               run->job);
}

static void close_tiled(void *state) {
    struct tiled *tiled = state;
    ARRAY_RELEASE(tiled->run->job, tiled->escaped.ships);
    tiles_release(&tiled->tiles);
}

static moore_status advance(void *state) {
    struct tiled *tiled = state;
    struct run_state *run = tiled->run;
    struct tiles *tiles = &tiled->tiles;
    run->engine = MOORE_ENGINE_TILED;
    if (tiles_are_asleep(tiles, run_parity(run)) && tiled->escaped.ships.count == 0)
        run_skip_cycles(run, 2 * TILE_HALO);
    for (size_t stepped = 0; big_sign(&run->remaining) > 0;) {
        int64_t to_aligned = run_distance_to_aligned(run);
        if (stepped >= (to_aligned ? 16 * TILES_IN_A_BATCH : TILES_IN_A_BATCH))
            break;
        unsigned generations =
            to_aligned > 0 && to_aligned < TILE_HALO ? (unsigned)to_aligned : TILE_HALO;
        TRY(escaped_pass(&tiled->escaped, tiles, run_parity(run), generations));
        run_count_generations(run, generations, 0);
        stepped += tiles->queues[tiles->buffer].count + 4;
    }
    return MOORE_OK;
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

static moore_status store_cell(void *builder, struct map_key cell) {
    return builder_paint(builder, cell.a, cell.b, 1, 1);
}

static moore_status store(void *state) {
    struct tiled *tiled = state;
    const struct tiles *tiles = &tiled->tiles;
    struct tree_builder builder;
    run_start_store(tiled->run, &builder);
    moore_status status = escaped_visit(&tiled->escaped, store_cell, &builder);
    for (size_t id = 1; id < tiles->map.count && status == MOORE_OK; id++)
        status = store_tile(tiles, id, &builder);
    return run_finish_store(tiled->run, status, &builder, &tiled->x, &tiled->y);
}

static moore_status count(void *state, struct big *population) {
    struct tiled *tiled = state;
    big_set_unsigned(population,
                     tiles_population(&tiled->tiles) + escaped_population(&tiled->escaped));
    return MOORE_OK;
}

struct byte_window {
    moore_window window;
    uint8_t *states;
    size_t stride;
};

static moore_status set_byte(void *context, struct map_key cell) {
    const struct byte_window *bytes = context;
    uint64_t x = (uint64_t)(cell.a - bytes->window.x), y = (uint64_t)(cell.b - bytes->window.y);
    if (x < bytes->window.width && y < bytes->window.height)
        bytes->states[y * bytes->stride + x] = 1;
    return MOORE_OK;
}

/* Makes a coordinate relative to the tiles' origin, unless it is far from there. */
static bool make_relative(int64_t *place, const struct big *origin) {
    struct big relative;
    big_set(&relative, *place);
    big_subtract(&relative, &relative, origin);
    return big_to_int64(&relative, place) && big_bit_length(&relative) <= 60;
}

static bool get_cells(void *state, moore_window window, uint8_t *states, size_t stride) {
    const struct tiled *tiled = state;
    if (!make_relative(&window.x, &tiled->x) || !make_relative(&window.y, &tiled->y))
        return false;
    tiles_read_window(&tiled->tiles, window, states, stride);
    escaped_visit(&tiled->escaped, set_byte, &(struct byte_window){window, states, stride});
    return true;
}

static bool set_cells(void *state, moore_window window, const uint8_t *states, size_t stride) {
    struct tiled *tiled = state;
    return make_relative(&window.x, &tiled->x) && make_relative(&window.y, &tiled->y) &&
           escaped_put_back(&tiled->escaped, &tiled->tiles) == MOORE_OK &&
           tiles_write_window(&tiled->tiles, window, states, stride) == MOORE_OK;
}

static moore_status estimate(const struct run_state *run, struct estimate *estimate) {
    double leaves = 0;
    TRY(run_count_leaves(run, &leaves));
    leaves += 4;
    double planes = rule_planes(run->rule);
    *estimate = (struct estimate){leaves * 500e-9, leaves * 16e-9 * rule_cost(run->rule),
                                  leaves * 250 * planes};
    return MOORE_OK;
}

const struct engine tiled_engine = {
    .state_size = sizeof(struct tiled),
    .open = open_tiled,
    .close = close_tiled,
    .advance = advance,
    .store = store,
    .count = count,
    .get_cells = get_cells,
    .set_cells = set_cells,
    .estimate = estimate,
};
