/* Stepping tiles, one in each 32-bit lane.
 *
 * A vector holds the same row of as many blocks as it has lanes. So no lane ever needs another, and
 * each generation leaves out the rows that have gone stale. What shifts from one lane into the next
 * lands in the stale columns. */
#ifndef MOORE_KERNEL_TEMPLATE_TILES_H
#define MOORE_KERNEL_TEMPLATE_TILES_H

#include "kernel/template/lookup.h"

/* Rows travel four at a time, in 16 bytes, within which every instruction set shuffles cheaply. */
enum { QUAD = 4, QUADS = LANES / QUAD };

/* Quad q of vector i belongs to lane QUAD * q + i. Transposed, vector i is row i of every lane. */
struct quads {
    vector of[QUAD];
};

#define QUAD_START(i) ((i) / QUAD * QUAD)
#define LOW_WORDS(i) (QUAD_START(i) + (i) % QUAD / 2 + (i) % 2 * LANES)
#define HIGH_WORDS(i) (LOW_WORDS(i) + 2)
#define LOW_PAIRS(i) (QUAD_START(i) + (i) % 2 + (i) % QUAD / 2 * LANES)
#define HIGH_PAIRS(i) (LOW_PAIRS(i) + 2)

INLINE struct quads transpose(struct quads in) {
    vector a = SHUFFLE(in.of[0], in.of[1], LOW_WORDS), b = SHUFFLE(in.of[2], in.of[3], LOW_WORDS);
    vector c = SHUFFLE(in.of[0], in.of[1], HIGH_WORDS), d = SHUFFLE(in.of[2], in.of[3], HIGH_WORDS);
    return (struct quads){{SHUFFLE(a, b, LOW_PAIRS), SHUFFLE(a, b, HIGH_PAIRS),
                           SHUFFLE(c, d, LOW_PAIRS), SHUFFLE(c, d, HIGH_PAIRS)}};
}

/* Four rows from `row` on, of the buffers of every fourth lane. */
INLINE row_vector load_rows(uint32_t *const *buffers, size_t row) {
    const void *quads[QUADS];
#pragma GCC unroll 4
    for (size_t q = 0; q < QUADS; q++)
        quads[q] = buffers[QUAD * q] + row;
    return (row_vector)LOAD_QUADS(quads);
}

INLINE void store_rows(uint32_t *const *buffers, size_t row, vector rows) {
    void *quads[QUADS];
#pragma GCC unroll 4
    for (size_t q = 0; q < QUADS; q++)
        quads[q] = buffers[QUAD * q] + row;
    STORE_QUADS(quads, rows);
}

INLINE void load_blocks(const struct tile_batch *batch, bool backwards, size_t plane,
                        vector *rows) {
    unsigned skipped = backwards ? TILE_SIDE - TILE_OVERLAP : 0;
#pragma GCC unroll 8
    for (size_t y = 0; y < BLOCK_SIDE; y += QUAD) {
        size_t west = (y + skipped) / TILE_SIDE * 2;
        size_t row = plane * TILE_SIDE + (y + skipped) % TILE_SIDE;
        struct quads quads;
#pragma GCC unroll 4
        for (size_t i = 0; i < QUAD; i++)
            quads.of[i] =
                (vector)(load_rows(batch->from[west] + i, row) >> skipped |
                         load_rows(batch->from[west + 1] + i, row) << (TILE_SIDE - skipped));
        quads = transpose(quads);
#pragma GCC unroll 4
        for (size_t i = 0; i < QUAD; i++)
            rows[y + i] = quads.of[i];
    }
}

/* For each lane, the columns in which the rows from `top` to `end` differ from what they replace.
 */
INLINE row_vector store_middles(struct tile_batch *batch, size_t plane, const vector *rows,
                                size_t top, size_t end) {
    struct quads changes = {0};
#pragma GCC unroll 4
    for (size_t y = top; y < end; y += QUAD) {
        struct quads quads;
#pragma GCC unroll 4
        for (size_t i = 0; i < QUAD; i++)
            quads.of[i] = (vector)((row_vector)rows[TILE_HALO + y + i] >> TILE_HALO &
                                   ((1u << TILE_SIDE) - 1));
        quads = transpose(quads);
#pragma GCC unroll 4
        for (size_t i = 0; i < QUAD; i++) {
            changes.of[i] |= quads.of[i] ^ (vector)load_rows(batch->to + i, plane * TILE_SIDE + y);
            store_rows(batch->to + i, plane * TILE_SIDE + y, quads.of[i]);
        }
    }
    changes = transpose(changes);
    return (row_vector)(changes.of[0] | changes.of[1] | changes.of[2] | changes.of[3]);
}

