/* Copying squares from one tree to another, turned or for another rule. */
#ifndef MOORE_PATTERN_COPY_H
#define MOORE_PATTERN_COPY_H

#include "pattern/pattern.h"

struct copy_options {
    const struct rule *rule; /* of the copy */
    struct symmetry symmetry;
    bool replaces_lacked_states; /* with 1; otherwise they fail with MOORE_BAD_ARGUMENT */
};

/* Copies the root of `pattern`, turned in its place. */
moore_status pattern_copy_root(const moore_pattern *pattern, struct copy_options options,
                               struct tree *tree, struct square *copy, struct job *job);

/* As moore_pattern_copy. The copy's tree is left without a budget. */
moore_status pattern_copy(const moore_pattern *pattern, moore_pattern **copy, struct job *job);

#endif
