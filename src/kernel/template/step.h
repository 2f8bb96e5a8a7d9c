/* One generation of a patch of a grid. */
#ifndef MOORE_KERNEL_TEMPLATE_STEP_H
#define MOORE_KERNEL_TEMPLATE_STEP_H

#include "kernel/kernel.h"
#include "kernel/template/rules.h"

/* Walking down a column keeps the row sums in registers. Short columns keep the cache lines that
 * two of them share in the first-level cache. */
enum { COLUMN_ROWS = 32, CACHE_LINE = 64 };

/* A walk down a column, which is about to step the row `upper`. */
struct walk {
    struct patch from, to;
    struct triple above, upper;
};

/* Processors do not foresee a walk down short columns, so each row asks for the cache line that a
 * later column will need. Vectors of less than half a line would ask too often. */
INLINE struct triple read_row(const uint8_t *row) {
    if (2 * VECTOR_SIZE >= CACHE_LINE)
        __builtin_prefetch(row + 2 * (size_t)CACHE_LINE);
    return triple_at(row);
}

INLINE void walk_pair(enum circuit_kind kind, const struct circuit *circuit, struct walk *walk) {
    struct triple lower = read_row(walk->from.origin + walk->from.stride);
    struct triple below = read_row(walk->from.origin + 2 * walk->from.stride);
    struct pair next = next_pair(kind, circuit, walk->above, walk->upper, lower, below);
    store(walk->to.origin, next.upper);
    store(walk->to.origin + walk->to.stride, next.lower);
    walk->above = lower;
    walk->upper = below;
    walk->from.origin += 2 * walk->from.stride;
    walk->to.origin += 2 * walk->to.stride;
}

INLINE void step_column(enum circuit_kind kind, const struct circuit *circuit, struct patch from,
                        struct patch to, size_t rows) {
    struct walk walk = {from, to, triple_at(from.origin - from.stride), triple_at(from.origin)};
    /* With two pairs in the loop, the row sums need not move between registers. */
    for (size_t fours = rows / 4; fours > 0; fours--) {
        walk_pair(kind, circuit, &walk);
        walk_pair(kind, circuit, &walk);
    }
    if (rows & 2)
        walk_pair(kind, circuit, &walk);
    if (rows & 1) {
        struct triple lower = triple_at(walk.from.origin + from.stride);
        store(walk.to.origin, next_pair(kind, circuit, walk.above, walk.upper, lower, lower).upper);
    }
}

INLINE void prefetch_column(struct patch patch, size_t x, size_t first_row, size_t end_row) {
    for (size_t row = first_row; row < end_row; row++)
        __builtin_prefetch(patch.origin + row * patch.stride + x, 0, 2);
}

INLINE void step_columns(enum circuit_kind kind, const struct circuit *circuit, struct patch from,
                         struct patch to, size_t width, size_t rows, struct patch prefetched) {
    for (size_t done = 0, part = 0; done < rows; done += part) {
        part = rows - done < COLUMN_ROWS * 3 / 2 ? rows - done : COLUMN_ROWS;
        for (size_t x = 0; x < width; x += VECTOR_SIZE) {
            if (prefetched.origin && x % CACHE_LINE == 0)
                prefetch_column(prefetched, x, done / KERNEL_PREFETCH_PARTS,
                                (done + part) / KERNEL_PREFETCH_PARTS);
            step_column(kind, circuit,
                        (struct patch){from.origin + done * from.stride + x, from.stride},
                        (struct patch){to.origin + done * to.stride + x, to.stride}, part);
        }
        if (prefetched.origin)
            prefetch_column(prefetched, width - 1, done / KERNEL_PREFETCH_PARTS,
                            (done + part) / KERNEL_PREFETCH_PARTS);
    }
}

static void step(const struct circuit *circuit, struct patch from, struct patch to, size_t width,
                 size_t rows, struct patch prefetched) {
    FOR_KIND_OF(circuit, step_columns, from, to, width, rows, prefetched);
}

static void decay(const struct sliced_rule *rule, uint8_t *const planes[], uint8_t *next,
                  size_t size) {
    for (size_t at = 0; at < size; at += VECTOR_SIZE) {
        vector cells[MAX_PLANES] = {load(planes[0] + at)};
        for (unsigned plane = 1; plane < rule->planes; plane++)
            cells[plane] = load(planes[plane] + at);
        advance_states(rule, cells, 1, load(next + at));
        store(next + at, cells[0]);
        for (unsigned plane = 1; plane < rule->planes; plane++)
            store(planes[plane] + at, cells[plane]);
    }
}

#endif
