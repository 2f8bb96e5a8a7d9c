/* Counts the layouts that fit what is known, and how many of them have a mine in each cell.
 *
 * This is the forward-backward algorithm, on polynomials in the number of mines.
 * Each node of the diagram gets two lists, by the number of mines placed so far in its segment: the
 * ways to reach it, and the ways to complete the whole board from it. The first are found going
 * forward. The segments are then multiplied in pairs, up a product tree whose root is the whole
 * frontier. There, k mines leave C(cells in the interior, mines - k) completions, and these flow
 * down the tree and back through the segments. An edge is part of (ways to it) * (ways from it)
 * layouts. */
#ifndef MOORE_MINES_ODDS_COUNTER_H
#define MOORE_MINES_ODDS_COUNTER_H

#include "mines/odds/diagram.h"
#include "mines/odds/scaled_float.h"

/* A node's lists have an entry for each number of mines from `least` to `most`. */
struct node {
    uint32_t least, most;
    uint32_t lists; /* where the ways to it start; the ways from it follow them */
};

/* A node of the tree, and the two of which it is the product. */
struct product {
    uint32_t node, left, right;
};

struct counter {
    struct job *job;
    struct known known;
    struct frontier frontier;
    struct diagram diagram;
    ARRAY(struct node) nodes;
    ARRAY(struct scaled) counts;
    ARRAY(uint32_t) factors; /* a queue of the nodes still to be multiplied */
    ARRAY(struct product) products;

    /* The results. Those of the frontier are in its groups. */
    struct scaled layouts;
    int64_t interior;                /* the undecided cells next to no hint */
    double interior_probability;     /* of a mine in each */
    uint32_t unmet;                  /* if there are no layouts: the hint that fails, or 0 */
    int64_t least_mines, most_mines; /* if no hint is: the undecided mines that the hints allow */
};

/* Starts the job of a public call that analyses `position`, which counts towards its memory. */
moore_status analysis_start(struct job *job, const moore_position *position,
                            const moore_limits *limits, moore_error *error);

void counter_init(struct counter *counter, struct job *job);
void counter_release(struct counter *counter);

/* Counts what `known` holds, within the job's limits. The first finds no probabilities. */
moore_status counter_count_layouts(struct counter *counter);
moore_status counter_count(struct counter *counter);

/* Like counter_count. A job that has no time limit gets a fixed limit on its work instead. */
moore_status counter_count_bounded(struct counter *counter);

/* Likewise, but it may decide some more cells first. */
moore_status counter_solve(struct counter *counter);

/* For a cell that the position hides or flags, after a count that found layouts. */
static inline double counter_probability(const struct counter *counter, uint32_t cell) {
    struct cell_state state = counter->known.cells.at[cell];
    if (state.shows != MOORE_SHOWS_HIDDEN)
        return state.shows == MOORE_SHOWS_FLAG;
    if (!state.hints)
        return counter->interior_probability;
    return counter->frontier.groups.at[counter->frontier.index.at[cell]].probability;
}

#endif
