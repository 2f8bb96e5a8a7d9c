/* One run of `moore mines play`: the game on the screen, and what the player has done with it.
 * session.c holds the moves, history.c the earlier ones, advice.c the hints, board.c and glyph.c
 * the picture, and controls.c the input. */
#ifndef MOORE_CLI_TUI_PLAY_SESSION_H
#define MOORE_CLI_TUI_PLAY_SESSION_H

#include "command.h"
#include "tui/terminal/terminal.h"

struct point {
    int x, y;
};

/* Where the field is on the screen. */
struct viewport {
    struct point screen; /* of the first cell that is shown */
    struct point first;  /* which cell that is */
    int columns, rows, cell_width;
};

/* Opening a hint chords on it. */
struct player_move {
    struct point cell;
    bool is_flag;
};

/* The moves that changed something. */
struct history {
    struct player_move *moves; /* from malloc */
    size_t count, capacity;
    size_t played; /* in the game on the screen: fewer than all during a review */
};

enum { MESSAGE_SIZE = 160 };

/* One attempt at a field. */
struct round {
    moore_game *game; /* NULL until the first click has been made, for which the field is dealt */
    moore_game_state state;
    double seconds, resumed; /* the time before the clock last started, and when that was */
    bool is_timed, is_paused;
    uint64_t clicks, hints, undos;
    struct history history;

    moore_odds *odds; /* of the position as it stands, or NULL */
    bool has_suggestion;
    struct point suggestion;
    char message[MESSAGE_SIZE];
    char ending[MESSAGE_SIZE]; /* what was said when the game last ended, or empty */
};

struct session {
    struct call *call;
    struct terminal terminal;
    struct viewport view;
    struct point size, cursor;
    bool shows_odds, is_over;
    uint64_t wins, losses;

    moore_deal_options deal;
    bool has_first;           /* the first click is `deal`'s, and is made for the player */
    moore_minefields *loaded; /* played in turn, in place of dealing; or NULL */
    moore_field *dealt;
    const moore_field *field; /* from either, or NULL */
    uint64_t field_3bv;

    struct round round;
};

/* A function that returns a status fails only for what ends the session. */

/* Starts on the field that `deal.number` counts. */
moore_status session_start(struct session *session);
moore_status session_next(struct session *session);
moore_status session_retry(struct session *session);
void session_release(struct session *session);

/* These work at the cursor. */
moore_status session_open(struct session *session);
moore_status session_flag(struct session *session);

void session_pause(struct session *session);
double session_seconds(const struct session *session);

static inline bool session_is_on(const struct session *session) {
    return session->round.state == MOORE_GAME_ON && !session->round.is_paused;
}

/* Whether the game is over, and the screen shows the position before one of its moves. */
static inline bool session_is_in_review(const struct session *session) {
    return session->round.history.played < session->round.history.count;
}

/* What a cell shows, as in a position. */
int session_shows(const struct session *session, struct point cell);

__attribute__((format(printf, 2, 3))) void session_say(struct session *session, const char *format,
                                                       ...);

/* Limits for a wait during which the screen stays alive, and Escape gives up. */
moore_limits session_limits(struct session *session, double timeout);

moore_game_state history_play(struct session *session, struct player_move move);
moore_status history_add(struct session *session, struct player_move move);

/* Takes back the last move, or in a review all from the one that is shown, and play goes on. */
moore_status history_undo(struct session *session);

/* Moves a review to the next or the previous move that opened something. */
moore_status history_step(struct session *session, bool goes_back);

/* How many of the first moves opened something. */
size_t history_count_openings(const struct history *history, size_t moves);

/* For when the position has changed. */
void advice_forget(struct session *session);

/* Writes the position without its flags to a new file, and says which. */
void advice_save_position(struct session *session);

/* Works out `round.odds`, or says why not. */
bool advice_find_odds(struct session *session);

/* Gives the risk at the cursor, if the odds are shown and there is nothing else to say. In a
 * review, it tells how good the move there was. */
void advice_tell_odds(struct session *session);

/* Moves the cursor to a safe cell, or else to the best guess. */
void advice_give_hint(struct session *session);

/* Fits the viewport to the terminal, with `margin` cells in sight beyond the cursor. */
void board_follow_cursor(struct session *session, int margin);
void board_draw(const struct session *session);
bool board_cell_at(const struct session *session, struct point screen, struct point *cell);
bool board_face_is_at(const struct session *session, struct point screen);

/* How one cell looks. */
struct glyph {
    char text[12]; /* one column wide, or two for a percentage */
    bool is_percentage, has_cursor;
    struct style style;
};
struct glyph glyph_of(const struct session *session, struct point cell);

/* Plays until the player leaves. */
moore_status controls_run(struct session *session);

#endif
