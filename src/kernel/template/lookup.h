/* Stepping a block of 32x32 cells under a rule that is any function of nine states.
 *
 * The planes are turned into a byte for each cell, and cells are looked up one by one. Few need it:
 * at first those near a state that is not quiet, and from then on those near a change. */
#ifndef MOORE_KERNEL_TEMPLATE_LOOKUP_H
#define MOORE_KERNEL_TEMPLATE_LOOKUP_H

#include "kernel/lookup.h"
#include "kernel/template/block.h"
#include "kernel/template/bytes.h"

enum { BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE, BLOCK_WORDS = BLOCK_CELLS / 64 };

/* One bit for each cell, in reading order. */
union cell_bits {
    struct block block;
    uint32_t rows[BLOCK_SIDE];
    uint64_t words[BLOCK_WORDS];
    uint8_t bytes[BLOCK_CELLS / 8];
};

INLINE bool find_restless(const struct sliced_rule *rule, const union cell_bits *planes,
                          union cell_bits *restless) {
    vector any = {0};
    for (size_t i = 0; i < BLOCK_VECTORS; i++) {
        vector cells = ~(vector){0};
        for (unsigned state = 0; state < rule->lookup->quiet_count; state++) {
            vector differs = {0};
            for (unsigned plane = 0; plane < rule->planes; plane++)
                differs |= planes[plane].block.vectors[i] ^
                           -(uint64_t)(rule->lookup->quiet[state] >> plane & 1);
            cells &= differs;
        }
        any |= restless->block.vectors[i] = cells;
    }
    return !is_zero(any);
}

/* A state is the number in the later planes, plus 1 if any plane has the cell. */
INLINE void planes_to_states(const union cell_bits *planes, unsigned count, uint8_t *states) {
    for (size_t cell = 0; cell < BLOCK_CELLS; cell += VECTOR_SIZE) {
        vector number = {0};
        uint64_t mask = 0, any = 0;
        for (unsigned plane = count; plane-- > 0;) {
            memcpy(&mask, planes[plane].bytes + cell / 8, VECTOR_SIZE / 8);
            any |= mask;
            number += plane ? number + bytes_of_mask(mask) : bytes_of_mask(any);
        }
        store(states + cell, number);
    }
}

INLINE void states_to_planes(const uint8_t *states, unsigned count, union cell_bits *planes) {
    for (size_t cell = 0; cell < BLOCK_CELLS; cell += VECTOR_SIZE) {
        vector state = load(states + cell), is_one = equal_bytes(state, every_byte(1));
        vector number = state - (~equal_bytes(state, every_byte(0)) & every_byte(1));
        for (unsigned plane = 0; plane < count; plane++) {
            uint64_t mask = plane ? mask_of_bytes(number, plane - 1) : mask_of_bytes(is_one, 7);
            memcpy(planes[plane].bytes + cell / 8, &mask, VECTOR_SIZE / 8);
        }
    }
}

/* Finds the cells that see any of `cells`, and that lie `margin` or more from the edges. Returns a
 * bit for each of their words that is not 0. */
INLINE unsigned find_neighbours(const struct lookup *lookup, const union cell_bits *cells,
                                unsigned margin, union cell_bits *near) {
    uint32_t columns = UINT32_MAX << 2 * margin >> margin;
    uint32_t corners = (lookup->seen[0] | lookup->seen[2]) & 0xFF00FF ? UINT32_MAX : 0;
    uint32_t rows[BLOCK_SIDE + 2] = {0};
    memcpy(rows + 1, cells->rows, sizeof cells->rows);
    for (unsigned y = 0; y < BLOCK_SIDE; y++) {
        uint32_t ends = rows[y] | rows[y + 2], beside = rows[y + 1] | (ends & corners);
        uint32_t kept = y - margin < BLOCK_SIDE - 2 * margin ? columns : 0;
        near->rows[y] = (ends | beside | beside << 1 | beside >> 1) & kept;
    }
    unsigned words = 0;
    for (unsigned i = 0; i < BLOCK_WORDS; i++)
        words |= (unsigned)(near->words[i] != 0) << i;
    return words;
}

static __attribute__((noinline)) void fill_entry(const struct lookup *lookup,
                                                 struct lookup_entry *entry, uint64_t upper_rows,
                                                 uint32_t lower_row) {
    uint8_t block[9];
    for (unsigned x = 0; x < 3; x++) {
        block[x] = (uint8_t)(upper_rows >> 8 * x);
        block[3 + x] = (uint8_t)(upper_rows >> (32 + 8 * x));
        block[6 + x] = (uint8_t)(lower_row >> 8 * x);
    }
    *entry = (struct lookup_entry){upper_rows, lower_row, lookup->next(lookup->context, block)};
}

