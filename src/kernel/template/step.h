/* One generation of a patch of a grid. */
#ifndef MOORE_KERNEL_TEMPLATE_STEP_H
#define MOORE_KERNEL_TEMPLATE_STEP_H

#include "kernel/kernel.h"
#include "kernel/template/rules.h"

/* Walking down a column keeps the row sums in registers. Short columns keep the cache lines that
 * two of them share in the first-level cache. */
enum { COLUMN_ROWS = 32 };

INLINE void step_column(enum circuit_kind kind, const struct circuit *circuit, struct patch from,
                        struct patch to, size_t rows) {
    const uint8_t *in = from.origin;
    uint8_t *out = to.origin;
    struct triple above = triple_at(in - from.stride), upper = triple_at(in);
#pragma GCC unroll 2
    for (size_t pairs = rows / 2; pairs > 0; pairs--) {
        struct triple lower = triple_at(in + from.stride), below = triple_at(in + 2 * from.stride);
        struct pair next = next_pair(kind, circuit, above, upper, lower, below);
        store(out, next.upper);
        store(out + to.stride, next.lower);
        above = lower;
        upper = below;
        in += 2 * from.stride;
        out += 2 * to.stride;
    }
    if (rows % 2) {
        struct triple lower = triple_at(in + from.stride);
        store(out, next_pair(kind, circuit, above, upper, lower, lower).upper);
    }
}

INLINE void step_columns(enum circuit_kind kind, const struct circuit *circuit, struct patch from,
                         struct patch to, size_t width, size_t rows) {
    for (size_t done = 0, part = 0; done < rows; done += part) {
        part = rows - done < COLUMN_ROWS * 3 / 2 ? rows - done : COLUMN_ROWS;
        for (size_t x = 0; x < width; x += VECTOR_SIZE)
            step_column(kind, circuit,
                        (struct patch){from.origin + done * from.stride + x, from.stride},
                        (struct patch){to.origin + done * to.stride + x, to.stride}, part);
    }
}

static void step(const struct circuit *circuit, struct patch from, struct patch to, size_t width,
                 size_t rows) {
    FOR_KIND_OF(circuit, step_columns, from, to, width, rows);
}

static void decay(const struct law *law, uint8_t *const planes[], uint8_t *next, size_t size) {
    for (size_t at = 0; at < size; at += VECTOR_SIZE) {
        vector cells[LAW_MAX_PLANES] = {load(planes[0] + at)};
        for (unsigned plane = 1; plane < law->planes; plane++)
            cells[plane] = load(planes[plane] + at);
        advance_states(law, cells, 1, load(next + at));
        store(next + at, cells[0]);
        for (unsigned plane = 1; plane < law->planes; plane++)
            store(planes[plane] + at, cells[plane]);
    }
}

#endif
