/* The step of a rule that only counts neighbours, by way of sums that nearby cells share. This
 * takes a third of the clauses that transition_encode does. */
#ifndef MOORE_PUZZLE_PROOF_SUMS_H
#define MOORE_PUZZLE_PROOF_SUMS_H

#include "base/map.h"
#include "pattern/points.h"
#include "puzzle/proof/transition.h"

/* Like transition_encode, for the block around `cell`. `sums` holds those of this generation, and
 * is made by sums_init. */
literal sums_encode(struct map *sums, const struct transition *transition, struct point cell,
                    const literal block[BLOCK_CELLS], struct cnf *cnf);

void sums_init(struct map *sums, struct budget *budget);

#endif
