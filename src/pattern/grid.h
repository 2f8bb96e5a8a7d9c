/* A rectangle of cells, one bit each.
 *
 * The usual packing puts neighbouring cells in neighbouring bits, and then a quarter of the work of
 * counting them is shifting. Here the rectangle is instead cut into eight bands, which are stacked:
 * bit b of byte x in row r is the cell x, b * rows + r. A cell's neighbours are then the same bit
 * of the eight bytes around it, and a load at the right address fetches them. A line of text maps
 * to one bit of a row, byte for byte, so reading and writing need no shuffles either.
 *
 * A margin of `margin` bytes lies all round the rows. It is zero, and so are the bits of the last
 * bands that lie beyond `height`, except while the dense engine is at work on the grid. */
#ifndef MOORE_PATTERN_GRID_H
#define MOORE_PATTERN_GRID_H

#include "kernel/kernel.h"

enum {
    GRID_BANDS = 8,
    GRID_DEEP_MARGIN = 16 /* grids of any size but the smallest have this; the others have 1 */
};

struct grid {
    size_t width, height;
    size_t rows, stride, margin;
    uint8_t *origin; /* row 0, byte 0 */
    void *block;
    size_t block_size;
};

/* The memory that grid_init would take, which may be more than a size_t holds. */
double grid_bytes(uint64_t width, uint64_t height);

/* Makes a grid of dead cells. A size beyond the machine's memory is refused without trying. */
moore_status grid_init(struct grid *grid, uint64_t width, uint64_t height, moore_error *error);

/* Makes a dead grid with the same layout as `model`. */
moore_status grid_init_like(struct grid *grid, const struct grid *model, moore_error *error);

/* Leaves the grid all zero, which is safe to release again. */
void grid_release(struct grid *grid);

static inline uint8_t *grid_row(const struct grid *grid, ptrdiff_t row) {
    return grid->origin + row * (ptrdiff_t)grid->stride;
}

/* The line of cells at `y`, which may lie above or below the grid as far as the margin reaches. */
static inline struct line grid_line(const struct grid *grid, ptrdiff_t y) {
    size_t band = y < 0 ? 0 : (size_t)y / grid->rows;
    band = band < GRID_BANDS ? band : GRID_BANDS - 1;
    return (struct line){grid_row(grid, y - (ptrdiff_t)(band * grid->rows)), (unsigned)band};
}

/* The part of a line from `x` on. */
static inline struct line line_from(struct line line, ptrdiff_t x) {
    return (struct line){line.bytes + x, line.bit};
}

static inline bool line_get(struct line line, ptrdiff_t x) {
    return line.bytes[x] >> line.bit & 1;
}

static inline void line_set(struct line line, ptrdiff_t x, bool alive) {
    line.bytes[x] = (uint8_t)((line.bytes[x] & ~(1u << line.bit)) | (unsigned)alive << line.bit);
}

void line_clear(struct line line, size_t size);
void line_copy(struct line to, struct line from, size_t size);

uint64_t grid_population(const struct grid *grid);

#endif
