/* Stepping a block of 32x32 cells in registers.
 *
 * A row is a 32-bit lane. The rows are first interleaved, row i going to vector i modulo their
 * number, so that the rows above and below are the same lane of the vectors before and after. Only
 * the first and the last vector then need their lanes rotated. What wraps round there, or shifts
 * from one lane to the next, lands in the halo that goes stale anyway. */
#ifndef MOORE_KERNEL_TEMPLATE_BLOCK_H
#define MOORE_KERNEL_TEMPLATE_BLOCK_H

#include "kernel/kernel.h"
#include "kernel/template/rules.h"

typedef uint32_t row_vector __attribute__((vector_size(VECTOR_SIZE)));

enum { BLOCK_SIDE = 32, LANES = VECTOR_SIZE / 4, BLOCK_VECTORS = BLOCK_SIDE / LANES };

/* SHUFFLE(a, b, source) makes a vector whose lane i is lane source(i) of `a` and `b` together. */
#define FOUR_LANES(source, i) source(i), source((i) + 1), source((i) + 2), source((i) + 3)
#if VECTOR_SIZE == 16
#define ALL_LANES(source) FOUR_LANES(source, 0)
#elif VECTOR_SIZE == 32
#define ALL_LANES(source) FOUR_LANES(source, 0), FOUR_LANES(source, 4)
#else
#define ALL_LANES(source)                                                                          \
    FOUR_LANES(source, 0), FOUR_LANES(source, 4), FOUR_LANES(source, 8), FOUR_LANES(source, 12)
#endif
#ifdef __clang__
#define SHUFFLE(a, b, source)                                                                      \
    ((vector)__builtin_shufflevector((row_vector)(a), (row_vector)(b), ALL_LANES(source)))
#else
#define SHUFFLE(a, b, source)                                                                      \
    ((vector)__builtin_shuffle((row_vector)(a), (row_vector)(b), (row_vector){ALL_LANES(source)}))
#endif

#define EVEN_LANE(i) (2 * (i))
#define ODD_LANE(i) (2 * (i) + 1)
#define LOW_ZIP(i) ((i) / 2 + (i) % 2 * LANES)
#define HIGH_ZIP(i) (LOW_ZIP(i) + LANES / 2)
#define LANE_BEFORE(i) (((i) + LANES - 1) % LANES)
#define LANE_AFTER(i) (((i) + 1) % LANES)

#define ROTATED(t, source)                                                                         \
    ((struct triple){SHUFFLE((t).west, (t).west, source), SHUFFLE((t).centre, (t).centre, source), \
                     SHUFFLE((t).east, (t).east, source), SHUFFLE((t).ones, (t).ones, source),     \
                     SHUFFLE((t).twos, (t).twos, source)})

/* A plane of a block: its rows in order, or interleaved. */
struct block {
    vector vectors[BLOCK_VECTORS];
};

INLINE struct block interleave(struct block block) {
#pragma GCC unroll 3
    for (size_t ways = 1; ways < BLOCK_VECTORS; ways *= 2) {
        const struct block old = block;
#pragma GCC unroll 4
        for (size_t i = 0; i < BLOCK_VECTORS / 2; i++) {
            vector a = old.vectors[2 * i], b = old.vectors[2 * i + 1];
            block.vectors[i] = SHUFFLE(a, b, EVEN_LANE);
            block.vectors[BLOCK_VECTORS / 2 + i] = SHUFFLE(a, b, ODD_LANE);
        }
    }
    return block;
}

INLINE struct block deinterleave(struct block block) {
#pragma GCC unroll 3
    for (size_t ways = 1; ways < BLOCK_VECTORS; ways *= 2) {
        const struct block old = block;
#pragma GCC unroll 4
        for (size_t i = 0; i < BLOCK_VECTORS / 2; i++) {
            vector a = old.vectors[i], b = old.vectors[BLOCK_VECTORS / 2 + i];
            block.vectors[2 * i] = SHUFFLE(a, b, LOW_ZIP);
            block.vectors[2 * i + 1] = SHUFFLE(a, b, HIGH_ZIP);
        }
    }
    return block;
}

INLINE struct block next_block(enum circuit_kind kind, const struct circuit *circuit,
                               struct block interleaved) {
    struct triple rows[BLOCK_VECTORS + 2];
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCK_VECTORS; i++)
        rows[i + 1] = triple_of(interleaved.vectors[i] << 1, interleaved.vectors[i],
                                interleaved.vectors[i] >> 1);
    rows[0] = ROTATED(rows[BLOCK_VECTORS], LANE_BEFORE);
    rows[BLOCK_VECTORS + 1] = ROTATED(rows[1], LANE_AFTER);
#pragma GCC unroll 4
    for (size_t i = 0; i < BLOCK_VECTORS; i += 2) {
        struct pair next = next_pair(kind, circuit, rows[i], rows[i + 1], rows[i + 2], rows[i + 3]);
        interleaved.vectors[i] = next.upper;
        interleaved.vectors[i + 1] = next.lower;
    }
    return interleaved;
}

/* For a rule of two states and one circuit. */
INLINE struct block advance_block(enum circuit_kind kind, const struct circuit *circuit,
                                  struct block block, unsigned generations) {
    block = interleave(block);
    for (unsigned i = 0; i < generations; i++)
        block = next_block(kind, circuit, block);
    return deinterleave(block);
}

/* For every rule. Unlike advance_block, it goes through memory in each generation. */
static void advance_planes(struct timestep step, struct block *planes) {
    const struct sliced_rule *rule = step.rule;
    for (unsigned plane = 0; plane < rule->planes; plane++)
        planes[plane] = interleave(planes[plane]);
    for (unsigned i = 0; i < step.generations; i++) {
        const struct circuit *circuit = &rule->circuits[(step.parity + i) % 2];
        struct block alive = FOR_KIND_OF(circuit, next_block, planes[0]);
        for (size_t j = 0; j < BLOCK_VECTORS; j++)
            advance_states(rule, (vector *)planes + j, BLOCK_VECTORS, alive.vectors[j]);
    }
    for (unsigned plane = 0; plane < rule->planes; plane++)
        planes[plane] = deinterleave(planes[plane]);
}

#endif
