/* One generation as literals, and the clauses that set it against the goal. */
#ifndef MOORE_PUZZLE_PROOF_LAYER_H
#define MOORE_PUZZLE_PROOF_LAYER_H

#include "puzzle/puzzle.h"
#include "sat/cnf.h"

/* A cell outside its bounds is dead, or is never asked for. */
struct layer {
    struct bounds bounds;
    ARRAY(literal) cells; /* in reading order */
};

/* Gives it new bounds, and only dead cells. */
moore_status layer_clear(struct layer *layer, struct bounds box, struct job *job);

/* NULL outside the bounds. */
literal *layer_cell(const struct layer *layer, struct point cell);
literal layer_state(const struct layer *layer, struct point cell);

/* `red` has the literal of each red cell at the start. */
void layer_require_goal(const struct layer *layer, const moore_puzzle *puzzle, const literal *red,
                        struct cnf *cnf);

/* The opposite, for a layer that holds every cell that may be alive. */
moore_status layer_forbid_goal(const struct layer *layer, const moore_puzzle *puzzle,
                               const literal *red, struct cnf *cnf);

#endif
