/* What is known of each cell: what the position shows, and all that follows from single hints.
 * Assumptions can be made on top of that, and taken back. This is a SAT solver's unit propagation
 * and trail, with each hint as a cardinality constraint. */
#ifndef MOORE_MINES_ODDS_KNOWN_H
#define MOORE_MINES_ODDS_KNOWN_H

#include "base/array.h"
#include "base/error.h"
#include "mines/odds/position.h"

/* Bit i of a set of neighbours is the one at around[i]; bit 7 - i leads back. */
struct cell_state {
    uint8_t shows;  /* a mine that was deduced is a flag too */
    uint8_t hidden; /* the neighbours that are still undecided */
    uint8_t hints;  /* the neighbours that show a hint */
    int8_t need;    /* its hint, or 0 without one, less the mines known around it */
};

struct known {
    struct job *job;
    const moore_position *position; /* only its size is used after loading */
    ARRAY(struct cell_state) cells;
    ARRAY(uint32_t) hints; /* every hint with an undecided neighbour, and perhaps others */
    ARRAY(uint32_t) trail; /* the cells that were decided, in order */
    size_t propagated;     /* how many of those have had their consequences drawn */
    int64_t hidden, mines; /* the cells undecided, and the mines that they must hold */
    uint32_t unmet;        /* a hint that cannot be met, or 0 */
};

/* Runs the statement that follows for each direction in a set of neighbours. */
#define EACH_DIRECTION(direction, set)                                                             \
    for (unsigned rest_##direction = (set), (direction) = 0;                                       \
         rest_##direction && ((direction) = (unsigned)__builtin_ctz(rest_##direction), true);      \
         rest_##direction &= rest_##direction - 1)

static inline uint32_t known_neighbour(const struct known *known, uint32_t cell,
                                       unsigned direction) {
    return cell + known->position->around[direction];
}

static inline bool known_is_hidden(const struct known *known, uint32_t cell) {
    return known->cells.at[cell].shows == MOORE_SHOWS_HIDDEN;
}

/* Start from zero but for `job`. It may be loaded again, and refers to `position` till then. */
moore_status known_load(struct known *known, const moore_position *position);
void known_release(struct known *known);

/* Decides a cell, and what follows. False if that contradicts a hint or what the cell is. */
bool known_assume(struct known *known, uint32_t cell, bool is_mine);

/* Gives a safe cell its hint, likewise. */
bool known_show(struct known *known, uint32_t cell, int hint);

/* Takes back the decisions after the first `kept` of the trail, and any contradiction. */
void known_undo(struct known *known, size_t kept);

/* Takes back the last known_show, but not what followed from it. */
void known_unshow(struct known *known, uint32_t cell);

/* Drops the hints that have no more to tell. Earlier steps can then no longer be taken back. */
void known_drop_met_hints(struct known *known);

/* Failed literal probing: decides each cell for which one of the two assumptions runs into a
 * contradiction. */
moore_status known_probe(struct known *known);

#endif
