/* The look of a cell. With 256 colours every cell has its own background, so the field looks the
 * same on dark and light terminals. With fewer, the symbols alone tell the cells apart. */
#include "tui/play/session.h"

#include <math.h>

enum look {
    LOOK_HIDDEN,
    LOOK_FLAG,
    LOOK_WRONG_FLAG,
    LOOK_MINE,
    LOOK_EXPLODED,
    LOOK_SAFE,
    LOOK_RISK
};

static const struct {
    const char *unicode, *ascii;
    int foreground, background; /* among 256 colours; no background means a covered cell's */
    int plain_foreground;
} looks[] = {
    [LOOK_HIDDEN] = {"\u00B7", "#", COLOUR(244), 0, COLOUR_DEFAULT},
    [LOOK_FLAG] = {"\u2691", "F", COLOUR(160), 0, COLOUR_RED},
    [LOOK_WRONG_FLAG] = {"\u2717", "X", COLOUR(16), COLOUR(214), COLOUR_YELLOW},
    [LOOK_MINE] = {"\u25CF", "*", COLOUR(16), 0, COLOUR_DEFAULT},
    [LOOK_EXPLODED] = {"\u2739", "@", COLOUR(231), COLOUR(196), COLOUR_RED},
    [LOOK_SAFE] = {"\u2713", "o", COLOUR(16), COLOUR(83), COLOUR_GREEN},
    [LOOK_RISK] = {"?", "?", COLOUR(16), COLOUR(227), COLOUR_YELLOW},
};

static bool has_256_colours(const struct session *session) {
    return session->terminal.colours == 256;
}

/* A chequerboard shows where one cell ends and the next begins. */
static bool is_dark(struct point cell) {
    return (cell.x + cell.y) % 2;
}

static struct tile tile_with(const struct session *session, struct point cell, enum look look) {
    struct tile tile = {
        .style = {.foreground = looks[look].plain_foreground, .is_bold = look != LOOK_HIDDEN}};
    const char *text = session->terminal.has_unicode ? looks[look].unicode : looks[look].ascii;
    if (has_256_colours(session)) {
        tile.style.foreground = looks[look].foreground;
        tile.style.background =
            looks[look].background ? looks[look].background : COLOUR(250 - 2 * is_dark(cell));
    } else if (look == LOOK_HIDDEN) {
        text = session->terminal.has_unicode ? "\u25A0" : text;
        tile.style.is_dim = true;
    }
    snprintf(tile.text, sizeof tile.text, "%s", text);
    return tile;
}

static struct tile tile_of_hint(const struct session *session, struct point cell, int hint) {
    static const int rich[] = {0, 75, 77, 203, 177, 214, 44, 231, 248};
    static const int plain[] = {
        0, COLOUR_CYAN, COLOUR_GREEN, COLOUR_RED, COLOUR_MAGENTA, COLOUR_YELLOW, COLOUR_CYAN, 0, 0};
    struct tile tile = {.text = {(char)(hint ? '0' + hint : ' ')},
                        .style = {.foreground = plain[hint], .is_bold = true}};
    if (has_256_colours(session)) {
        tile.style.foreground = COLOUR(rich[hint]);
        tile.style.background = COLOUR(235 - is_dark(cell));
    }
    return tile;
}

static bool touches_hint(const struct session *session, struct point cell) {
    for (int i = 0; i < 9; i++)
        if (session_shows(session, (struct point){cell.x + i % 3 - 1, cell.y + i / 3 - 1}) <
            MOORE_SHOWS_HIDDEN)
            return true;
    return false;
}

/* Only certainty is shown as certain, so a percentage runs from 1 to 99. The cells that touch no
 * hint all have the same one, and so many copies of it would hide the others. */
static struct tile tile_of_odds(const struct session *session, struct point cell, double odds) {
    static const int heat[][2] = {{194, 151}, {230, 187}, {223, 180}, {216, 173}, {210, 167}};
    static const int heat_from[] = {10, 25, 45, 70};
    if (odds == 0 || odds == 1)
        return tile_with(session, cell, odds == 0 ? LOOK_SAFE : LOOK_MINE);
    if (!touches_hint(session, cell))
        return tile_with(session, cell, LOOK_HIDDEN);
    struct tile tile = {.is_percentage = true,
                        .style = {.is_reversed = true, .is_bold = is_dark(cell)}};
    int percent = (int)fmin(fmax(round(100 * odds), 1), 99), step = 0;
    snprintf(tile.text, sizeof tile.text, "%2d", percent);
    while (step < 4 && percent >= heat_from[step])
        step++;
    if (has_256_colours(session))
        tile.style = (struct style){.foreground = COLOUR(236),
                                    .background = COLOUR(heat[step][is_dark(cell)])};
    return tile;
}

static enum look look_after_game(const struct session *session, struct point cell,
                                 bool is_flagged) {
    const struct round *round = &session->round;
    if (moore_game_blew_up(round->game, (size_t)cell.x, (size_t)cell.y))
        return LOOK_EXPLODED;
    if (!moore_field_get(session->field, (size_t)cell.x, (size_t)cell.y))
        return is_flagged ? LOOK_WRONG_FLAG : LOOK_HIDDEN;
    return is_flagged || round->state == MOORE_GAME_WON ? LOOK_FLAG : LOOK_MINE;
}

static struct tile tile_beneath(const struct session *session, struct point cell) {
    const struct round *round = &session->round;
    int shows = session_shows(session, cell);
    if (round->is_paused)
        return tile_with(session, cell, LOOK_HIDDEN);
    if (shows < MOORE_SHOWS_HIDDEN)
        return tile_of_hint(session, cell, shows);
    if (round->state != MOORE_GAME_ON)
        return tile_with(session, cell, look_after_game(session, cell, shows == MOORE_SHOWS_FLAG));
    if (shows == MOORE_SHOWS_FLAG)
        return tile_with(session, cell, LOOK_FLAG);
    double odds = round->odds ? moore_odds_at(round->odds, (size_t)cell.x, (size_t)cell.y) : -1;
    if (session->shows_odds && odds >= 0)
        return tile_of_odds(session, cell, odds);
    if (round->has_suggestion && cell.x == round->suggestion.x && cell.y == round->suggestion.y)
        return tile_with(session, cell, odds == 0 ? LOOK_SAFE : LOOK_RISK);
    return tile_with(session, cell, LOOK_HIDDEN);
}

struct tile tile_of(const struct session *session, struct point cell) {
    struct tile tile = tile_beneath(session, cell);
    tile.has_cursor =
        session_is_on(session) && cell.x == session->cursor.x && cell.y == session->cursor.y;
    if (tile.has_cursor && !has_256_colours(session)) {
        tile.style.is_reversed = !tile.style.is_reversed;
        tile.style.is_dim = false;
    } else if (tile.has_cursor) {
        bool is_open = session_shows(session, cell) < MOORE_SHOWS_HIDDEN;
        bool is_flag = session_shows(session, cell) == MOORE_SHOWS_FLAG;
        tile.style.background = COLOUR(is_open ? 27 : 81);
        tile.style.foreground = is_flag ? tile.style.foreground : COLOUR(is_open ? 231 : 16);
    }
    return tile;
}
