/* From a puzzle to a formula. Certificates hold proofs about the very clauses made here, so any
 * change to them is a new ENCODING_VERSION, and the old one stays. See docs/proofs.md. */
#ifndef MOORE_PUZZLE_PROOF_ENCODE_H
#define MOORE_PUZZLE_PROOF_ENCODE_H

#include "puzzle/proof/transition.h"
#include "puzzle/puzzle.h"

enum { ENCODING_VERSION = 1, MARGIN_MAX = 1 << 28 };

/* Under transport, the red box is cut into ranks: its columns or its rows, whichever lie more
 * nearly across the shift, numbered from 1 at the back. Any other goal has one rank, which is all.
 */
uint64_t rank_count(const moore_puzzle *puzzle);

/* Does an answer of up to so many cells, whose foremost rank is one of these, meet the goal at
 * exactly this generation, as far as can be seen within a margin around the goal's cells? It must
 * have the puzzle's symmetry, and if the puzzle names a generation, not meet the goal sooner. */
struct question {
    uint64_t generation;            /* from 1 */
    uint64_t first_rank, last_rank; /* from 1 to rank_count */
    uint64_t max_population;        /* UINT64_MAX for any */
    uint64_t margin;                /* up to MARGIN_MAX */
};

/* Every answer is a model. With too small a margin, other candidates may be models too. */
struct formula {
    struct cnf cnf;
    ARRAY(literal) red; /* one for each red cell; some may be constants */
};

/* `transition` has the puzzle's rule. The formula needs formula_release even if this fails. */
moore_status formula_encode(struct formula *formula, const moore_puzzle *puzzle,
                            const struct transition *transition, struct question question,
                            struct job *job);
void formula_release(struct formula *formula);

/* How many red cells would be variables. This is far cheaper than encoding. */
moore_status formula_count_choices(const moore_puzzle *puzzle, const struct transition *transition,
                                   struct question question, struct job *job, size_t *count);

#endif
