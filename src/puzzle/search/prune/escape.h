/* Spotting ships that leave a B3/S23 pattern for good. The proof is that of reference/track.h; this
 * only finds the ships quickly. */
#ifndef MOORE_PUZZLE_SEARCH_PRUNE_ESCAPE_H
#define MOORE_PUZZLE_SEARCH_PRUNE_ESCAPE_H

#include "puzzle/search/bitboard.h"
#include "reference/track.h"

enum { DIAGONALS = DIRECTION_COUNT / 2, SHIP_PERIOD = 4, KNOWN_SHIPS = 128, KNOWN_SHIP_WORDS = 8 };

/* Ships that travel together, and that nothing can catch. */
struct escape {
    const struct bitboard *ship;
    struct track track;
    int diagonal; /* the index of the direction in which it leads */
    int64_t rest; /* no other cell is further in that direction */
};

/* Follows one run. It starts with the stepper set. */
struct escape_check {
    struct stepper stepper;
    int32_t fronts[DIAGONALS]; /* at the last check */
    struct escape found[DIAGONALS];
    size_t count;

    struct bitboard leaders[DIAGONALS], phase;
    struct cell_set cells;
    struct known_ship {
        int32_t width, height;
        uint64_t rows[KNOWN_SHIP_WORDS];
        struct track track; /* with the shape's corner at 0,0 */
    } known[KNOWN_SHIPS];   /* a cache of small ones, by the shape's hash */
};

void escape_check_restart(struct escape_check *check);
void escape_check_release(struct escape_check *check);

/* Lists in `found` the ships that escape from a bitboard that is not empty. It notices them when it
 * was called `since` generations before. */
moore_status escape_check(struct scratch *scratch, struct escape_check *check,
                          const struct bitboard *board, unsigned since);

#endif
