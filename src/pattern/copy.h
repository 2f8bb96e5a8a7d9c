/* Copying squares from one tree to another, turned or with other planes. */
#ifndef MOORE_PATTERN_COPY_H
#define MOORE_PATTERN_COPY_H

#include "pattern/pattern.h"

/* One of the 8 symmetries of a square: x and y are swapped first, and then reversed. */
struct symmetry {
    bool swap, flip_x, flip_y;
};

/* Gives `copy`, which has its rule and an empty tree, the root of `pattern` turned in its place.
 * Fails with MOORE_BAD_ARGUMENT if a cell is in a state that the rule lacks. */
moore_status pattern_copy_root(const moore_pattern *pattern, struct symmetry symmetry,
                               moore_pattern *copy, struct job *job);

#endif
