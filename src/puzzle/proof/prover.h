/* The search by SAT, for one target generation at a time. */
#ifndef MOORE_PUZZLE_PROOF_PROVER_H
#define MOORE_PUZZLE_PROOF_PROVER_H

#include "puzzle/proof/certify.h"
#include "puzzle/search/results.h"

struct prover;

/* The prover needs prover_free even if this fails. `certificate` may be NULL. */
moore_status prover_new(const moore_puzzle *puzzle, const moore_folder_sink *certificate,
                        struct results *results, struct job *job, struct prover **made);
void prover_free(struct prover *prover);

/* Puts into the results the best answer of up to `max_population` cells that meets the goal at this
 * generation, or proves that there is none. Generations are independent, and may be solved in any
 * order, except that a certificate takes them from 1 up. */
moore_status prover_solve_generation(struct prover *prover, uint64_t generation,
                                     uint64_t max_population);

/* The same, but any answer will do. */
moore_status prover_find_any(struct prover *prover, uint64_t generation, uint64_t max_population);

/* Puts into the results every such answer that does not meet the goal sooner. It certifies nothing.
 */
moore_status prover_find_all(struct prover *prover, uint64_t generation, uint64_t max_population);

#endif
