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

INLINE vector term(const vector *functions, const uint32_t *terms, size_t i) {
    size_t stored = i % 2 ? terms[i / 2] >> 16 : terms[i / 2] & 0xFFFF;
    return *(const vector *)((const uint8_t *)functions + stored * (VECTOR_SIZE / TERM_UNIT));
}

/* Terms i and i + 1, times 1 and x. */
INLINE vector sum_of_two(const vector *functions, const uint32_t *terms, size_t i, vector x) {
    return flip_where(term(functions, terms, i), x, term(functions, terms, i + 1));
}

/* Four terms from i on, times 1, x, y and xy. */
INLINE vector sum_of_four(const vector *functions, const uint32_t *terms, size_t i, vector x,
                          vector y) {
    return flip_where(sum_of_two(functions, terms, i, x), y,
                      sum_of_two(functions, terms, i + 2, x));
}

/* The total's twos and fours are inverted. Both are then set only for 0, 1, 8 and 9, and among
 * those the twos of any one row stand in for the eights, which need no gates. */
INLINE vector totalistic(const uint32_t *terms, struct total total, vector cell, vector row_twos) {
    vector functions[4];
    list_functions(cell, cell, 4, functions);
    vector extremes = flip_where(sum_of_two(functions, terms, 6, total.ones), row_twos,
                                 term(functions, terms, 14));
    vector no_fours =
        flip_where(sum_of_two(functions, terms, 4, total.ones), ~total.twos, extremes);
    return flip_where(sum_of_four(functions, terms, 0, total.ones, ~total.twos), ~total.fours,
                      no_fours);
}

/* Adds up three cases of the edges or of the corners. */
INLINE vector sum_of_cases(struct lines lines, vector always, vector if_even,
                           vector if_one_uneven) {
    return flip_where(flip_where(always, lines.are_even, if_even), lines.one_is_uneven,
                      if_one_uneven);
}

/* Four terms start at 4 times the case of the corners plus 16 times that of the edges. Those that
 * are left out are zero for every rule, as struct arrangement explains.
 *
 * `volatile` has each row read the terms anew. A compiler would otherwise keep all 31 from one row
 * for the next, and copy most of them to the stack. */
INLINE vector isotropic(const uint32_t *volatile all_terms, const vector *functions,
                        struct arrangement block) {
    const uint32_t *terms = all_terms;
    vector x = block.edges.other, y = block.corners.other;
    vector always =
        sum_of_cases(block.corners, term(functions, terms, 0),
                     flip_where(term(functions, terms, 4), y, term(functions, terms, 6)),
                     sum_of_four(functions, terms, 8, x, y));
    vector all_even = flip_where(sum_of_four(functions, terms, 20, x, y), block.corners.first & ~y,
                                 sum_of_two(functions, terms, 84, x));
    vector if_even = sum_of_cases(block.corners, sum_of_two(functions, terms, 16, x), all_even,
                                  sum_of_four(functions, terms, 24, x, y));
    vector if_one_uneven = sum_of_cases(block.corners, sum_of_four(functions, terms, 32, x, y),
                                        sum_of_four(functions, terms, 36, x, y),
                                        sum_of_four(functions, terms, 40, x, y));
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
static __attribute__((noinline)) void general(const uint32_t *terms, const vector cells[12],
                                              vector next[2]) {
    enum { SUMS = CIRCUIT_TERMS / 8 };
    vector functions[2][16], sums[2][SUMS];
    list_functions(cells[0], cells[1], 16, functions[0]);
    list_functions(cells[3], cells[4], 16, functions[1]);
    for (size_t i = 0; i < SUMS; i++, terms += 8 / 2) {
        /* Rules of smaller neighbourhoods lack most of their terms. */
        if (!(terms[0] | terms[1] | terms[2] | terms[3])) {
            sums[0][i] = sums[1][i] = (vector){0};
            continue;
        }
#pragma GCC unroll 2
        for (size_t row = 0; row < 2; row++) {
            const vector *x = cells + 3 * row + 2;
            sums[row][i] = flip_where(sum_of_four(functions[row], terms, 0, x[0], x[1]), x[2],
                                      sum_of_four(functions[row], terms, 4, x[0], x[1]));
        }
    }
#pragma GCC unroll 2
    for (size_t row = 0; row < 2; row++, cells += 3)
        next[row] = flip_where(sum_of_eight(sums[row], cells + 5), cells[8],
                               sum_of_eight(sums[row] + 8, cells + 5));
}

#endif
