/* Hints and odds. They come from what the player can see, without the flags, which may be wrong. */
#include "tui/play/session.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

static const double time_limit = 5;

static moore_status make_visible_position(const struct session *session,
                                          moore_position **position) {
    TRY(moore_position_new(session->deal.width, session->deal.height, session->deal.mines, position,
                           NULL));
    for (struct point cell = {0, 0}; cell.y < session->size.y; cell.y++)
        for (cell.x = 0; cell.x < session->size.x; cell.x++)
            if (session_shows(session, cell) < MOORE_SHOWS_HIDDEN)
                moore_position_set(*position, (size_t)cell.x, (size_t)cell.y,
                                   session_shows(session, cell));
    return MOORE_OK;
}

void advice_save_position(struct session *session) {
    char name[48];
    struct stat file;
    unsigned number = 0;
    do
        snprintf(name, sizeof name, "position-%u.mine", ++number);
    while (lstat(name, &file) == 0);

    moore_position *position = NULL;
    moore_error error = {.message = "out of memory"};
    struct output output;
    moore_status status = output_open(&output, name, &error);
    if (status == MOORE_OK)
        status = make_visible_position(session, &position);
    if (status == MOORE_OK)
        status = moore_position_write(position, output_sink(&output), &error);
    if (output_close(&output, status, &error) == MOORE_OK)
        session_say(session, "Saved. Try: moore mines solve %s", name);
    else
        session_say(session, "Not saved: %.140s.", error.message);
    moore_position_free(position);
}

void advice_forget(struct session *session) {
    moore_odds_free(session->round.odds);
    session->round.odds = NULL;
    session->round.has_suggestion = false;
}

bool advice_find_odds(struct session *session) {
    struct round *round = &session->round;
    if (!round->game) {
        session_say(session, "The first cell is always safe.");
    } else if (!round->odds) {
        moore_position *position = NULL;
        moore_limits limits = session_limits(session, time_limit);
        if (make_visible_position(session, &position) != MOORE_OK ||
            moore_position_odds(position, &limits, &round->odds, NULL) != MOORE_OK)
            session_say(session, "Gave up on working out the odds of this position.");
        round->hints += round->odds != NULL;
        moore_position_free(position);
    }
    session->shows_odds &= round->odds != NULL;
    return round->odds != NULL;
}

static double odds_at(const struct session *session, struct point cell) {
    return moore_odds_at(session->round.odds, (size_t)cell.x, (size_t)cell.y);
}

/* To three digits, which never make a risk look certain. */
static double percent_at(const struct session *session, struct point cell) {
    return fmin(100 * odds_at(session, cell), 99.9);
}

/* The cell with the greatest risk among those that a move opens: one, or several for a chord. */
static struct point riskiest_opened(const struct session *session, struct point move) {
    struct point riskiest = move;
    for (int i = 0; i < 9 && session_shows(session, move) < MOORE_SHOWS_HIDDEN; i++) {
        struct point cell = {move.x + i % 3 - 1, move.y + i / 3 - 1};
        if (session_shows(session, cell) == MOORE_SHOWS_HIDDEN &&
            odds_at(session, cell) > odds_at(session, riskiest))
            riskiest = cell;
    }
    return riskiest;
}

static void describe_choice(const struct session *session, struct point taken, char *text,
                            size_t capacity) {
    size_t safe = 0;
    struct point safest = taken;
    for (struct point cell = {0, 0}; cell.y < session->size.y; cell.y++)
        for (cell.x = 0; cell.x < session->size.x; cell.x++) {
            double odds = odds_at(session, cell);
            safe += odds == 0;
            safest = odds >= 0 && odds < odds_at(session, safest) ? cell : safest;
        }
    if (safe)
        snprintf(text, capacity, "%zu cell%s safe", safe, safe == 1 ? " was" : "s were");
    else
        snprintf(text, capacity, "No cell was safe; the least risk was %.3g%%",
                 percent_at(session, safest));
}

static void judge_move(struct session *session) {
    const struct history *history = &session->round.history;
    struct point taken = riskiest_opened(session, session->cursor);
    char risk[32], choice[64];
    if (odds_at(session, taken) == 0 || odds_at(session, taken) == 1)
        snprintf(risk, sizeof risk, odds_at(session, taken) == 0 ? "safe" : "a certain mine");
    else
        snprintf(risk, sizeof risk, "a risk of %.3g%%", percent_at(session, taken));
    describe_choice(session, taken, choice, sizeof choice);
    session_say(session, "Move %zu of %zu: %s. %s.",
                history_count_openings(history, history->played + 1),
                history_count_openings(history, history->count), risk, choice);
}

void advice_tell_odds(struct session *session) {
    const struct history *history = &session->round.history;
    bool is_in_review = session_is_in_review(session);
    if (!session->shows_odds || !(session_is_on(session) || is_in_review) ||
        session->round.message[0])
        return;
    double odds = odds_at(session, session->cursor);
    struct point move = is_in_review ? history->moves[history->played].cell : (struct point){-1, 0};
    if (move.x == session->cursor.x && move.y == session->cursor.y)
        judge_move(session);
    else if (odds == 0 || odds == 1)
        session_say(session, "This cell is %s.", odds == 0 ? "safe" : "a mine");
    else if (odds > 0)
        session_say(session, "The risk here is %.3g%%.", percent_at(session, session->cursor));
}

static bool find_nearest_safe(const struct session *session, struct point *nearest) {
    long least = -1;
    for (struct point cell = {0, 0}; cell.y < session->size.y; cell.y++) {
        for (cell.x = 0; cell.x < session->size.x; cell.x++) {
            long distance = labs(cell.x - session->cursor.x) + labs(cell.y - session->cursor.y);
            if ((least < 0 || distance < least) && odds_at(session, cell) == 0) {
                least = distance;
                *nearest = cell;
            }
        }
    }
    return least >= 0;
}

static bool find_guess(struct session *session, struct point *guess) {
    moore_position *position = NULL;
    moore_limits limits = session_limits(session, time_limit);
    size_t x = 0, y = 0;
    bool found = false;
    if (make_visible_position(session, &position) != MOORE_OK ||
        moore_position_best_move(position, &limits, &found, &x, &y, NULL) != MOORE_OK)
        found = false;
    moore_position_free(position);
    *guess = (struct point){(int)x, (int)y};
    return found;
}

void advice_give_hint(struct session *session) {
    struct round *round = &session->round;
    if (!session_is_on(session) || !advice_find_odds(session))
        return;
    struct point suggestion;
    if (find_nearest_safe(session, &suggestion)) {
        bool is_flagged = session_shows(session, suggestion) == MOORE_SHOWS_FLAG;
        session_say(session, "This cell is safe%s.", is_flagged ? ", so its flag is wrong" : "");
    } else if (find_guess(session, &suggestion)) {
        session_say(session, "Nothing is certain. This is the best guess, with a risk of %.3g%%.",
                    percent_at(session, suggestion));
    } else {
        session_say(session, "No cell is certainly safe. Press o for the odds.");
        return;
    }
    round->has_suggestion = true;
    session->cursor = round->suggestion = suggestion;
}
