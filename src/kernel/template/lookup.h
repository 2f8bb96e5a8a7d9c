/* Stepping a block of 32x32 cells under a rule that is any function of nine states. The planes are
 * turned into a byte for each cell, which is what kernel/lookup.h takes. */
#ifndef MOORE_KERNEL_TEMPLATE_LOOKUP_H
#define MOORE_KERNEL_TEMPLATE_LOOKUP_H

#include "kernel/lookup.h"
#include "kernel/template/block.h"
#include "kernel/template/bytes.h"

enum { BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE };

/* One bit for each cell, in reading order. */
union cell_bits {
    struct block block;
    uint32_t rows[BLOCK_SIDE];
    uint8_t bytes[BLOCK_CELLS / 8];
};

/* A state is the number in the later planes, plus 1 if any plane has the cell. */
INLINE void planes_to_states(const union cell_bits *planes, unsigned count, uint8_t *states) {
    for (size_t cell = 0; cell < BLOCK_CELLS; cell += VECTOR_SIZE) {
        vector number = {0};
        uint64_t mask = 0, any = 0;
        for (unsigned plane = count - 1; plane > 0; plane--) {
            memcpy(&mask, planes[plane].bytes + cell / 8, VECTOR_SIZE / 8);
            any |= mask;
            number += number + bytes_of_mask(mask);
        }
        memcpy(&mask, planes->bytes + cell / 8, VECTOR_SIZE / 8);
        store(states + cell, number + bytes_of_mask(any | mask));
    }
}

/* It leaves out `halo` rows at the top and at the bottom, an even number. */
INLINE void states_to_planes(const uint8_t *states, size_t halo, unsigned count,
                             union cell_bits *planes) {
    for (size_t cell = halo * BLOCK_SIDE; cell < BLOCK_CELLS - halo * BLOCK_SIDE;
         cell += VECTOR_SIZE) {
        vector state = load(states + cell), is_one = equal_bytes(state, every_byte(1));
        vector number = state - (~equal_bytes(state, every_byte(0)) & every_byte(1));
        uint64_t mask = mask_of_bytes(is_one, 7);
        memcpy(planes->bytes + cell / 8, &mask, VECTOR_SIZE / 8);
        for (unsigned plane = 1; plane < count; plane++, number >>= 1) {
            mask = mask_of_bytes(number, 0);
            memcpy(planes[plane].bytes + cell / 8, &mask, VECTOR_SIZE / 8);
        }
    }
}

static void advance_by_lookup(const struct sliced_rule *rule, union cell_bits *planes,
                              unsigned generations) {
    vector any = {0};
    for (unsigned plane = 0; plane < rule->planes; plane++)
        for (size_t i = 0; i < BLOCK_VECTORS; i++)
            any |= planes[plane].block.vectors[i];
    if (is_zero(any))
        return;
    _Alignas(vector) uint8_t states[BLOCK_CELLS];
    planes_to_states(planes, rule->planes, states);
    lookup_advance(rule->lookup, states, generations);
    states_to_planes(states, lookup_halo(generations), rule->planes, planes);
}

/* For blocks that lie side by side in the lanes of `rows`, plane after plane. */
static void advance_lanes_by_lookup(struct timestep step, vector *rows, size_t lanes) {
    row_vector *all = (row_vector *)rows;
    for (size_t lane = 0; lane < lanes; lane++) {
        union cell_bits planes[MAX_PLANES];
        for (size_t plane = 0; plane < step.rule->planes; plane++)
            for (size_t y = 0; y < BLOCK_SIDE; y++)
                planes[plane].rows[y] = all[plane * BLOCK_SIDE + y][lane];
        advance_by_lookup(step.rule, planes, step.generations);
        for (size_t plane = 0; plane < step.rule->planes; plane++)
            for (size_t y = 0; y < BLOCK_SIDE; y++)
                all[plane * BLOCK_SIDE + y][lane] = planes[plane].rows[y];
    }
}

enum { PIECE_HALO = 2, PIECE_SIDE = BLOCK_SIDE - 2 * PIECE_HALO };

/* A grid has only one cell round it that may be read, and the result needs no more. A piece takes
 * the rows of all bands in turn, so a grid of few rows still fills it. */
struct piece {
    const struct patch *from, *to;
    size_t band_rows, x, y, width, rows;
};

/* A row of the stacked bands, at the piece's left edge. */
struct piece_row {
    ptrdiff_t offset;
    unsigned band;
};

/* Those from the one above the piece to the one below it. */
INLINE void find_piece_rows(const struct piece *piece, struct piece_row *found) {
    ptrdiff_t rows = (ptrdiff_t)piece->band_rows, above = (ptrdiff_t)piece->y - 1;
    ptrdiff_t bit = above < 0 ? 0 : above / rows, row = above - bit * rows;
    for (size_t y = 0; y < piece->rows + 2; y++, row++) {
        if (row == rows && bit < 7) {
            row = 0;
            bit++;
        }
        found[y] = (struct piece_row){row * (ptrdiff_t)piece->from->stride + (ptrdiff_t)piece->x,
                                      (unsigned)bit};
    }
}

INLINE void step_piece(const struct sliced_rule *rule, const struct piece *piece) {
    union cell_bits planes[MAX_PLANES];
    struct piece_row rows[PIECE_SIDE + 2];
    find_piece_rows(piece, rows);
    memset(planes, 0, rule->planes * sizeof *planes);
    for (size_t plane = 0; plane < rule->planes; plane++)
        for (size_t y = 0; y < piece->rows + 2; y++) {
            const uint8_t *bytes = piece->from[plane].origin + rows[y].offset - 1;
            uint32_t cells = 0;
            for (size_t x = 0; x < BLOCK_SIDE; x += VECTOR_SIZE)
                cells |= (uint32_t)mask_of_bytes(load(bytes + x), rows[y].band) << x;
            planes[plane].rows[y + 1] = (cells & ((4u << piece->width) - 1)) << 1;
        }
    advance_by_lookup(rule, planes, 1);
    for (size_t plane = 0; plane < rule->planes; plane++)
        for (size_t y = 0; y < piece->rows; y++) {
            uint8_t *bytes = piece->to[plane].origin + rows[y + 1].offset;
            uint32_t cells = planes[plane].rows[y + PIECE_HALO] >> PIECE_HALO;
            cells &= (1u << piece->width) - 1;
            for (size_t x = 0; x < piece->width && cells; x += VECTOR_SIZE)
                store(bytes + x, load(bytes + x) | bytes_of_mask(cells >> x) << rows[y + 1].band);
        }
}

static void step_planes(const struct sliced_rule *rule, const struct patch from[],
                        const struct patch to[], size_t width, size_t rows) {
    for (size_t plane = 0; plane < rule->planes; plane++)
        memset(to[plane].origin, 0, rows * to->stride);
    for (size_t y = 0; y < 8 * rows; y += PIECE_SIDE)
        for (size_t x = 0; x < width; x += PIECE_SIDE)
            step_piece(rule,
                       &(struct piece){from, to, rows, x, y,
                                       width - x < PIECE_SIDE ? width - x : PIECE_SIDE,
                                       8 * rows - y < PIECE_SIDE ? 8 * rows - y : PIECE_SIDE});
}

#endif
