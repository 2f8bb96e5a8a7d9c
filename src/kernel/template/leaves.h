/* Blocks from HashLife's leaves, and their middles back again. */
#ifndef MOORE_KERNEL_TEMPLATE_LEAVES_H
#define MOORE_KERNEL_TEMPLATE_LEAVES_H

#include "kernel/template/block.h"

/* The leaves and their middle meet at multiples of 8 rows, so they are moved in bands of a vector
 * or of 8 rows, whichever is less. */
enum { BAND = LANES < 8 ? LANES : 8, HALF_SIDE = BLOCK_SIDE / 2 };
typedef uint32_t band __attribute__((vector_size(4 * BAND)));
typedef uint16_t half_band __attribute__((vector_size(2 * BAND)));

union banded_block {
    struct block block;
    band bands[BLOCK_SIDE / BAND];
};

INLINE band load_half_band(const uint16_t *rows) {
    half_band value;
    memcpy(&value, rows, sizeof value);
    return __builtin_convertvector(value, band);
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

static void step_leaves(struct timestep step, const uint16_t *const leaves[4], uint16_t *middle) {
    if (step.rule->planes == 1 && !step.rule->alternates) {
        struct block block = block_of_leaves(leaves, 0);
        keep_leaf(FOR_KIND_OF(step.rule->circuits, advance_block, block, step.generations), middle);
        return;
    }
    struct block planes[MAX_PLANES];
    for (size_t plane = 0; plane < step.rule->planes; plane++)
        planes[plane] = block_of_leaves(leaves, plane);
    advance_planes(step, planes);
    for (size_t plane = 0; plane < step.rule->planes; plane++)
        keep_leaf(planes[plane], middle + plane * HALF_SIDE);
}

#endif
