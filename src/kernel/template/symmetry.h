/* A 3x3 block up to rotation and reflection, which is all that an isotropic rule sees of it.
 *
 * The eight neighbours lie on four lines through the centre: two through edges, and two through
 * corners. A line is uneven if one of its two cells is alive. Conditional swaps, as in a sorting
 * network, reflect the block so that an uneven line comes first among the edges and among the
 * corners. That leaves three cases for the edges and three for the corners, and within each of
 * those nine, at most four bits tell Hensel's 51 classes apart. */
#ifndef MOORE_KERNEL_TEMPLATE_SYMMETRY_H
#define MOORE_KERNEL_TEMPLATE_SYMMETRY_H

#include "kernel/template/count.h"

/* The two lines through the edges or the corners. With neither flag, both are uneven. */
struct lines {
    vector are_even, one_is_uneven;
    vector first; /* the first cell of the first line */
    vector other; /* that of the other line if just one is uneven, or else its XOR with `first` */
};

/* `a` and `b` are the first cells of two lines, which change places if b's is uneven. */
INLINE struct lines sort_lines(vector a, vector a_is_uneven, vector b, vector b_is_uneven) {
    vector one_is_uneven = a_is_uneven ^ b_is_uneven, first = choose(b_is_uneven, b, a);
    return (struct lines){~(a_is_uneven | b_is_uneven), one_is_uneven, first,
                          flip_where(a ^ b, one_is_uneven, first)};
}

/* Two blocks have the same class if they agree in their flags, in both `other`s and in `firsts`.
 * - If all four lines are even and corners.other is 0, they must also agree in corners.first.
 * - If both edges' lines are uneven, edges.other matters only if just one of the corners' is; and
 *   likewise with edges and corners exchanged. */
struct arrangement {
    struct lines edges, corners;
    vector firsts;
};

INLINE struct arrangement arrangement_of(struct triple above, struct triple row,
                                         struct triple below) {
    vector vertical = above.centre ^ below.centre, horizontal = row.west ^ row.east;
    vector falling = above.west ^ below.east, rising = above.east ^ below.west;
    /* The reflection that swaps the edges' lines reverses the rising one, and the reflection that
     * swaps the corners' lines reverses what is by then the horizontal one. */
    vector both_swap = horizontal & rising;
    struct lines edges = sort_lines(above.centre, vertical, row.west, horizontal);
    struct lines corners = sort_lines(above.west, falling, above.east ^ both_swap, rising);
    edges.other = flip_where(edges.other, both_swap, vertical);
    /* A half turn reverses every uneven line. So `firsts` is the first edge if the edges are even,
     * or else the first corner if the corners are, or else their XOR. With both `other`s set, it is
     * flipped, which is what lets one `other` stop mattering above. */
    vector firsts = flip_where(edges.first, ~edges.are_even,
                               flip_where(corners.first, corners.are_even, edges.first));
    return (struct arrangement){edges, corners, flip_where(firsts, edges.other, corners.other)};
}

#endif
