#include "engine/dense/margin.h"

#include "base/arithmetic.h"

#include <string.h>

static bool cell_seen_at(const struct grid *grid, const struct surface *surface, int64_t x,
                         int64_t y) {
    return surface_locate(surface, &x, &y) && line_get(grid_line(grid, y), x);
}

static void fill_sides(const struct grid *grid, const struct surface *surface, ptrdiff_t depth) {
    ptrdiff_t width = (ptrdiff_t)grid->width, rows = (ptrdiff_t)grid->rows;
    if (!surface_is_plain(surface)) {
        for (ptrdiff_t y = 0; y < (ptrdiff_t)grid->height; y++) {
            line_set(grid_line(grid, y), -1, cell_seen_at(grid, surface, -1, y));
            line_set(grid_line(grid, y), width, cell_seen_at(grid, surface, width, y));
        }
        return;
    }
    uint8_t kept = surface->left_right.joined ? 0xFF : 0;
    for (ptrdiff_t r = 0; r < rows; r++) {
        uint8_t *row = grid_row(grid, r);
        for (ptrdiff_t i = 0; i < depth; i++) {
            row[width + i] = row[i] & kept;
            row[-1 - i] = row[width - 1 - i] & kept;
        }
    }
}

/* Fills a line above or below the grid, with its ends. */
static void fill_line(const struct grid *grid, const struct surface *surface, ptrdiff_t depth,
                      ptrdiff_t y) {
    struct line line = grid_line(grid, y);
    size_t size = grid->width + 2 * (size_t)depth;
    if (!surface_is_plain(surface)) {
        for (ptrdiff_t x = -1; x <= (ptrdiff_t)grid->width; x++)
            line_set(line, x, cell_seen_at(grid, surface, x, y));
    } else if (surface->top_bottom.joined) {
        struct line seen = grid_line(grid, wrap(y, (int64_t)grid->height));
        line_copy(line_from(line, -depth), line_from(seen, -depth), size);
    } else {
        line_clear(line_from(line, -depth), size);
    }
}

/* Above a band lies the end of the band before it, and below it the start of the next. */
static void join_bands(const struct grid *grid, ptrdiff_t depth, ptrdiff_t distance) {
    ptrdiff_t rows = (ptrdiff_t)grid->rows;
    uint8_t *above = grid_row(grid, -1 - distance), *below = grid_row(grid, rows + distance);
    const uint8_t *last = grid_row(grid, rows - 1 - distance), *first = grid_row(grid, distance);
    ptrdiff_t end = (ptrdiff_t)grid->width + depth;
    for (ptrdiff_t x = -depth; x < end; x++)
        above[x] = (uint8_t)(last[x] << 1);
    for (ptrdiff_t x = -depth; x < end; x++)
        below[x] = first[x] >> 1;
}

void margin_fill(const struct grid *grid, const struct surface *surface, size_t depth) {
    ptrdiff_t deep = (ptrdiff_t)depth, height = (ptrdiff_t)grid->height;
    ptrdiff_t stacked = (ptrdiff_t)(grid->rows * GRID_BANDS);
    fill_sides(grid, surface, deep);
    /* The lines past the height that lie within the bands. */
    for (ptrdiff_t y = height; y < MIN(stacked, height + deep); y++)
        fill_line(grid, surface, deep, y);
    bool has_dead_edges = surface_is_plain(surface) && !surface->top_bottom.joined;
    for (ptrdiff_t distance = 0; distance < deep; distance++) {
        join_bands(grid, deep, distance); /* leaves the lines beyond the grid dead */
        if (has_dead_edges)
            continue;
        fill_line(grid, surface, deep, -1 - distance);
        if (stacked + distance < height + deep)
            fill_line(grid, surface, deep, stacked + distance);
    }
}

void margin_clear(const struct grid *grid) {
    uint8_t *block = grid->block, *end = grid_row(grid, (ptrdiff_t)grid->rows);
    memset(block, 0, (size_t)(grid->origin - block));
    memset(end, 0, (size_t)(block + grid->block_size - end));
    for (size_t r = 0; r < grid->rows; r++)
        memset(grid_row(grid, (ptrdiff_t)r) + grid->width, 0, grid->stride - grid->width);
    for (size_t y = grid->height; y < grid->rows * GRID_BANDS; y++)
        line_clear(grid_line(grid, (ptrdiff_t)y), grid->width);
}
