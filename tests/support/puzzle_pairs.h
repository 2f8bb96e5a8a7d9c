/* Random small puzzles, for the library and for the brute force. */
#ifndef MOORE_TESTS_SUPPORT_PUZZLE_PAIRS_H
#define MOORE_TESTS_SUPPORT_PUZZLE_PAIRS_H

#include "moore/solve.h"
#include "oracle/puzzle_brute.h"
#include "puzzle/puzzle.h"

enum { CELLS = BRUTE_SIDE * BRUTE_SIDE };

/* One puzzle in both forms. */
struct puzzle_pair {
    struct brute_puzzle brute;
    moore_puzzle puzzle;
    struct point red[CELLS + 1], alive[CELLS], target[CELLS], either[CELLS];
};

void random_puzzle_pair(uint64_t *seed, bool is_life, int most_red, struct puzzle_pair *pair);

/* Likewise, in a red box of up to 4x4, and mostly with a symmetry, a generation up to 4, or both.
 */
void random_strict_puzzle_pair(uint64_t *seed, bool is_life, struct puzzle_pair *pair);

/* Makes `puzzle` from `brute`. */
void puzzle_pair_translate(struct puzzle_pair *pair);

/* The brute force's number for an answer that the library has drawn. */
uint32_t candidate_of(const moore_puzzle *puzzle, const char *answer);

/* Frees the solution too. */
void assert_agrees(const moore_puzzle *puzzle, moore_solution *solution,
                   struct brute_answer expected);

#endif
