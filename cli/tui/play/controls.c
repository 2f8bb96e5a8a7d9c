/* What the keys and the mouse do. */
#include "tui/play/session.h"

#include "options/deal.h"

#include <ctype.h>
#include <math.h>

enum { MARGIN = 2 /* cells kept in sight beyond the cursor */, STRIDE = 5, WHEEL_ROWS = 3 };

static void move_cursor(struct session *session, int dx, int dy) {
    session->cursor = (struct point){clamp(session->cursor.x + dx, 0, session->size.x - 1),
                                     clamp(session->cursor.y + dy, 0, session->size.y - 1)};
}

/* Takes the view along, so that the cursor keeps its place on the screen. */
static void scroll(struct session *session, int dx, int dy) {
    session->view.first.x += dx;
    session->view.first.y += dy;
    move_cursor(session, dx, dy);
}

static bool take_move_key(struct session *session, int key, int steps) {
    static const struct {
        int arrow, vi, wasd, page, dx, dy;
    } ways[] = {{TERMINAL_LEFT, 'h', 'a', TERMINAL_HOME, -1, 0},
                {TERMINAL_DOWN, 'j', 's', TERMINAL_PAGE_DOWN, 0, 1},
                {TERMINAL_UP, 'k', 'w', TERMINAL_PAGE_UP, 0, -1},
                {TERMINAL_RIGHT, 'l', 'd', TERMINAL_END, 1, 0}};
    for (size_t i = 0; i < LENGTH(ways); i++) {
        if (key == ways[i].page)
            scroll(session, ways[i].dx * session->view.columns, ways[i].dy * session->view.rows);
        else if (key == ways[i].arrow || key == ways[i].vi || key == ways[i].wasd)
            move_cursor(session, ways[i].dx * steps, ways[i].dy * steps);
        else
            continue;
        return true;
    }
    return false;
}

/* Leaves any file behind, and deals by the options as they now are. */
static moore_status deal_afresh(struct session *session) {
    session->deal.number += session->field != NULL;
    session_release(session);
    moore_minefields_free(session->loaded);
    session->loaded = NULL;
    return session_start(session);
}

static moore_status choose_level(struct session *session, struct level level) {
    session->deal.width = level.width;
    session->deal.height = level.height;
    session->deal.mines = level.mines;
    session->has_first = false;
    return deal_afresh(session);
}

static moore_status toggle_no_guess(struct session *session) {
    if (session->loaded) {
        session_say(session, "These fields come from a file. Press 1, 2 or 3 to be dealt others.");
        return MOORE_OK;
    }
    session->deal.no_guess = !session->deal.no_guess;
    return deal_afresh(session);
}

static void toggle_odds(struct session *session) {
    if (session_is_on(session))
        session->shows_odds = !session->shows_odds && advice_find_odds(session);
}

static moore_status take_key(struct session *session, int key) {
    bool is_capital = key >= 'A' && key <= 'Z';
    key = is_capital ? tolower(key) : key;
    if (take_move_key(session, key, is_capital ? STRIDE : 1))
        return MOORE_OK;
    if (key >= '1' && key < '1' + LEVEL_COUNT)
        return choose_level(session, levels[key - '1']);
    switch (key) {
    case ' ':
    case TERMINAL_ENTER:
        return session_open(session);
    case 'n':
        return session_next(session);
    case 'r':
        return session_retry(session);
    case 'g':
        return toggle_no_guess(session);
    case 'f':
        return session_flag(session);
    case 'u':
        return history_undo(session);
    case '[':
    case ']':
        return history_step(session, key == '[');
    case 'x':
        advice_save_position(session);
        break;
    case '?':
        advice_give_hint(session);
        break;
    case 'o':
        toggle_odds(session);
        break;
    case 'p':
        session_pause(session);
        break;
    case 'q':
        session->is_over = true;
        break;
    default:
        break;
    }
    return MOORE_OK;
}

static moore_status take_press(struct session *session, struct event event) {
    struct point screen = {event.x, event.y};
    if (event.button == BUTTON_WHEEL_UP || event.button == BUTTON_WHEEL_DOWN) {
        if (session->view.rows < session->size.y)
            scroll(session, 0, event.button == BUTTON_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS);
        return MOORE_OK;
    }
    if (board_face_is_at(session, screen))
        return session_next(session);
    if (!board_cell_at(session, screen, &session->cursor))
        return MOORE_OK;
    if (event.button == BUTTON_RIGHT)
        return session_flag(session);
    if (event.button == BUTTON_LEFT || session_shows(session, session->cursor) < MOORE_SHOWS_HIDDEN)
        return session_open(session);
    return MOORE_OK;
}

moore_status controls_run(struct session *session) {
    TRY(session_start(session));
    while (!session->is_over) {
        advice_tell_odds(session);
        board_draw(session);
        double tick = session->round.is_timed ? 1 - fmod(session_seconds(session), 1) : INFINITY;
        struct event event = terminal_wait(&session->terminal, tick);
        bool is_move = event.kind == EVENT_KEY || event.kind == EVENT_PRESS;
        if (is_move && (session->round.state == MOORE_GAME_ON || session_is_in_review(session)))
            session->round.message[0] = '\0';
        if (is_move)
            TRY(event.kind == EVENT_KEY ? take_key(session, event.key)
                                        : take_press(session, event));
        session->is_over |= event.kind == EVENT_QUIT;
        /* The field must not slide away from under the mouse. */
        board_follow_cursor(session, event.kind == EVENT_KEY ? MARGIN : 0);
    }
    return MOORE_OK;
}
