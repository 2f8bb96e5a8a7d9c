/* Some generations of a window. */
#ifndef MOORE_KERNEL_TEMPLATE_WINDOW_H
#define MOORE_KERNEL_TEMPLATE_WINDOW_H

#include "kernel/template/rules.h"
#include "kernel/window.h"

enum { WINDOW_LANES = VECTOR_SIZE / sizeof(uint64_t) };

INLINE struct triple triple_above(struct triple row) {
    return (struct triple){row.west << 1, row.centre << 1, row.east << 1, row.ones << 1,
                           row.twos << 1};
}

INLINE struct triple triple_below(struct triple row) {
    return (struct triple){row.west >> 1, row.centre >> 1, row.east >> 1, row.ones >> 1,
                           row.twos >> 1};
}

/* Column x of the result lies over column x - 1 of `from`, so the result starts at 0 again. */
INLINE vector window_step(enum circuit_kind kind, const struct circuit *circuit,
                          const uint64_t *from, size_t new_width, uint64_t *to) {
    vector any = {0};
    size_t x = 0;
    for (; x < new_width; x += WINDOW_LANES) {
        struct triple row = triple_of(load(from + x - 2), load(from + x - 1), load(from + x));
        struct triple below = triple_below(row);
        vector next = next_pair(kind, circuit, triple_above(row), row, below, below).upper;
        store(to + x, next);
        any |= next;
    }
    store(to + x, (vector){0});
    return any;
}

INLINE uint64_t window_steps(enum circuit_kind kind, const struct circuit *circuit,
                             const uint64_t *from, size_t width, unsigned generations, uint64_t *to,
                             uint64_t *spare) {
    store(to - WINDOW_LANES, (vector){0});
    store(spare - WINDOW_LANES, (vector){0});
    for (; generations > 1; generations--) {
        uint64_t *next = generations % 2 ? to : spare;
        width += 2;
        window_step(kind, circuit, from, width, next);
        from = next;
    }
    vector lanes = window_step(kind, circuit, from, width + 2, to);
    uint64_t any = 0;
    for (size_t i = 0; i < WINDOW_LANES; i++)
        any |= lanes[i];
    return any;
}

static uint64_t window_advance(const struct circuit *circuit, const uint64_t *from, size_t width,
                               unsigned generations, uint64_t *to, uint64_t *spare) {
    return FOR_KIND_OF(circuit, window_steps, from, width, generations, to, spare);
}

static const struct window_kernel window_kernel = {window_advance};

#endif
