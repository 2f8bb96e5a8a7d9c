/* One thread's cache in front of the transposition table, for the states of the first lookup.
 *
 * Most candidates come to one of a few states. These are kept whole, so a run that joins one needs
 * neither the table nor a second run to compare with. */
#ifndef MOORE_PUZZLE_SEARCH_PRUNE_RECENT_H
#define MOORE_PUZZLE_SEARCH_PRUNE_RECENT_H

#include "puzzle/search/bitboard.h"

enum { RECENT_WORDS = 21 }; /* larger states are not kept */

struct recent_state {
    int32_t left, top, width, height;
    uint64_t meetings; /* for recent_meet */
    uint64_t rows[RECENT_WORDS];
};

/* All zero holds nothing. */
struct recent_states {
    ARRAY(struct recent_state) slots; /* their count is 0 or a power of 2 */
};

/* Forgets all, and makes room for about `wanted` states if the job can well afford that. */
void recent_restart(struct recent_states *recent, uint64_t wanted, struct job *job);
void recent_release(struct recent_states *recent, struct job *job);

/* The state is not empty. */
bool recent_holds(const struct recent_states *recent, uint64_t hash, const struct bitboard *state);
void recent_add(struct recent_states *recent, uint64_t hash, const struct bitboard *state);

/* Adds the state unless it is held, and returns a counter that is 0 when it is added, for the
 * caller's use. Returns NULL if the state cannot be kept. */
uint64_t *recent_meet(struct recent_states *recent, uint64_t hash, const struct bitboard *state);

#endif