INLINE uint8_t look_up(struct lookup *lookup, const uint32_t seen[3], const uint8_t *cell) {
    uint32_t rows[3];
#pragma GCC unroll 3
    for (ptrdiff_t y = 0; y < 3; y++) {
        memcpy(&rows[y], cell + (y - 1) * BLOCK_SIDE - 1, sizeof *rows);
        rows[y] &= seen[y];
    }
    uint64_t upper_rows = rows[0] | (uint64_t)rows[1] << 32;
    uint64_t hash = upper_rows * 0x9E3779B97F4A7C15 + rows[2] * 0xC2B2AE3D27D4EB4F;
    struct lookup_entry *entry = &lookup->entries[hash >> (64 - LOOKUP_BITS)];
    if (__builtin_expect(entry->upper_rows != upper_rows || entry->lower_row != rows[2], 0))
        fill_entry(lookup, entry, upper_rows, rows[2]);
    return (uint8_t)entry->next;
}

/* The block goes stale from its edges by a cell each generation, as with the other rules. */
static void advance_by_lookup(const struct sliced_rule *rule, union cell_bits *planes,
                              unsigned generations) {
    struct lookup *lookup = rule->lookup;
    union cell_bits changes, active;
    if (!find_restless(rule, planes, &changes))
        return;
    const uint32_t seen[] = {lookup->seen[0], lookup->seen[1], lookup->seen[2]};
    _Alignas(vector) uint8_t states[BLOCK_CELLS + 1], next[BLOCK_CELLS];
    states[BLOCK_CELLS] = 0; /* a row of three is loaded as four bytes */
    planes_to_states(planes, rule->planes, next);
    for (unsigned margin = 1; margin <= generations; margin++) {
        unsigned words = find_neighbours(lookup, &changes, margin, &active);
        if (!words)
            break;
        memcpy(states, next, sizeof next);
        for (; words; words &= words - 1) {
            size_t word = (size_t)__builtin_ctz(words);
            for (uint64_t left = active.words[word]; left; left &= left - 1) {
                size_t cell = 64 * word + (size_t)__builtin_ctzll(left);
                next[cell] = look_up(lookup, seen, states + cell);
            }
        }
        for (size_t cell = 0; cell < BLOCK_CELLS; cell += VECTOR_SIZE) {
            uint64_t mask = ~mask_of_bytes(equal_bytes(load(states + cell), load(next + cell)), 7);
            memcpy(changes.bytes + cell / 8, &mask, VECTOR_SIZE / 8);
        }
    }
    states_to_planes(next, rule->planes, planes);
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

/* One band of a piece of a grid, of at most 30 by 30 cells, from byte `start` of each plane. */
INLINE void step_piece(const struct sliced_rule *rule, const struct patch from[],
                       const struct patch to[], size_t start, unsigned bit, size_t width,
                       size_t rows) {
    union cell_bits planes[MAX_PLANES];
    size_t stride = from->stride;
    uint32_t columns = UINT32_MAX >> (BLOCK_SIDE - 2 - width);
    for (size_t plane = 0; plane < rule->planes; plane++) {
        const uint8_t *bytes = from[plane].origin + start - stride - 1;
        planes[plane] = (union cell_bits){0};
        for (size_t y = 0; y < rows + 2; y++, bytes += stride)
            for (size_t x = 0; x < BLOCK_SIDE; x += VECTOR_SIZE)
                planes[plane].rows[y] |=
                    (uint32_t)mask_of_bytes(load(bytes + x), bit) << x & columns;
    }
    advance_by_lookup(rule, planes, 1);
    for (size_t plane = 0; plane < rule->planes; plane++) {
        uint8_t *bytes = to[plane].origin + start;
        for (size_t y = 1; y <= rows; y++, bytes += stride) {
            uint32_t cells = planes[plane].rows[y] >> 1 & columns >> 2;
            for (size_t x = 0; x < width; x += VECTOR_SIZE)
                store(bytes + x, load(bytes + x) | bytes_of_mask(cells >> x) << bit);
        }
    }
}

static void step_planes(const struct sliced_rule *rule, const struct patch from[],
                        const struct patch to[], size_t width, size_t rows) {
    const size_t side = BLOCK_SIDE - 2;
    for (size_t plane = 0; plane < rule->planes; plane++)
        memset(to[plane].origin, 0, rows * to->stride);
    for (size_t y = 0; y < rows; y += side)
        for (size_t x = 0; x < width; x += side)
            for (unsigned bit = 0; bit < 8; bit++)
                step_piece(rule, from, to, y * from->stride + x, bit,
                           width - x < side ? width - x : side, rows - y < side ? rows - y : side);
}

#endif
