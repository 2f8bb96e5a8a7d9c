/* Measuring how often the best move of moore/position.h wins. */
#ifndef MOORE_AUTOPLAY_H
#define MOORE_AUTOPLAY_H

#include "moore/game.h"

/* Plays `games` of the seed's fields, from `deal->number` on. Each starts with the deal's first
 * click, and goes on as moore_position_best_move would. `wins` is 0 unless all of them were played.
 */
MOORE_API moore_status moore_autoplay(const moore_deal_options *deal, uint64_t games,
                                      const moore_limits *limits, uint64_t *wins,
                                      moore_error *error);

/* How one game went. It will never have more members. */
typedef struct moore_playout {
    moore_click last;    /* the mine that was hit, if the game was lost */
    uint64_t guesses;    /* after the first click */
    uint64_t cells_left; /* 0 if it was won */
} moore_playout;

/* Plays one given field in the same way. `first` lies within it, and may hit a mine. */
MOORE_API moore_status moore_autoplay_field(const moore_field *field, moore_click first,
                                            const moore_limits *limits, moore_playout *playout,
                                            moore_error *error);

#endif
