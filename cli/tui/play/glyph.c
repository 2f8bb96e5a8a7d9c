/* The look of a cell. With 256 colours every cell has its own background, so the field looks the
 * same on dark and light terminals. With fewer, the symbols alone tell the cells apart. */
#include "tui/play/session.h"

#include "report/heat_map.h"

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

static struct glyph glyph_with(const struct session *session, struct point cell, enum look look) {
    struct glyph glyph = {
        .style = {.foreground = looks[look].plain_foreground, .is_bold = look != LOOK_HIDDEN}};
    const char *text = session->terminal.has_unicode ? looks[look].unicode : looks[look].ascii;
    if (has_256_colours(session)) {
        glyph.style.foreground = looks[look].foreground;
        glyph.style.background =
            looks[look].background ? looks[look].background : COLOUR(250 - 2 * is_dark(cell));
    } else if (look == LOOK_HIDDEN) {
        text = session->terminal.has_unicode ? "\u25A0" : text;
        glyph.style.is_dim = true;
    }
    snprintf(glyph.text, sizeof glyph.text, "%s", text);
    return glyph;
}

static struct glyph glyph_of_hint(const struct session *session, struct point cell, int hint) {
    static const int rich[] = {0, 75, 77, 203, 177, 214, 44, 231, 248};
    static const int plain[] = {
        0, COLOUR_CYAN, COLOUR_GREEN, COLOUR_RED, COLOUR_MAGENTA, COLOUR_YELLOW, COLOUR_CYAN, 0, 0};
    struct glyph glyph = {.text = {(char)(hint ? '0' + hint : ' ')},
                          .style = {.foreground = plain[hint], .is_bold = true}};
    if (has_256_colours(session)) {
        glyph.style.foreground = COLOUR(rich[hint]);
        glyph.style.background = COLOUR(235 - is_dark(cell));
    }
    return glyph;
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
static struct glyph glyph_of_odds(const struct session *session, struct point cell, double odds) {
    static const int heat[][2] = {{194, 151}, {230, 187}, {223, 180}, {216, 173}, {210, 167}};
    static const int heat_from[] = {10, 25, 45, 70};
    if (odds == 0 || odds == 1)
        return glyph_with(session, cell, odds == 0 ? LOOK_SAFE : LOOK_MINE);
    if (!touches_hint(session, cell))
        return glyph_with(session, cell, LOOK_HIDDEN);
    struct glyph glyph = {.is_percentage = true,
                          .style = {.is_reversed = true, .is_bold = is_dark(cell)}};
    int percent = (int)percentage(odds, 0), step = 0;
    snprintf(glyph.text, sizeof glyph.text, "%2d", percent);
    while (step < 4 && percent >= heat_from[step])
        step++;
    if (has_256_colours(session))
        glyph.style = (struct style){.foreground = COLOUR(236),
                                     .background = COLOUR(heat[step][is_dark(cell)])};
    return glyph;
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

static struct glyph glyph_beneath(const struct session *session, struct point cell) {
    const struct round *round = &session->round;
    int shows = session_shows(session, cell);
    if (round->is_paused)
        return glyph_with(session, cell, LOOK_HIDDEN);
    if (shows < MOORE_SHOWS_HIDDEN)
        return glyph_of_hint(session, cell, shows);
    if (round->state != MOORE_GAME_ON && !session_is_in_review(session))
        return glyph_with(session, cell, look_after_game(session, cell, shows == MOORE_SHOWS_FLAG));
    if (shows == MOORE_SHOWS_FLAG)
        return glyph_with(session, cell, LOOK_FLAG);
    double odds = round->odds ? moore_odds_at(round->odds, (size_t)cell.x, (size_t)cell.y) : -1;
    if (session->shows_odds && odds >= 0)
        return glyph_of_odds(session, cell, odds);
    if (round->has_suggestion && cell.x == round->suggestion.x && cell.y == round->suggestion.y)
        return glyph_with(session, cell, odds == 0 ? LOOK_SAFE : LOOK_RISK);
    return glyph_with(session, cell, LOOK_HIDDEN);
}

struct glyph glyph_of(const struct session *session, struct point cell) {
    struct glyph glyph = glyph_beneath(session, cell);
    glyph.has_cursor = (session_is_on(session) || session_is_in_review(session)) &&
                       cell.x == session->cursor.x && cell.y == session->cursor.y;
    if (glyph.has_cursor && !has_256_colours(session)) {
        glyph.style.is_reversed = !glyph.style.is_reversed;
        glyph.style.is_dim = false;
    } else if (glyph.has_cursor) {
        bool is_open = session_shows(session, cell) < MOORE_SHOWS_HIDDEN;
        bool is_flag = session_shows(session, cell) == MOORE_SHOWS_FLAG;
        glyph.style.background = COLOUR(is_open ? 27 : 81);
        glyph.style.foreground = is_flag ? glyph.style.foreground : COLOUR(is_open ? 231 : 16);
    }
    return glyph;
}
