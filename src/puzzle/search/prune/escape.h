/* Spotting ships that leave a B3/S23 pattern for good. The proof is that of reference/track.h; this
 * only finds the ships quickly. */
#ifndef MOORE_PUZZLE_SEARCH_PRUNE_ESCAPE_H
#define MOORE_PUZZLE_SEARCH_PRUNE_ESCAPE_H

#include "puzzle/search/bitboard.h"
#include "reference/track.h"

enum { DIAGONALS = DIRECTION_COUNT / 2 };

/* Follows one run. It starts with the first two members set. */
struct escape_check {
    struct stepper stepper;
    const int64_t *goal_fronts; /* one for each direction */
    int32_t fronts[DIAGONALS];  /* at the last check */
    struct bitboard ship, phase;
    struct cell_set cells; /* the ship again */
};

void escape_check_release(struct escape_check *check);

/* Sets `escapes` if the bitboard has ships that nothing can catch, and that stay beyond one of the
 * goal's fronts. It notices them when it was called `since` generations before. */
moore_status escape_check(struct scratch *scratch, struct escape_check *check,
                          const struct bitboard *board, unsigned since, bool *escapes);

#endif
