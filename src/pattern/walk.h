/* Visiting a pattern's cells, for those who need them one by one. */
#ifndef MOORE_PATTERN_WALK_H
#define MOORE_PATTERN_WALK_H

#include "pattern/pattern.h"

/* Visitors get coordinates counted from a point x,y of the caller's choice, such as the top-left of
 * pattern_box; NULL for both means 0,0. A cell that is not within 2^61 of that point
 * fails the walk with MOORE_BAD_ARGUMENT. So does whatever a visitor returns but MOORE_OK. */

/* A leaf that is not empty (see leaf.h), with its top-left corner, which need be no multiple of
 * anything. */
typedef moore_status leaf_visitor(void *context, int64_t x, int64_t y, const struct plane *cells);

/* Visits the leaves in reading order. */
moore_status pattern_walk_leaves(const moore_pattern *pattern, const struct big *x,
                                 const struct big *y, leaf_visitor *visit, void *context,
                                 struct job *job);

/* Cells of one state, not 0, in a row. Each run is as long as it can be. */
struct run {
    int64_t x, y, length;
    unsigned state;
};

typedef moore_status run_visitor(void *context, struct run run);

/* Visits the runs in reading order. */
moore_status pattern_walk_runs(const moore_pattern *pattern, const struct big *x,
                               const struct big *y, run_visitor *visit, void *context,
                               struct job *job);

#endif
