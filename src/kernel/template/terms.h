/* The circuits that are sums of terms; see kernel/circuit.h.
 *
 * The gates are the same for every rule of a kind. A term only says which of a few listed functions
 * a gate takes from memory. */
#ifndef MOORE_KERNEL_TEMPLATE_TERMS_H
#define MOORE_KERNEL_TEMPLATE_TERMS_H

#include "kernel/circuit.h"
#include "kernel/template/symmetry.h"

/* The first `count` of the functions that a term can stand for. The first four need only x. */
INLINE void list_functions(vector x, vector y, size_t count, vector *functions) {
    const vector of_x[] = {{0}, ~(vector){0}, x, ~x};
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++)
        functions[i] = of_x[i % 4] ^ (y & of_x[i / 4]);
}

/* Term i of a group. */
INLINE vector term(const vector *functions, uint32_t group, unsigned i) {
    size_t offset = (size_t)(group >> 8 * i & 0xFF) * (VECTOR_SIZE / TERM_UNIT);
    return *(const vector *)((const uint8_t *)functions + offset);
}

/* A group's first term, and its term i times x. */
INLINE vector sum_of_two(const vector *functions, uint32_t group, unsigned i, vector x) {
    return flip_where(term(functions, group, 0), x, term(functions, group, i));
}

/* A group's terms, times 1, x, y and xy. */
INLINE vector sum_of_four(const vector *functions, uint32_t group, vector x, vector y) {
    return flip_where(sum_of_two(functions, group, 1, x), y,
                      sum_of_two(functions, group >> 16, 1, x));
}

INLINE vector totalistic(const uint32_t *groups, struct total total, vector cell) {
    vector functions[4];
    list_functions(cell, cell, 4, functions);
    vector sum = flip_where(sum_of_four(functions, groups[0], total.ones, total.twos), total.fours,
                            sum_of_four(functions, groups[1], total.ones, total.twos));
    return flip_where(sum, total.eights, term(functions, groups[2], 0));
}

/* Adds up three cases of the edges or of the corners. */
INLINE vector sum_of_cases(struct lines lines, vector always, vector if_even,
                           vector if_one_uneven) {
    return flip_where(flip_where(always, lines.are_even, if_even), lines.one_is_uneven,
                      if_one_uneven);
}

/* A group's index is the case of the corners, plus 4 times that of the edges. Where a group is not
 * read whole, the rest is zero for every rule. `volatile` has each row read the groups anew: a
 * compiler would otherwise keep 31 offsets from one row for the next, on the stack. */
INLINE vector isotropic(const volatile uint32_t *groups, const vector *functions,
                        struct arrangement block) {
    vector x = block.edges.other, y = block.corners.other;
    vector always = sum_of_cases(block.corners, term(functions, groups[0], 0),
                                 sum_of_two(functions, groups[1], 2, y),
                                 sum_of_four(functions, groups[2], x, y));
    vector all_even = flip_where(sum_of_four(functions, groups[5], x, y), block.corners.first & ~y,
                                 sum_of_two(functions, groups[21], 1, x));
    vector if_even = sum_of_cases(block.corners, sum_of_two(functions, groups[4], 1, x), all_even,
                                  sum_of_four(functions, groups[6], x, y));
    vector if_one_uneven = sum_of_cases(block.corners, sum_of_four(functions, groups[8], x, y),
                                        sum_of_four(functions, groups[9], x, y),
                                        sum_of_four(functions, groups[10], x, y));
    return sum_of_cases(block.edges, always, if_even, if_one_uneven);
}

/* Eight vectors, times each product of three inputs. */
INLINE vector sum_of_eight(const vector parts[8], const vector inputs[3]) {
    vector halves[2];
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++, parts += 4)
        halves[i] = flip_where(flip_where(parts[0], inputs[0], parts[1]), inputs[1],
                               flip_where(parts[2], inputs[0], parts[3]));
    return flip_where(halves[0], inputs[2], halves[1]);
}

/* `cells` is four rows of three, from the last cell to the first, and the lower row's result comes
 * first. This is long enough that one copy should serve every caller. */
static __attribute__((noinline)) void general(const uint32_t *groups, const vector cells[12],
                                              vector next[2]) {
    enum { SUMS = CIRCUIT_GROUPS / 2 };
    vector functions[2][16], sums[2][SUMS];
    list_functions(cells[0], cells[1], 16, functions[0]);
    list_functions(cells[3], cells[4], 16, functions[1]);
    for (size_t i = 0; i < SUMS; i++, groups += 2) {
        /* Rules of smaller neighbourhoods lack most of their terms. */
        if (!(groups[0] | groups[1])) {
            sums[0][i] = sums[1][i] = (vector){0};
            continue;
        }
#pragma GCC unroll 2
        for (size_t row = 0; row < 2; row++) {
            const vector *x = cells + 3 * row + 2;
            sums[row][i] = flip_where(sum_of_four(functions[row], groups[0], x[0], x[1]), x[2],
                                      sum_of_four(functions[row], groups[1], x[0], x[1]));
        }
    }
#pragma GCC unroll 2
    for (size_t row = 0; row < 2; row++, cells += 3)
        next[row] = flip_where(sum_of_eight(sums[row], cells + 5), cells[8],
                               sum_of_eight(sums[row] + 8, cells + 5));
}

#endif
