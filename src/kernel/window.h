/* The kernel's routine for searches, which step very many small patterns.
 *
 * A window is 64 cells high and of any width. Each word is a column, with its top cell in the
 * lowest bit, so the work follows the pattern's width closely. Cells beyond the top and the bottom
 * count as dead: after n generations, n rows at each edge may be wrong. */
#ifndef MOORE_KERNEL_WINDOW_H
#define MOORE_KERNEL_WINDOW_H

#include "kernel/circuit.h"

#include <stddef.h>

/* The columns that the routine may touch on each side of those that it is given. */
enum { WINDOW_MARGIN = 16 };

struct window_kernel {
    /* Advances the `width` columns at `from`, whose margins are zero, by one generation or more,
     * under a rule without B0. Each generation adds a column on either side, and the result starts
     * at `to`. `spare` is as large as `to`. Returns the union of the resulting columns. */
    uint64_t (*advance)(const struct circuit *circuit, const uint64_t *from, size_t width,
                        unsigned generations, uint64_t *to, uint64_t *spare);
};

#endif
