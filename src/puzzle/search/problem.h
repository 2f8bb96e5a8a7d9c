/* What the threads of a search share: the puzzle, in the form that they need, and the results. */
#ifndef MOORE_PUZZLE_SEARCH_PROBLEM_H
#define MOORE_PUZZLE_SEARCH_PROBLEM_H

#include "puzzle/search/prune/class_filter.h"
#include "puzzle/search/prune/escape.h"
#include "puzzle/search/prune/transpositions.h"
#include "puzzle/search/results.h"

struct problem {
    const moore_puzzle *puzzle;
    const moore_solve_options *search;
    size_t max_population;    /* no more than there are red cells */
    uint64_t max_generations; /* UINT64_MAX for all */
    const struct kernel *kernel;
    struct circuit circuit;

    struct bitboard alive, red, target; /* as in the puzzle */
    struct bitboard alive_next;         /* what the first of them becomes in a generation */
    struct bounds red_box;
    int32_t sample_side; /* a sample is dropped once it is wider or higher */

    /* The cells that may be alive when the goal is met, whatever the answer. */
    ARRAY(struct point) goal_cells;
    struct bounds goal_box; /* NO_BOUNDS if there are none */
    int64_t goal_fronts[DIRECTION_COUNT];
    struct bitboard goal; /* the same cells */

    int32_t reach; /* of a map: as problem_reach */

    struct results *results;
    struct transpositions transpositions;
    struct class_filter filter; /* of a map by enumeration */
};

/* The problem needs problem_release even if this fails. */
moore_status problem_init(struct problem *problem, const moore_puzzle *puzzle,
                          const moore_solve_options *search, struct results *results,
                          struct job *job);
void problem_release(struct problem *problem, struct job *job);

/* How far a map goes, in x and in y. A ship has destinations without end, so with no bound on the
 * generations there must be one on the shift. */
int32_t problem_reach(const moore_puzzle *puzzle, const moore_solve_options *search);

static inline struct points problem_goal_cells(const struct problem *problem) {
    return (struct points){problem->goal_cells.at, problem->goal_cells.count};
}

#endif