INLINE row_vector flag_where(row_vector columns, unsigned flag) {
    return ~(row_vector)(columns == 0) & flag;
}

INLINE row_vector store_tiles(struct tile_batch *batch, bool backwards, size_t plane,
                              const vector *rows) {
    size_t split = backwards ? TILE_OVERLAP : TILE_SIDE - TILE_OVERLAP;
    row_vector upper = store_middles(batch, plane, rows, 0, split);
    row_vector lower = store_middles(batch, plane, rows, split, TILE_SIDE);
    row_vector anywhere = upper | lower, at_end = backwards ? upper : lower;
    uint32_t side = ((1u << TILE_OVERLAP) - 1) << (backwards ? 0 : TILE_SIDE - TILE_OVERLAP);
    return flag_where(anywhere, CHANGED) | flag_where(anywhere & side, CHANGED_SIDE) |
           flag_where(at_end, CHANGED_END) | flag_where(at_end & side, CHANGED_CORNER);
}

INLINE struct triple triple_of_row(vector row) {
    return triple_of(row + row, row, row >> 1);
}

/* Steps two rows in place, and moves the sums of the row above and of the upper one two rows down.
 * A `rule` of NULL has two states. */
INLINE void step_pair(enum circuit_kind kind, const struct circuit *circuit,
                      const struct sliced_rule *rule, vector *row, struct triple sums[2]) {
    struct triple lower = triple_of_row(row[1]), below = triple_of_row(row[2]);
    struct pair next = next_pair(kind, circuit, sums[0], sums[1], lower, below);
    if (rule) {
        advance_states(rule, row, BLOCK_SIDE, next.upper);
        advance_states(rule, row + 1, BLOCK_SIDE, next.lower);
    } else {
        row[0] = next.upper;
        row[1] = next.lower;
    }
    sums[0] = lower;
    sums[1] = below;
}

/* Steps the middle rows, and `halo` more on either side. */
INLINE void step_rows(enum circuit_kind kind, const struct circuit *circuit,
                      const struct sliced_rule *rule, vector *rows, size_t halo) {
    vector *row = rows + TILE_HALO - halo, *end = rows + TILE_HALO + TILE_SIDE + halo;
    struct triple sums[] = {triple_of_row(row[-1]), triple_of_row(row[0])};
    if (kind == CIRCUIT_LIFE && !rule) {
#pragma GCC unroll 12
        for (size_t y = 0; y < TILE_SIDE; y += 2, row += 2)
            step_pair(kind, circuit, rule, row, sums);
    }
    for (; row < end; row += 2)
        step_pair(kind, circuit, rule, row, sums);
}

static void step_blocks(struct timestep step, vector *rows) {
    const struct sliced_rule *rule = step.rule;
    for (unsigned i = 0; i < step.generations; i++) {
        const struct circuit *circuit = &rule->circuits[(step.parity + i) % 2];
        size_t halo = step.generations - 1 - i;
        if (rule->planes == 1)
            FOR_KIND_OF(circuit, step_rows, NULL, rows, halo);
        else
            FOR_KIND_OF(circuit, step_rows, rule, rows, halo);
    }
}

INLINE void step_batch(struct timestep step, struct tile_batch *batch, bool backwards) {
    vector rows[MAX_PLANES * BLOCK_SIDE];
    size_t planes = step.rule->planes;
    for (size_t plane = 0; plane < planes; plane++)
        load_blocks(batch, backwards, plane, rows + plane * BLOCK_SIDE);
    if (step.rule->lookup)
        advance_lanes_by_lookup(step, rows, LANES);
    else
        step_blocks(step, rows);
    row_vector changes = {0};
    for (size_t plane = 0; plane < planes; plane++)
        changes |= store_tiles(batch, backwards, plane, rows + plane * BLOCK_SIDE);
    store(batch->changes, (vector)changes);
}

static void step_tiles(struct timestep step, struct tile_batch *batch, bool backwards) {
    if (backwards)
        step_batch(step, batch, true);
    else
        step_batch(step, batch, false);
}

#endif
