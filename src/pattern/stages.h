/* A tree may be 4,096 levels deep, which is more than a browser's stack allows a recursion. One
 * that remembers its results stays shallow if it is first run on the lower squares. */
#ifndef MOORE_PATTERN_STAGES_H
#define MOORE_PATTERN_STAGES_H

#include "base/job.h"
#include "pattern/tree.h"

typedef moore_status square_visitor(void *context, struct square square);

/* Visits once each square below the root whose level is a multiple of 1,024, the lowest first. */
moore_status tree_visit_stages(const struct tree *tree, struct square root, square_visitor *visit,
                               void *context, struct job *job);

#endif
