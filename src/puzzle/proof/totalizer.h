/* The step of a rule that only counts neighbours, by way of unary sums that nearby cells share:
 * Bailleux and Boufkhad's totalizer. This takes a third of the clauses that transition_encode does.
 */
#ifndef MOORE_PUZZLE_PROOF_TOTALIZER_H
#define MOORE_PUZZLE_PROOF_TOTALIZER_H

#include "base/map.h"
#include "pattern/points.h"
#include "puzzle/proof/transition.h"

/* Like transition_encode, for the block around `cell`. `sums` holds those of this generation, and
 * is made by totalizer_init. */
literal totalizer_encode(struct map *sums, const struct transition *transition, struct point cell,
                         const literal block[BLOCK_CELLS], struct cnf *cnf);

void totalizer_init(struct map *sums, struct budget *budget);

#endif
