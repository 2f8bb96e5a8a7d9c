/* The moves of a round, for undoing them and for stepping through them afterwards. An earlier
 * position is made by playing the moves again. */
#include "tui/play/session.h"

#include <stdlib.h>

moore_game_state history_play(struct session *session, struct player_move move) {
    moore_game *game = session->round.game;
    size_t x = (size_t)move.cell.x, y = (size_t)move.cell.y;
    if (move.is_flag)
        return moore_game_toggle_flag(game, x, y);
    return session_shows(session, move.cell) < MOORE_SHOWS_HIDDEN ? moore_game_chord(game, x, y)
                                                                  : moore_game_reveal(game, x, y);
}

moore_status history_add(struct session *session, struct player_move move) {
    struct history *history = &session->round.history;
    if (history->count == history->capacity) {
        size_t capacity = 2 * history->capacity + 64;
        struct player_move *moves = realloc(history->moves, capacity * sizeof *moves);
        if (!moves)
            return FAIL(&session->call->error, MOORE_OUT_OF_MEMORY, "out of memory");
        history->moves = moves;
        history->capacity = capacity;
    }
    history->moves[history->count++] = move;
    history->played = history->count;
    return MOORE_OK;
}

/* Goes to the position after so many moves, with the cursor on the next. */
static moore_status replay(struct session *session, size_t count) {
    struct round *round = &session->round;
    moore_game *game = NULL;
    TRY(moore_game_new(session->field, &game, &session->call->error));
    moore_game_free(round->game);
    round->game = game;
    for (size_t i = 0; i < count; i++)
        history_play(session, round->history.moves[i]);
    round->history.played = count;
    if (count < round->history.count)
        session->cursor = round->history.moves[count].cell;
    advice_forget(session);
    return MOORE_OK;
}

/* A first click that is sure to be safe is no choice of the player's. */
static size_t first_choice(const struct session *session) {
    return session->has_first || session->dealt;
}

moore_status history_undo(struct session *session) {
    struct round *round = &session->round;
    struct history *history = &round->history;
    if (round->is_paused)
        return MOORE_OK;
    if (history->count <= first_choice(session)) {
        session_say(session, "There is no move to undo.");
        return MOORE_OK;
    }
    if (session_is_in_review(session))
        session->shows_odds = false;
    else
        TRY(replay(session, history->count - 1));
    history->count = history->played;
    round->state = MOORE_GAME_ON;
    round->message[0] = '\0';
    round->undos++;
    if (session->shows_odds)
        advice_find_odds(session);
    return MOORE_OK;
}

moore_status history_step(struct session *session, bool goes_back) {
    struct round *round = &session->round;
    const struct history *history = &round->history;
    if (round->state == MOORE_GAME_ON) {
        session_say(session, "You can step through the game once it is over. Press u to undo.");
        return MOORE_OK;
    }
    size_t next = history->played;
    do {
        if (next == (goes_back ? MIN(first_choice(session), history->count) : history->count))
            return MOORE_OK;
        next = goes_back ? next - 1 : next + 1;
    } while (next < history->count && history->moves[next].is_flag);
    TRY(replay(session, next));
    session_say(session, "%s", session_is_in_review(session) ? "" : round->ending);
    session->shows_odds = session_is_in_review(session) && advice_find_odds(session);
    return MOORE_OK;
}

size_t history_count_openings(const struct history *history, size_t moves) {
    size_t count = 0;
    for (size_t i = 0; i < moves; i++)
        count += !history->moves[i].is_flag;
    return count;
}
