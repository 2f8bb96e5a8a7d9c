/* What stands behind the public moore_pattern: cells on the plane, and what is known about them.
 *
 * Under a B0 rule the cells are those that differ from the background, as in Golly. On a bounded
 * grid of w by h, they lie from -(w / 2), -(h / 2) on. */
#ifndef MOORE_PATTERN_PATTERN_H
#define MOORE_PATTERN_PATTERN_H

#include "base/big.h"
#include "base/job.h"
#include "moore/pattern.h"
#include "pattern/box.h"
#include "pattern/builder.h"
#include "pattern/points.h"
#include "rule/function.h"

struct moore_pattern {
    struct tree tree;   /* for rule.states states */
    struct square root; /* of level LEAF_LEVEL + 1 or more */
    struct big x, y;    /* of the root's top-left cell, which may be anywhere */
    struct big generation;
    struct rule rule; /* the pattern holds its file, if it has one */
    bool has_steps;
    uint64_t steps;             /* see moore_pattern_steps */
    char *name, *author;        /* from malloc, or NULL */
    char *comments;             /* likewise; each line ends with '\n' */
    const char *warning;        /* a literal, or NULL; see MOORE_NOTE_WARNING */
    const char *origin_warning; /* the same, for those to whom the place of 0,0 matters */
    bool is_drawn_in_puzzle;    /* it was read from a copy of a puzzle's picture, */
    struct bounds frame;        /* whose red and live cells had these bounds */
};

/* An empty pattern at generation 0. */
moore_status pattern_new(const struct rule *rule, moore_pattern **pattern, moore_error *error);

/* Halves the root for as long as the cells still fit in it, and memory allows. */
void pattern_shrink(moore_pattern *pattern);

/* An edit makes a new root beside the old one, and swaps them only if all went well. Now and then
 * it ends by collecting the tree, which keeps the results that HashLife has for the root's squares
 * but gives those squares new ids. */
struct edit {
    moore_pattern *pattern;
    uint32_t root; /* the new one, which has the level and the place of the pattern's */
    uint64_t bytes_before;
};

struct edit edit_begin(moore_pattern *pattern);

/* Each doubles the root until it holds a cell, or a box that is not empty. No cell changes. */
moore_status edit_reach(struct edit *edit, const struct big *x, const struct big *y,
                        moore_error *error);
moore_status edit_reach_box(struct edit *edit, const struct big_box *box, moore_error *error);

/* Takes the status of the work so far, and gives that of the whole edit. */
moore_status edit_end(struct edit *edit, moore_status status, moore_error *error);

#endif
