/* The player. It knows what a position shows, and nothing else. Where no cell is safe, it takes the
 * first of these that applies:
 *
 *   1. a region that nothing outside can ever help with is played perfectly (regions.c);
 *   2. with few layouts left, so is the whole game (endgame.h);
 *   3. a 50/50 that can never be avoided is taken now, for what it reveals (fifty_fifty.c);
 *   4. each likely cell is judged by the positions that it can lead to (lookahead.c). */
#ifndef MOORE_MINES_PLAYER_PLAYER_H
#define MOORE_MINES_PLAYER_PLAYER_H

#include "mines/odds/counter.h"
#include "mines/player/endgame.h"

/* An undecided cell, in the position that needs a guess. */
struct choice {
    uint32_t cell;
    double safety;
    double risk_avoided; /* the chance of a loss to a 50/50 that opening it would prevent */
    double score_bound;  /* an upper bound on its score */
    bool is_fixed;       /* the hints alone say how many mines it and some others hold */
    bool is_fifty_fifty, is_visited;
};

/* A choice that look_ahead has yet to score. */
struct candidate {
    int64_t rank;   /* its score_bound, rounded */
    uint32_t index; /* of the choice */
};

struct player {
    struct counter counter;
    struct endgame endgame;
    ARRAY(struct choice) choices; /* in reading order */
    ARRAY(uint32_t) index;        /* by cell: its choice, if it has one */
    ARRAY(uint32_t) queue;
    ARRAY(struct candidate) candidates;
    struct scaled layouts;
    double variance; /* see evaluate.h */
};

void player_init(struct player *player, struct job *job);
void player_release(struct player *player);

/* Counts, and decides every cell that is certain. `fits` says whether any layout does. */
moore_status player_deduce(struct player *player, bool *fits);

/* For when player_deduce has left cells undecided and none safe. The guess does not depend on the
 * steps by which the player came to know the position. */
moore_status player_guess(struct player *player, uint32_t *cell);

/* Whether a cell was undecided when the guess began. */
static inline bool player_has_choice(const struct player *player, uint32_t cell) {
    uint32_t index = player->index.at[cell];
    return index < player->choices.count && player->choices.at[index].cell == cell;
}

static inline struct choice *player_choice(const struct player *player, uint32_t cell) {
    return &player->choices.at[player->index.at[cell]];
}

/* The parts of a guess. Those that take a `cell` leave it alone if they do not apply. */
moore_status play_isolated_region(struct player *player, uint32_t *cell);
moore_status play_endgame(struct player *player, uint32_t *cell);
moore_status mark_fifty_fifties(struct player *player, bool *has_any);
moore_status weigh_possible_fifty_fifties(struct player *player, double least_safety);
moore_status look_ahead(struct player *player, bool only_fifty_fifties, uint32_t *cell);

#endif
