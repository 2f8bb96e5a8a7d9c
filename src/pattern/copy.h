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

/* Gives `copy` a new tree for its own rule, with the pattern's root in it. That tree needs
 * tree_release even if this fails. */
moore_status pattern_copy_tree(const moore_pattern *pattern, struct symmetry symmetry,
                               moore_pattern *copy, struct job *job);

#endif
