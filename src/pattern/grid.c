#include "pattern/grid.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

/* No machine has the memory for a longer side, and up to it the sums below cannot overflow. */
static const size_t longest_side = SIZE_MAX / 4;

static struct grid lay_out(size_t width, size_t height) {
    struct grid grid = {.width = width, .height = height};
    grid.rows = MAX(divide_up(height, GRID_BANDS), (size_t)1);
    /* A deep margin would be much of a thin grid. */
    grid.margin = grid.rows >= 2 * GRID_DEEP_MARGIN ? GRID_DEEP_MARGIN : 1;
    grid.stride = round_up(width + 2 * grid.margin, MEMORY_ALIGNMENT);
    return grid;
}

double grid_bytes(uint64_t width, uint64_t height) {
    if (width > longest_side || height > longest_side)
        return ((double)width + (double)MEMORY_ALIGNMENT) *
               ((double)height / (double)GRID_BANDS + 3);
    struct grid grid = lay_out((size_t)width, (size_t)height);
    return (double)grid.stride * (double)(grid.rows + 2 * grid.margin);
}

static moore_status allocate(struct grid *grid, moore_error *error) {
    /* The first row's left margin comes before it, and the kernel may overrun the last. */
    size_t before = MEMORY_ALIGNMENT + grid->margin * grid->stride;
    grid->block_size = before + (grid->rows + grid->margin) * grid->stride + 2 * KERNEL_OVERRUN;
    grid->block = block_new(grid->block_size);
    if (!grid->block)
        return FAIL_MEMORY(error);
    grid->origin = (uint8_t *)grid->block + before;
    return MOORE_OK;
}

moore_status grid_init(struct grid *grid, uint64_t width, uint64_t height, moore_error *error) {
    *grid = (struct grid){0};
    double needed = grid_bytes(width, height), limit = (double)memory_default_limit();
    if (needed > limit)
        return FAIL(error, MOORE_OUT_OF_MEMORY,
                    "a field of %" PRIu64 " row%s and %" PRIu64 " column%s is too large: it needs "
                    "%s of memory, and this machine can spare %s",
                    height, plural(height), width, plural(width), memory_size_name(needed).text,
                    memory_size_name(limit).text);
    *grid = lay_out((size_t)width, (size_t)height);
    return allocate(grid, error);
}

moore_status grid_init_like(struct grid *grid, const struct grid *model, moore_error *error) {
    *grid = *model;
    return allocate(grid, error);
}

void grid_release(struct grid *grid) {
    block_free(grid->block, grid->block_size);
    *grid = (struct grid){0};
}

void line_clear(struct line line, size_t size) {
    for (size_t x = 0; x < size; x++)
        line.bytes[x] &= (uint8_t) ~(1u << line.bit);
}

void line_copy(struct line to, struct line from, size_t size) {
    uint8_t from_mask = (uint8_t)(1u << from.bit), to_mask = (uint8_t)(1u << to.bit);
    for (size_t x = 0; x < size; x++)
        to.bytes[x] =
            (uint8_t)((to.bytes[x] & ~to_mask) | (from.bytes[x] & from_mask ? to_mask : 0));
}

uint64_t grid_population(const struct grid *grid) {
    uint64_t population = 0;
    for (size_t at = 0; at < grid->rows * grid->stride; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, grid->origin + at, sizeof word);
        population += (uint64_t)__builtin_popcountll(word);
    }
    return population;
}
