#include "tui/play/session.h"

#include "options/deal.h"
#include "report/progress.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void session_say(struct session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(session->round.message, sizeof session->round.message, format, arguments);
    va_end(arguments);
}

static bool keep_waiting(void *context, const moore_progress *progress) {
    (void)progress;
    struct session *session = context;
    session_say(session, "Working on it. Escape gives up.");
    board_draw(session);
    session->round.message[0] = '\0';
    struct event event = terminal_wait(&session->terminal, 0);
    int key = event.kind == EVENT_KEY ? event.key : 0;
    session->is_over |= event.kind == EVENT_QUIT || key == 'q';
    return !session->is_over && key != TERMINAL_ESCAPE;
}

moore_limits session_limits(struct session *session, double timeout) {
    moore_limits limits = MOORE_LIMITS_INIT;
    limits.timeout = timeout;
    limits.progress = keep_waiting;
    limits.context = session;
    return limits;
}

double session_seconds(const struct session *session) {
    const struct round *round = &session->round;
    return round->seconds + (round->is_timed ? progress_clock() - round->resumed : 0);
}

static void set_clock(struct session *session, bool runs) {
    session->round.seconds = session_seconds(session);
    session->round.resumed = progress_clock();
    session->round.is_timed = runs;
}

void session_pause(struct session *session) {
    struct round *round = &session->round;
    if (round->is_timed || round->is_paused) {
        set_clock(session, round->is_paused);
        round->is_paused = !round->is_paused;
    }
}

int session_shows(const struct session *session, struct point cell) {
    const moore_game *game = session->round.game;
    return game ? moore_position_get(moore_game_position(game), (size_t)cell.x, (size_t)cell.y)
                : MOORE_SHOWS_HIDDEN;
}

static void drop_round(struct session *session) {
    moore_game_free(session->round.game);
    moore_odds_free(session->round.odds);
    free(session->round.history.moves);
    session->round = (struct round){.state = MOORE_GAME_ON};
}

void session_release(struct session *session) {
    drop_round(session);
    moore_field_free(session->dealt);
    session->field = session->dealt = NULL;
}

static void tell_of_win(struct session *session) {
    const struct round *round = &session->round;
    char hints[48] = "", undos[48] = "";
    if (round->hints)
        snprintf(hints, sizeof hints, ", %" PRIu64 " hint%s", round->hints, plural(round->hints));
    if (round->undos)
        snprintf(undos, sizeof undos, ", %" PRIu64 " undo%s", round->undos, plural(round->undos));
    session_say(session, "You won in %.1f s! 3BV %" PRIu64 ", %" PRIu64 " click%s%s%s.",
                round->seconds, session->field_3bv, round->clicks, plural(round->clicks), hints,
                undos);
}

/* Only a round's first ending is scored, so undoing a loss wins nothing. */
static void finish(struct session *session) {
    struct round *round = &session->round;
    uint64_t left = moore_game_cells_left(round->game);
    set_clock(session, false);
    if (!round->ending[0])
        ++*(round->state == MOORE_GAME_LOST ? &session->losses : &session->wins);
    if (round->state == MOORE_GAME_LOST)
        session_say(session, "Boom! You lost, with %" PRIu64 " cell%s to go. Press [ to see why.",
                    left, plural(left));
    else
        tell_of_win(session);
    memcpy(round->ending, round->message, sizeof round->ending);
}

static moore_status reveal(struct session *session) {
    struct round *round = &session->round;
    struct player_move move = {session->cursor, false};
    uint64_t before = moore_game_cells_left(round->game);
    round->state = history_play(session, move);
    round->clicks++;
    if (round->state == MOORE_GAME_ON && moore_game_cells_left(round->game) == before)
        return MOORE_OK;
    TRY(history_add(session, move));
    advice_forget(session);
    if (round->state != MOORE_GAME_ON)
        finish(session);
    else if (session->shows_odds)
        advice_find_odds(session);
    return MOORE_OK;
}

/* Deals for a first click at the cursor. If there is then no field, it has said why. */
static moore_status deal(struct session *session) {
    moore_deal_options *options = &session->deal;
    options->first_x = (size_t)session->cursor.x;
    options->first_y = (size_t)session->cursor.y;
    moore_limits limits = session_limits(session, deal_time_limit(options));
    moore_status status = moore_deal(options, &limits, &session->dealt, &session->call->error);
    session->field = session->dealt;
    if (status == MOORE_TIMED_OUT || status == MOORE_CANCELLED)
        session_say(session, "Gave up on dealing a field for this click.");
    else if (status == MOORE_IMPOSSIBLE)
        session_say(session, "Every field needs a guess after this click. Try another, or g.");
    else
        return status;
    return MOORE_OK;
}

static moore_status begin(struct session *session) {
    if (!session->field)
        TRY(deal(session));
    if (!session->field)
        return MOORE_OK;
    TRY(moore_field_3bv(session->field, NULL, &session->field_3bv, &session->call->error));
    return moore_game_new(session->field, &session->round.game, &session->call->error);
}

moore_status session_open(struct session *session) {
    if (!session->round.game)
        TRY(begin(session));
    if (session->round.game && session_is_on(session)) {
        set_clock(session, true);
        TRY(reveal(session));
    }
    return MOORE_OK;
}

moore_status session_flag(struct session *session) {
    struct round *round = &session->round;
    if (!round->game) {
        session_say(session, "Open a cell first: it is sure to be safe.");
    } else if (session_is_on(session)) {
        set_clock(session, true);
        round->clicks++;
        struct player_move move = {session->cursor, true};
        history_play(session, move);
        if (session_shows(session, move.cell) >= MOORE_SHOWS_HIDDEN)
            TRY(history_add(session, move));
    }
    return MOORE_OK;
}

/* A first click that is known is made for the player, before the clock starts. */
static moore_status start_round(struct session *session, bool knows_first) {
    drop_round(session);
    if (knows_first)
        session->cursor = (struct point){(int)session->deal.first_x, (int)session->deal.first_y};
    board_follow_cursor(session, 0);
    if (knows_first || session->field)
        TRY(begin(session));
    return knows_first && session->round.game ? reveal(session) : MOORE_OK;
}

static moore_status load(struct session *session) {
    moore_deal_options *options = &session->deal;
    size_t index = (size_t)(options->number % moore_minefields_count(session->loaded));
    moore_click first;
    TRY(first_click_read(session->call, session->loaded, index, &session->has_first, &first));
    session->field = moore_minefields_at(session->loaded, index);
    options->width = moore_field_width(session->field);
    options->height = moore_field_height(session->field);
    options->mines = moore_field_population(session->field);
    options->first_x = first.x;
    options->first_y = first.y;
    return MOORE_OK;
}

moore_status session_start(struct session *session) {
    session_release(session);
    if (session->loaded)
        TRY(load(session));
    session->size = (struct point){(int)session->deal.width, (int)session->deal.height};
    session->cursor = (struct point){session->size.x / 2, session->size.y / 2};
    session->shows_odds = false;
    /* Following the cursor from here puts it in the middle of the screen. */
    board_follow_cursor(session, session->terminal.width);
    return start_round(session, session->has_first);
}

moore_status session_next(struct session *session) {
    session->deal.number += session->field != NULL;
    return session_start(session);
}

moore_status session_retry(struct session *session) {
    session->shows_odds = false;
    return start_round(session, session->has_first || session->dealt);
}
