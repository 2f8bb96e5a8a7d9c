/* The tiles' cells by their coordinates, under a two-state rule. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/tiled/tiles.h"

/* The place of the tile whose present buffer holds a cell. The cell becomes relative to that
 * buffer. */
static struct map_key locate(const struct tiles *tiles, struct map_key *cell) {
    int64_t offset = tiles->buffer ? TILE_HALO : 0, x = cell->a - offset, y = cell->b - offset;
    *cell = (struct map_key){wrap(x, TILE_SIDE), wrap(y, TILE_SIDE)};
    return (struct map_key){(x - cell->a) / TILE_SIDE, (y - cell->b) / TILE_SIDE};
}

/* The present rows of the tile at a place, or those of tile 0 if there is none. */
static const uint32_t *rows_at(const struct tiles *tiles, int64_t column, int64_t row) {
    const struct tile *tile = map_find(&tiles->map, (struct map_key){column, row});
    return tile ? tile->rows + (size_t)tiles->buffer * TILE_SIDE : tiles_rows(tiles, 0, 0);
}

void tiles_read(const struct tiles *tiles, struct map_key corner, uint32_t rows[TILE_SIDE]) {
    struct map_key place = locate(tiles, &corner);
    uint64_t wide[2 * TILE_SIDE] = {0};
    for (int64_t i = 0; i < 4; i++) {
        const uint32_t *part = rows_at(tiles, place.a + i % 2, place.b + i / 2);
        for (int64_t y = 0; y < TILE_SIDE; y++)
            wide[i / 2 * TILE_SIDE + y] |= (uint64_t)part[y] << i % 2 * TILE_SIDE;
    }
    for (int64_t y = 0; y < TILE_SIDE; y++)
        rows[y] = (uint32_t)(wide[corner.b + y] >> corner.a) & ((1u << TILE_SIDE) - 1);
}

/* Windows pass through strips: as much of one as lies in a row of up to 2 * STRIP_PAIRS tiles. Two
 * tiles side by side make three of the kernel's words. */
enum { STRIP_PAIRS = 64, PAIR_SIDE = 2 * TILE_SIDE };

struct strip {
    struct map_key place; /* of its first tile */
    size_t left, top;     /* of its first cell, in that tile */
    size_t x, y;          /* of that cell, in the window */
    size_t width, height, pairs;
    uint16_t words[TILE_SIDE][3 * STRIP_PAIRS];
};

/* Moves on to the window's next strip, and loads its cells. Start with the size and x and y at 0.
 */
static bool next_strip(const struct tiles *tiles, moore_window window, struct strip *strip) {
    strip->x += strip->width;
    if (strip->x == window.width) {
        strip->x = 0;
        strip->y += strip->height;
    }
    if (strip->y == window.height || window.width == 0)
        return false;
    struct map_key cell = {window.x + (int64_t)strip->x, window.y + (int64_t)strip->y};
    strip->place = locate(tiles, &cell);
    strip->left = (size_t)cell.a;
    strip->top = (size_t)cell.b;
    strip->width = MIN(window.width - strip->x, STRIP_PAIRS * PAIR_SIDE - strip->left);
    strip->height = MIN(window.height - strip->y, TILE_SIDE - strip->top);
    strip->pairs = divide_up(strip->left + strip->width, PAIR_SIDE);
    for (size_t pair = 0; pair < strip->pairs; pair++) {
        int64_t column = strip->place.a + 2 * (int64_t)pair;
        const uint32_t *west = rows_at(tiles, column, strip->place.b) + strip->top;
        const uint32_t *east = rows_at(tiles, column + 1, strip->place.b) + strip->top;
        for (size_t y = 0; y < strip->height; y++) {
            uint64_t bits = west[y] | (uint64_t)east[y] << TILE_SIDE;
            for (size_t i = 0; i < 3; i++)
                strip->words[y][3 * pair + i] = (uint16_t)(bits >> 16 * i);
        }
    }
    return true;
}

static struct bit_row strip_row(struct strip *strip, size_t y) {
    return (struct bit_row){strip->words[y] + strip->left / 16, 1, strip->left % 16};
}

void tiles_read_window(const struct tiles *tiles, moore_window window, uint8_t *states,
                       size_t stride) {
    struct strip strip;
    strip.x = strip.y = strip.width = strip.height = 0;
    while (next_strip(tiles, window, &strip))
        for (size_t y = 0; y < strip.height; y++) {
            struct bit_row row = strip_row(&strip, y);
            tiles->rule->kernel->unpack(&row, strip.width,
                                        states + (strip.y + y) * stride + strip.x);
        }
}

static void store_strip(struct tiles *tiles, const struct strip *strip) {
    for (size_t i = 0; i * TILE_SIDE < strip->left + strip->width; i++) {
        struct map_key place = {strip->place.a + (int64_t)i, strip->place.b};
        uint32_t id = (uint32_t)map_index_of(&tiles->map, map_find(&tiles->map, place));
        uint32_t *rows = tiles_rows(tiles, id, tiles->buffer) + strip->top;
        for (size_t y = 0; y < strip->height; y++) {
            const uint16_t *words = strip->words[y] + 3 * i / 2;
            rows[y] = (words[0] | (uint32_t)words[1] << 16) >> i % 2 * 8 & ((1u << TILE_SIDE) - 1);
        }
        tiles_touch(tiles, id);
    }
}

moore_status tiles_write_window(struct tiles *tiles, moore_window window, const uint8_t *states,
                                size_t stride) {
    /* With the window's tiles and their neighbours there, nothing after can fail. */
    struct map_key first = locate(tiles, &(struct map_key){window.x, window.y});
    struct map_key last = locate(tiles, &(struct map_key){window.x + (int64_t)window.width - 1,
                                                          window.y + (int64_t)window.height - 1});
    for (int64_t row = first.b - 1; row <= last.b + 1; row++)
        for (int64_t column = first.a - 1; column <= last.a + 1; column++)
            TRY(tiles_obtain(tiles, (struct map_key){column, row}, &(uint32_t){0}));
    struct strip strip;
    strip.x = strip.y = strip.width = strip.height = 0;
    while (next_strip(tiles, window, &strip)) {
        for (size_t y = 0; y < strip.height; y++) {
            struct bit_row row = strip_row(&strip, y);
            tiles->rule->kernel->pack(states + (strip.y + y) * stride + strip.x, 0, strip.width,
                                      &row);
        }
        store_strip(tiles, &strip);
    }
    return MOORE_OK;
}

moore_status tiles_write(struct tiles *tiles, struct map_key cell, bool is_alive) {
    uint32_t id = 0;
    TRY(tiles_obtain(tiles, locate(tiles, &cell), &id));
    uint32_t *row = tiles_rows(tiles, id, tiles->buffer) + cell.b;
    *row = (*row & ~(1u << cell.a)) | (uint32_t)is_alive << cell.a;
    return tiles_touch(tiles, id);
}
