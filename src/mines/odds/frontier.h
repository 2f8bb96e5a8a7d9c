/* The frontier: the undecided cells next to hints. Cells next to the same hints are alike to
 * counting, so they form a group, and only the number of mines in each group matters. */
#ifndef MOORE_MINES_ODDS_FRONTIER_H
#define MOORE_MINES_ODDS_FRONTIER_H

#include "mines/odds/known.h"

/* A hint that has undecided neighbours: a constraint on their sum. */
struct clue {
    uint32_t cell;
    uint32_t groups[NEIGHBOURS];
    uint8_t group_count, need, size;

    /* For a pass over the groups. A clue is open from its first group to its last. */
    uint8_t cells_left; /* its cells that are still to come */
    uint32_t slot;      /* its place among the open clues */
};

struct group {
    uint32_t clues[NEIGHBOURS];
    uint8_t clue_count, size;
    uint8_t cells; /* as neighbours of its first clue */
    bool is_placed;

    /* From counting. */
    bool has_fixed_total; /* see diagram.h: its segment always holds as many mines */
    double probability;   /* of a mine in each of its cells */
};

struct frontier {
    struct job *job;
    ARRAY(struct clue) clues;
    ARRAY(struct group) groups;
    ARRAY(uint32_t) index; /* by cell: its clue or its group, if it has one */
    int64_t cells;

    ARRAY(uint32_t) order; /* of the groups */
    ARRAY(uint32_t) open;
    size_t widest; /* no more clues than this are open at once */
};

/* Start from zero but for `job`. */
moore_status frontier_find(struct frontier *frontier, const struct known *known);
void frontier_release(struct frontier *frontier);

/* Puts the groups in an order that keeps few clues open, since counting is exponential in
 * those. */
moore_status frontier_order(struct frontier *frontier, const moore_position *position);

#endif
