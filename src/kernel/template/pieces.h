/* Blocks from HashLife's leaves and from tiles, and their middles back again. */
#ifndef MOORE_KERNEL_TEMPLATE_PIECES_H
#define MOORE_KERNEL_TEMPLATE_PIECES_H

#include "kernel/template/block.h"

/* The pieces meet at multiples of 8 rows, so they are moved in bands of a vector or of 8 rows,
 * whichever is less. */
enum { BAND = LANES < 8 ? LANES : 8, HALF_SIDE = BLOCK_SIDE / 2 };
typedef uint32_t band __attribute__((vector_size(4 * BAND)));
typedef uint16_t half_band __attribute__((vector_size(2 * BAND)));

union banded_block {
    struct block block;
    band bands[BLOCK_SIDE / BAND];
    uint32_t rows[BLOCK_SIDE];
};

INLINE band load_band(const uint32_t *rows) {
    band value;
    memcpy(&value, rows, sizeof value);
    return value;
}

INLINE band load_half_band(const uint16_t *rows) {
    half_band value;
    memcpy(&value, rows, sizeof value);
    return __builtin_convertvector(value, band);
}

INLINE bool band_is_zero(band value) {
    vector padded = {0};
    memcpy(&padded, &value, sizeof value);
    return is_zero(padded);
}

INLINE struct block block_of_leaves(const uint16_t *const leaves[4], size_t plane) {
    union banded_block all;
#pragma GCC unroll 8
    for (size_t y = 0; y < BLOCK_SIDE; y += BAND) {
        const uint16_t *const *pair = leaves + y / HALF_SIDE * 2;
        size_t at = plane * HALF_SIDE + y % HALF_SIDE;
        all.bands[y / BAND] = load_half_band(pair[0] + at) | load_half_band(pair[1] + at)
                                                                 << HALF_SIDE;
    }
    return all.block;
}

INLINE void keep_leaf(struct block block, uint16_t *leaf) {
    union banded_block all = {block};
#pragma GCC unroll 4
    for (size_t y = 0; y < HALF_SIDE; y += BAND) {
        half_band rows = __builtin_convertvector(
            all.bands[(y + HALF_SIDE / 2) / BAND] >> HALF_SIDE / 2, half_band);
        memcpy(leaf + y, &rows, sizeof rows);
    }
}

static void step_leaves(struct stride stride, const uint16_t *const leaves[4], uint16_t *middle) {
    if (is_life(stride.law)) {
        keep_leaf(advance_life(block_of_leaves(leaves, 0), stride.generations), middle);
        return;
    }
    struct block planes[LAW_MAX_PLANES];
    for (size_t plane = 0; plane < stride.law->planes; plane++)
        planes[plane] = block_of_leaves(leaves, plane);
    advance_planes(stride, planes);
    for (size_t plane = 0; plane < stride.law->planes; plane++)
        keep_leaf(planes[plane], middle + plane * HALF_SIDE);
}

INLINE struct block block_of_tiles(const uint32_t *const tiles[4], bool backwards, size_t plane) {
    unsigned skipped = backwards ? TILE_SIDE - TILE_OVERLAP : 0;
    union banded_block all;
#pragma GCC unroll 8
    for (size_t y = 0; y < BLOCK_SIDE; y += BAND) {
        const uint32_t *const *pair = tiles + (y + skipped) / TILE_SIDE * 2;
        size_t at = plane * TILE_SIDE + (y + skipped) % TILE_SIDE;
        all.bands[y / BAND] = load_band(pair[0] + at) >> skipped | load_band(pair[1] + at)
                                                                       << (TILE_SIDE - skipped);
    }
    return all.block;
}

/* The band that starts TILE_RIM rows into band `index`. */
INLINE band band_past_rim(const union banded_block *all, size_t index) {
#if VECTOR_SIZE == 16
    return all->bands[index + 1];
#elif defined(__clang__)
    return __builtin_shufflevector(all->bands[index], all->bands[index + 1], 4, 5, 6, 7, 8, 9, 10,
                                   11);
#else
    return __builtin_shuffle(all->bands[index], all->bands[index + 1],
                             (band){4, 5, 6, 7, 8, 9, 10, 11});
#endif
}

INLINE unsigned keep_tile(struct block block, bool backwards, uint32_t *tile) {
    union banded_block all = {block};
    band anywhere = {0}, at_end = {0};
#pragma GCC unroll 6
    for (size_t y = 0; y < TILE_SIDE; y += BAND) {
        band rows = band_past_rim(&all, y / BAND) >> TILE_RIM & ((1u << TILE_SIDE) - 1);
        band change = rows ^ load_band(tile + y);
        memcpy(tile + y, &rows, sizeof rows);
        anywhere |= change;
        if (backwards ? y < TILE_OVERLAP : y >= TILE_SIDE - TILE_OVERLAP)
            at_end |= change;
    }
    uint32_t side = ((1u << TILE_OVERLAP) - 1) << (backwards ? 0 : TILE_SIDE - TILE_OVERLAP);
    return (unsigned)(CHANGED * !band_is_zero(anywhere) |
                      CHANGED_SIDE * !band_is_zero(anywhere & side) |
                      CHANGED_END * !band_is_zero(at_end) |
                      CHANGED_CORNER * !band_is_zero(at_end & side));
}

INLINE unsigned step_life_tiles(const uint32_t *const tiles[4], bool backwards,
                                unsigned generations, uint32_t *middle) {
    return keep_tile(advance_life(block_of_tiles(tiles, backwards, 0), generations), backwards,
                     middle);
}

static unsigned step_tiles(struct stride stride, const uint32_t *const tiles[4], bool backwards,
                           uint32_t *middle) {
    if (is_life(stride.law))
        return backwards ? step_life_tiles(tiles, true, stride.generations, middle)
                         : step_life_tiles(tiles, false, stride.generations, middle);
    struct block planes[LAW_MAX_PLANES];
    for (size_t plane = 0; plane < stride.law->planes; plane++)
        planes[plane] = block_of_tiles(tiles, backwards, plane);
    advance_planes(stride, planes);
    unsigned changes = 0;
    for (size_t plane = 0; plane < stride.law->planes; plane++)
        changes |= keep_tile(planes[plane], backwards, middle + plane * TILE_SIDE);
    return changes;
}

#endif
