/* Dealing minefields, and playing on them. See docs/minesweeper.md. */
#ifndef MOORE_GAME_H
#define MOORE_GAME_H

#include "moore/mines.h"
#include "moore/position.h"

/* Dealing */

typedef enum moore_rules {
    MOORE_RULES_CLASSIC, /* the first cell clicked is no mine */
    MOORE_RULES_MODERN   /* nor is any of its neighbours */
} moore_rules;

/* Start from MOORE_DEAL_OPTIONS_INIT, which lets later versions add members. */
typedef struct moore_deal_options {
    size_t size;          /* sizeof(moore_deal_options) */
    size_t width, height; /* of at most 2^28 cells */
    uint64_t mines;
    size_t first_x, first_y;
    moore_rules rules;
    bool no_guess;    /* logic alone must clear the field from the first click */
    const char *seed; /* default: "moore" */
    uint64_t number;  /* which of the seed's fields */
} moore_deal_options;

#define MOORE_DEAL_OPTIONS_INIT                                                                    \
    { sizeof(moore_deal_options), 0, 0, 0, 0, 0, MOORE_RULES_CLASSIC, false, NULL, 0 }

/* Fails, as moore_deal would, unless the first click lies in the field and the mines fit. */
MOORE_API moore_status moore_deal_check(const moore_deal_options *options, moore_error *error);

/* Deals a field that depends on the options alone, on every platform. Without `no_guess`, each one
 * that the rules allow is equally likely.
 *
 * With it, MOORE_IMPOSSIBLE means that every layout is proved to need a guess. Where it can
 * neither find a field nor prove that, the search runs until a limit stops it. */
MOORE_API moore_status moore_deal(const moore_deal_options *options, const moore_limits *limits,
                                  moore_field **field, moore_error *error);

/* Playing */

typedef struct moore_game moore_game;

typedef enum moore_game_state {
    MOORE_GAME_ON,
    MOORE_GAME_WON, /* every safe cell is revealed */
    MOORE_GAME_LOST
} moore_game_state;

/* Starts with every cell hidden. The game does not refer to `field` afterwards. */
MOORE_API moore_status moore_game_new(const moore_field *field, moore_game **game,
                                      moore_error *error);
MOORE_API void moore_game_free(moore_game *game);

/* What the player sees. It belongs to the game, and follows each move. A mine that was stepped on
 * stays hidden in it. */
MOORE_API const moore_position *moore_game_position(const moore_game *game);

/* The flags that are set, and the safe cells that are not yet revealed. */
MOORE_API uint64_t moore_game_flags(const moore_game *game);
MOORE_API uint64_t moore_game_cells_left(const moore_game *game);

/* Each move returns the state that follows. It does nothing outside the field, on a cell that it
 * does not suit, or once the game is over. */

/* Reveals a hidden cell. A zero reveals its neighbours in turn, even those that are flagged. */
MOORE_API moore_game_state moore_game_reveal(moore_game *game, size_t x, size_t y);

/* Sets a flag on a hidden cell, or takes one away. */
MOORE_API moore_game_state moore_game_toggle_flag(moore_game *game, size_t x, size_t y);

/* Reveals the hidden neighbours of a hint that has just that many flags round it. */
MOORE_API moore_game_state moore_game_chord(moore_game *game, size_t x, size_t y);

/* Whether the game was lost on the mine in this cell. */
MOORE_API bool moore_game_blew_up(const moore_game *game, size_t x, size_t y);

/* Bechtel's Board Benchmark Value: the fewest clicks that clear the field, without chording. */
MOORE_API moore_status moore_field_3bv(const moore_field *field, const moore_limits *limits,
                                       uint64_t *clicks, moore_error *error);

#endif
