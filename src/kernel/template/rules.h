/* A cell's next state, for each kind of circuit.
 *
 * Rows are stepped in pairs. The 3x3 blocks of two neighbouring rows have two rows in common, and
 * the gates that read only those are computed once. */
#ifndef MOORE_KERNEL_TEMPLATE_RULES_H
#define MOORE_KERNEL_TEMPLATE_RULES_H

#include "kernel/template/terms.h"

struct pair {
    vector upper, lower;
};

/* B3/S23: the total is 3, or it is 4 and the cell is alive. `a` and `b` are the shared rows.
 *
 * Both circuits came from a search for the fewest gates, so their wires mean nothing in particular.
 * With the row sums they take 8 three-input gates a cell, or 17 two-input ones. A three-input
 * gate overwrites its first operand, so that is a value which is needed no more. */
INLINE vector life(struct triple a, struct triple b, struct triple outer, vector cell) {
#ifdef TERNARY
    vector shared1 = TERNARY(a.twos & b.twos, a.ones, b.ones, 0x19);
    vector shared2 = TERNARY(a.ones, shared1, a.twos, 0x95);
    vector shared3 = TERNARY(a.twos, b.twos, b.ones, 0x17);
    vector low = TERNARY(shared1, outer.ones, cell, 0xCB);
    vector high = TERNARY(shared2, outer.twos, b.twos, 0x69);
    return TERNARY(TERNARY(low, cell, high, 0xA4), shared3, outer.twos, 0xD0);
#else
    vector shared1 = a.ones ^ b.ones, shared2 = a.twos ^ b.twos;
    vector shared3 = a.twos & b.twos, shared4 = b.ones ^ shared2;
    vector odd = shared1 ^ outer.ones, mixed = shared1 | (b.ones ^ outer.ones);
    return (shared3 ^ (shared4 | mixed)) & (cell | odd) & ~(mixed ^ shared2 ^ outer.twos);
#endif
}

/* `kind` repeats the circuit's as a constant, so that each caller is compiled once for each. */
INLINE struct pair next_pair(enum circuit_kind kind, const struct circuit *circuit,
                             struct triple above, struct triple upper, struct triple lower,
                             struct triple below) {
    if (kind == CIRCUIT_LIFE)
        return (struct pair){life(upper, lower, above, upper.centre),
                             life(upper, lower, below, lower.centre)};
    const uint32_t *terms = circuit->terms;
    if (kind == CIRCUIT_TOTALISTIC)
        return (struct pair){
            totalistic(terms, total_of(upper, lower, above), upper.centre, lower.twos),
            totalistic(terms, total_of(upper, lower, below), lower.centre, lower.twos)};
    if (kind == CIRCUIT_ISOTROPIC) {
        vector functions[2][16];
        struct arrangement high = arrangement_of(above, upper, lower);
        list_functions(upper.centre, high.firsts, 16, functions[0]);
        struct arrangement low = arrangement_of(upper, lower, below);
        list_functions(lower.centre, low.firsts, 16, functions[1]);
        return (struct pair){isotropic(terms, functions[0], high),
                             isotropic(terms, functions[1], low)};
    }
    const vector cells[] = {below.east,   below.centre, below.west,   lower.east,
                            lower.centre, lower.west,   upper.east,   upper.centre,
                            upper.west,   above.east,   above.centre, above.west};
    vector next[2];
    general(terms, cells, next);
    return (struct pair){next[1], next[0]};
}

/* Moves cells of any number of states on, given where the circuit says that a cell will be alive.
 * Their planes are `spacing` vectors apart. */
INLINE void advance_states(const struct sliced_rule *rule, vector *cells, size_t spacing,
                           vector alive) {
    vector dying = {0}, is_oldest = ~(vector){0};
    for (unsigned plane = 1; plane < rule->planes; plane++) {
        vector bit = cells[plane * spacing];
        dying |= bit;
        is_oldest &= (rule->states - 2) >> (plane - 1) & 1 ? bit : ~bit;
    }
    vector carry = dying | (cells[0] & ~alive);
    cells[0] = alive & ~dying;
    for (unsigned plane = 1; plane < rule->planes; plane++) {
        vector bit = cells[plane * spacing];
        cells[plane * spacing] = (bit ^ carry) & ~is_oldest;
        carry &= bit;
    }
}

/* Calls `routine(kind, circuit, ...)` with the circuit's kind as a constant. */
#define FOR_KIND_OF(circuit, routine, ...)                                                         \
    ((circuit)->kind == CIRCUIT_LIFE         ? routine(CIRCUIT_LIFE, circuit, __VA_ARGS__)         \
     : (circuit)->kind == CIRCUIT_TOTALISTIC ? routine(CIRCUIT_TOTALISTIC, circuit, __VA_ARGS__)   \
     : (circuit)->kind == CIRCUIT_ISOTROPIC  ? routine(CIRCUIT_ISOTROPIC, circuit, __VA_ARGS__)    \
                                             : routine(CIRCUIT_GENERAL, circuit, __VA_ARGS__))

#endif
