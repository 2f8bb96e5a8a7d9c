/* The vector routines, as a table for each instruction set.
 *
 * The routines here work on the rows of a grid (pattern/grid.h), in which every byte holds eight
 * cells that are far apart, and a cell's neighbours are the same bit of the bytes around it. They
 * work in whole vectors, so they may read and write up to KERNEL_OVERRUN bytes past a row's end. */
#ifndef MOORE_KERNEL_KERNEL_H
#define MOORE_KERNEL_KERNEL_H

#include "kernel/circuit.h"
#include "moore/base.h"

enum { KERNEL_OVERRUN = 64, KERNEL_PREFETCH_PARTS = 8 };

/* A rectangle of bytes whose size is given elsewhere. */
struct patch {
    uint8_t *origin;
    size_t stride;
};

/* A line of cells: one bit in each of a run of bytes. */
struct line {
    uint8_t *bytes;
    unsigned bit;
};

/* A row of cells as bits, from bit `first` (0 to 15) of the first of some 16-bit words, which lie
 * `step` words apart. A step of 16 runs through the same row of adjacent leaves. A step of 1 is a
 * plain string of bits, such as the rows of adjacent tiles make when they are stored 3 bytes apart.
 */
struct bit_row {
    uint16_t *words;
    size_t step;
    unsigned first;
};

/* The bytes that stand for cells in a text. */
struct symbols {
    uint8_t dead, live;
};

/* HashLife and the tiled engine both step a block of 32x32 cells, which is put together from four
 * pieces: north-west, north-east, south-west and south-east. Its halo goes stale by a cell each
 * generation, and they keep the middle. */
struct timestep {
    const struct sliced_rule *rule;
    unsigned parity; /* of the generation that it starts from */
    unsigned generations;
};

/* A plane of a tile is TILE_SIDE rows, each in the low bits of a word. */
enum { TILE_SIDE = 24, TILE_HALO = 4, TILE_OVERLAP = 2 * TILE_HALO };

/* Where a tile has changed: anywhere, and in the parts that its neighbours will read next. */
enum { CHANGED = 1, CHANGED_SIDE = 2, CHANGED_END = 4, CHANGED_CORNER = 8 };

enum { MOST_TILE_LANES = 16 };

/* Tiles that are stepped together, one in each lane. */
struct tile_batch {
    uint32_t *from[4][MOST_TILE_LANES], *to[MOST_TILE_LANES];
    uint32_t changes[MOST_TILE_LANES];
};

struct kernel {
    const char *name;
    const struct window_kernel *window; /* for searches; see kernel/window.h */
    size_t tile_lanes;

    /* Writes the next generation of `from` into `to`. It reads one byte further on every side.
     * `to` may overlap `from` by lying one row above it and KERNEL_OVERRUN bytes to its left.
     * Unless `prefetched` has no origin, it meanwhile fetches `rows` / KERNEL_PREFETCH_PARTS rows
     * of that into the cache. */
    void (*step)(const struct circuit *circuit, struct patch from, struct patch to, size_t width,
                 size_t rows, struct patch prefetched);

    /* Finishes a step under a rule of more than two states, for `size` bytes of each plane. `next`
     * comes from `step`, and `planes` is the generation before, whose ages are updated in place. */
    void (*decay)(const struct sliced_rule *rule, uint8_t *const planes[], uint8_t *next,
                  size_t size);

    /* Like `step`, under a rule that has a lookup, for a whole grid of each plane. */
    void (*step_planes)(const struct sliced_rule *rule, const struct patch from[],
                        const struct patch to[], size_t width, size_t rows);

    /* From four leaves, each 16 rows of 16 bits for every plane, to the leaf in their middle, at
     * most 8 generations on. */
    void (*step_leaves)(struct timestep step, const uint16_t *const leaves[4], uint16_t *middle);

    /* From four tiles to one in each lane, at most TILE_HALO generations on. The block is the
     * north-west tile and the nearest TILE_OVERLAP cells of the others, or, `backwards`, the
     * south-east one and those. It sets `changes` to how each result differs from the tile that it
     * replaces, for a step in the other direction. */
    void (*step_tiles)(struct timestep step, struct tile_batch *batch, bool backwards);

    /* Counts the bits that are set in any of `count` planes of `size` bytes, a multiple of 8. */
    uint64_t (*count_cells)(const void *const planes[], unsigned count, size_t size);

    /* Sets the cells of `line` that `text` shows alive, and returns how many of its `size` bytes
     * came before one that is neither symbol. If the symbols are equal, they mean dead. This one
     * routine never overruns. */
    size_t (*parse)(const uint8_t *text, size_t size, struct symbols symbols, struct line line);

    void (*print)(struct line line, size_t size, struct symbols symbols, uint8_t *text);

    /* Prints the middle one of three lines as Minesweeper does: `symbols.live` for a mine,
     * `symbols.dead` for a cell with no mine beside it, and otherwise a digit. */
    void (*print_hints)(const struct line lines[3], size_t size, struct symbols symbols,
                        uint8_t *text);

    /* `pack` copies one bit of each of `size` bytes to a row, and returns whether all the bytes are
     * 0 or 1. `unpack` stores a 0 or a 1 for each cell. Neither touches any other cell or byte. */
    bool (*pack)(const uint8_t *bytes, unsigned bit, size_t size, const struct bit_row *row);
    void (*unpack)(const struct bit_row *row, size_t size, uint8_t *bytes);

    /* Like `pack` with bit 0, but faster: from 16 rows of bytes to `count` whole leaves that lie
     * side by side, each 16 rows of 16 bits. */
    bool (*pack_leaves)(const uint8_t *bytes, size_t stride, size_t count, uint16_t *leaves);
};

/* The kernels that this machine can run, slowest first; NULL past the last. */
const struct kernel *kernel_at(size_t index);

/* The fastest kernel, or the one that MOORE_KERNEL names. */
moore_status kernel_choose(const struct kernel **kernel, moore_error *error);

#endif
