/* A cell's next state, for each kind of circuit.
 *
 * Rows are stepped in pairs. The 3x3 blocks of two neighbouring rows have two rows in common, and
 * the gates that read only those are computed once. */
#ifndef MOORE_KERNEL_TEMPLATE_RULES_H
#define MOORE_KERNEL_TEMPLATE_RULES_H

#include "kernel/circuit.h"
#include "kernel/template/count.h"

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

INLINE vector totalistic(const struct circuit *circuit, struct total total, vector cell) {
    const vector values[] = {[TERM_NEVER] = {0},
                             [TERM_IF_DEAD] = ~cell,
                             [TERM_IF_ALIVE] = cell,
                             [TERM_ALWAYS] = ~(vector){0}};
    vector by_twos[TOTALISTIC_TERMS / 2];
#pragma GCC unroll 5
    for (size_t i = 0; i < TOTALISTIC_TERMS / 2; i++)
        by_twos[i] = flip_where(values[circuit->terms[2 * i]], total.ones,
                                values[circuit->terms[2 * i + 1]]);
    vector below_eight = flip_where(flip_where(by_twos[0], total.twos, by_twos[1]), total.fours,
                                    flip_where(by_twos[2], total.twos, by_twos[3]));
    return flip_where(below_eight, total.eights, by_twos[4]);
}

/* Sums eight terms, as three cells choose among them. */
INLINE vector sum_of_eight(const vector terms[8], const vector cells[3]) {
    vector halves[2];
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++, terms += 4)
        halves[i] = flip_where(flip_where(terms[0], cells[0], terms[1]), cells[1],
                               flip_where(terms[2], cells[0], terms[3]));
    return flip_where(halves[0], cells[2], halves[1]);
}

/* Every value that a general term may have, given its two cells. */
INLINE void list_values(const vector cells[2], vector values[16]) {
    const vector digits[] = {~(vector){0}, cells[0], cells[1], cells[0] & cells[1]};
    values[0] = (vector){0};
#pragma GCC unroll 15
    for (unsigned term = 1; term < 16; term++)
        values[term] = values[term & (term - 1)] ^ digits[__builtin_ctz(term)];
}

/* `cells` is four rows of three, from the last cell to the first. This is long enough that one copy
 * should serve every caller. */
static __attribute__((noinline)) void general(const struct circuit *circuit, const vector cells[12],
                                              vector next[2]) {
    enum { GROUPS = GENERAL_TERMS / 8 };
    vector values[2][16], sums[2][GROUPS];
    list_values(cells, values[0]);
    list_values(cells + 3, values[1]);
    for (size_t i = 0; i < GROUPS; i++) {
        /* Rules of smaller neighbourhoods lack most of their terms. */
        uint64_t any = 0;
        memcpy(&any, circuit->terms + 8 * i, sizeof any);
        if (!any) {
            sums[0][i] = sums[1][i] = (vector){0};
            continue;
        }
#pragma GCC unroll 2
        for (size_t row = 0; row < 2; row++) {
            vector terms[8];
#pragma GCC unroll 8
            for (size_t j = 0; j < 8; j++)
                terms[j] = values[row][circuit->terms[8 * i + j]];
            sums[row][i] = sum_of_eight(terms, cells + 3 * row + 2);
        }
    }
#pragma GCC unroll 2
    for (size_t row = 0; row < 2; row++, cells += 3)
        next[row] = flip_where(sum_of_eight(sums[row], cells + 5), cells[8],
                               sum_of_eight(sums[row] + 8, cells + 5));
}

/* `kind` repeats the circuit's as a constant, so that each caller is compiled once for each. */
INLINE struct pair next_pair(enum circuit_kind kind, const struct circuit *circuit,
                             struct triple above, struct triple upper, struct triple lower,
                             struct triple below) {
    if (kind == CIRCUIT_LIFE)
        return (struct pair){life(upper, lower, above, upper.centre),
                             life(upper, lower, below, lower.centre)};
    if (kind == CIRCUIT_TOTALISTIC)
        return (struct pair){totalistic(circuit, total_of(upper, lower, above), upper.centre),
                             totalistic(circuit, total_of(upper, lower, below), lower.centre)};
    const vector cells[] = {below.east,   below.centre, below.west,   lower.east,
                            lower.centre, lower.west,   upper.east,   upper.centre,
                            upper.west,   above.east,   above.centre, above.west};
    vector next[2];
    general(circuit, cells, next);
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
                                             : routine(CIRCUIT_GENERAL, circuit, __VA_ARGS__))

#endif
