/* Copying squares from one tree to another, turned or for another rule. */
#ifndef MOORE_PATTERN_COPY_H
#define MOORE_PATTERN_COPY_H

#include "pattern/pattern.h"

struct copy_options {
    const struct rule *rule; /* of the copy */
    struct symmetry symmetry;
    bool replaces_lacked_states; /* with 1; otherwise they fail with MOORE_BAD_ARGUMENT */
};

/* Copies the root of `pattern`, turned in its place. If that has marks, and the copy's rule has two
 * states, the marks are dropped. */
moore_status pattern_copy_root(const moore_pattern *pattern, struct copy_options options,
                               struct tree *tree, struct square *copy, struct job *job);

/* Gives `copy` a new tree for its own rule, with the pattern's root in it. That tree needs
 * tree_release even if this fails. */
moore_status pattern_copy_tree(const moore_pattern *pattern, struct symmetry symmetry,
                               moore_pattern *copy, struct job *job);

/* Gives the pattern another rule, whose file it then holds too. The cells must fit it. */
moore_status pattern_change_rule(moore_pattern *pattern, const struct rule *rule, struct job *job);

/* For writing and drawing. If the pattern hides its marks, `copy` becomes one without them, which
 * the caller frees; otherwise it becomes NULL. */
moore_status pattern_copy_shown(const moore_pattern *pattern, moore_pattern **copy,
                                struct job *job);

/* The bounding box of what is written and drawn. */
moore_status pattern_shown_box(const moore_pattern *pattern, struct big_box *box, struct job *job);

#endif
