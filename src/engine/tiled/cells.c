/* The tiles' cells by their coordinates, under a two-state rule. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/tiled/tiles.h"

/* The place of the tile whose present buffer holds a cell. The cell becomes relative to that
 * buffer. */
static struct map_key locate(const struct tiles *tiles, struct map_key *cell) {
    int64_t offset = tiles->buffer ? TILE_RIM : 0, x = cell->a - offset, y = cell->b - offset;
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

/* Reads as much of a window as lies in one row of up to 2 * STRIP_PAIRS tiles, and returns the size
 * of that. Two tiles side by side make three of the kernel's words. */
static struct map_key read_strip(const struct tiles *tiles, moore_window window, uint8_t *states,
                                 size_t stride) {
    enum { STRIP_PAIRS = 64, PAIR_SIDE = 2 * TILE_SIDE };
    struct map_key cell = {window.x, window.y}, place = locate(tiles, &cell);
    size_t left = (size_t)cell.a, top = (size_t)cell.b;
    size_t width = MIN(window.width, STRIP_PAIRS * PAIR_SIDE - left);
    size_t height = MIN(window.height, TILE_SIDE - top);
    uint16_t words[TILE_SIDE][3 * STRIP_PAIRS];
    for (size_t pair = 0; pair * PAIR_SIDE < left + width; pair++, place.a += 2) {
        const uint32_t *west = rows_at(tiles, place.a, place.b) + top;
        const uint32_t *east = rows_at(tiles, place.a + 1, place.b) + top;
        for (size_t y = 0; y < height; y++) {
            uint64_t bits = west[y] | (uint64_t)east[y] << TILE_SIDE;
            for (size_t i = 0; i < 3; i++)
                words[y][3 * pair + i] = (uint16_t)(bits >> 16 * i);
        }
    }
    for (size_t y = 0; y < height; y++)
        tiles->rule->kernel->unpack(&(struct bit_row){words[y] + left / 16, 1, left % 16}, width,
                                    states + y * stride);
    return (struct map_key){(int64_t)width, (int64_t)height};
}

void tiles_read_window(const struct tiles *tiles, moore_window window, uint8_t *states,
                       size_t stride) {
    struct map_key size = {0, (int64_t)window.height};
    for (size_t y = 0; y < window.height; y += (size_t)size.b)
        for (size_t x = 0; x < window.width; x += (size_t)size.a) {
            moore_window rest = {window.x + (int64_t)x, window.y + (int64_t)y, window.width - x,
                                 window.height - y};
            size = read_strip(tiles, rest, states + y * stride + x, stride);
        }
}

moore_status tiles_write(struct tiles *tiles, struct map_key cell, bool is_alive) {
    uint32_t id = 0;
    TRY(tiles_obtain(tiles, locate(tiles, &cell), &id));
    uint32_t *row = tiles_rows(tiles, id, tiles->buffer) + cell.b;
    *row = (*row & ~(1u << cell.a)) | (uint32_t)is_alive << cell.a;
    return tiles_touch(tiles, id);
}
