/* Random small puzzles, for the library and for the brute force. */
#ifndef MOORE_TESTS_SUPPORT_TWINS_H
#define MOORE_TESTS_SUPPORT_TWINS_H

#include "moore/solve.h"
#include "oracle/puzzle_brute.h"
#include "puzzle/puzzle.h"

enum { CELLS = BRUTE_SIDE * BRUTE_SIDE };

/* One puzzle in both forms. */
struct twin {
    struct brute_puzzle brute;
    moore_puzzle puzzle;
    struct point red[CELLS + 1], alive[CELLS], target[CELLS], either[CELLS];
};

void make_twin(uint64_t *seed, bool is_life, int most_red, struct twin *twin);

/* Makes `puzzle` from `brute`. */
void translate_twin(struct twin *twin);

/* Frees the solution too. */
void assert_agrees(const moore_puzzle *puzzle, moore_solution *solution,
                   struct brute_answer expected);

#endif
