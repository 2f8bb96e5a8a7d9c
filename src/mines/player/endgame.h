/* Perfect play where few layouts are left: list them all, and search for the move that wins in the
 * most. A state of the game is the set of layouts that agree with all that has been seen.
 *
 * The search is expectimax in whole numbers of layouts, with branch and bound, and a transposition
 * table whose keys are Zobrist hashes of the sets. */
#ifndef MOORE_MINES_PLAYER_ENDGAME_H
#define MOORE_MINES_PLAYER_ENDGAME_H

#include "mines/odds/known.h"

enum { ENDGAME_CELLS = 64, ENDGAME_LANES = 16, ENDGAME_MINE = 0xFF };

/* Undecided cells that no other undecided cell touches or shares a hint with. Those next to a hint
 * come first. */
struct region {
    uint32_t cells[ENDGAME_CELLS];
    unsigned count;
    int mines;
};

struct table_entry;

struct endgame {
    struct job *job;
    unsigned cells, row_size; /* the second is rounded up to ENDGAME_LANES */

    /* A row for each layout: the undecided mines round each cell, or ENDGAME_MINE. */
    ARRAY(uint8_t) rows;
    ARRAY(uint32_t) layouts, scratch; /* each state is a run of `layouts` */
    ARRAY(struct table_entry) table;
    uint64_t search_number;
};

/* Start from zero but for `job`. */
void endgame_release(struct endgame *endgame);

/* Lists the region's layouts, unless there are more than `most`: then the list is empty. */
moore_status endgame_list(struct endgame *endgame, struct known *known, const struct region *region,
                          size_t most);

/* Finds the best of the listed region's cells, by its index there. No cell may be safe. */
moore_status endgame_search(struct endgame *endgame, unsigned *best);

#endif
