/* Any function of nine states, in the form that the kernels run. rule/lookup.c makes these.
 *
 * A pattern meets few of the blocks that its rule allows, so nothing is worked out in advance: the
 * function is asked when a block first occurs, and its answer is kept in a direct-mapped cache. */
#ifndef MOORE_KERNEL_LOOKUP_H
#define MOORE_KERNEL_LOOKUP_H

#include <stdbool.h>
#include <stdint.h>

enum { LOOKUP_BITS = 14, MOST_QUIET_STATES = 8 };

/* A row of a block is three bytes of a word, the lowest for the west. Zeroed memory says that empty
 * space stays empty, which is true of every rule that gets here. */
struct lookup_entry {
    uint64_t upper_rows;
    uint32_t lower_row, next;
};

struct lookup {
    unsigned (*next)(const void *context, const uint8_t block[9]);
    const void *context;
    uint32_t seen[3]; /* for each row, the bytes that `next` depends on */

    /* A block that has only these states keeps its centre, so it need not be looked up. Each is
     * given by its bits in the planes. */
    unsigned quiet_count, quiet[MOST_QUIET_STATES];

    struct lookup_entry entries[1 << LOOKUP_BITS];
};

#endif
