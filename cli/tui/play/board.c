/* The screen: a line of counters, the field in a frame, a message, and the keys. */
#include "tui/play/session.h"

#include "options/deal.h"

#include <inttypes.h>
#include <string.h>

enum { LINES_ABOVE = 2, LINES_BELOW = 2, KEY_LINES = 2, FACE_WIDTH = 4, NARROWEST_HEADER = 27 };

static const struct style plain = {0}, bold = {.is_bold = true}, dim = {.is_dim = true};

/* The first of `shown` cells out of `size`, moved as little as keeps `cursor` in sight. */
static int follow(int first, int shown, int size, int cursor, int margin) {
    margin = MIN(margin, (shown - 1) / 2);
    return clamp(clamp(first, cursor + margin + 1 - shown, cursor - margin), 0, size - shown);
}

static int key_lines(const struct session *session) {
    return session->terminal.height >= 12 ? KEY_LINES : 0;
}

void board_follow_cursor(struct session *session, int margin) {
    struct viewport *view = &session->view;
    int width = session->terminal.width - 2;
    int height = session->terminal.height - LINES_ABOVE - LINES_BELOW - key_lines(session);
    view->cell_width = session->size.x <= width / 3 ? 3 : 2;
    view->columns = clamp(width / view->cell_width, 1, session->size.x);
    view->rows = clamp(height, 1, session->size.y);
    view->screen = (struct point){1 + (width - view->columns * view->cell_width) / 2,
                                  LINES_ABOVE + (height - view->rows) / 2};
    view->first = (struct point){
        follow(view->first.x, view->columns, session->size.x, session->cursor.x, margin),
        follow(view->first.y, view->rows, session->size.y, session->cursor.y, margin)};
}

bool board_cell_at(const struct session *session, struct point screen, struct point *cell) {
    const struct viewport *view = &session->view;
    int x = screen.x - view->screen.x, y = screen.y - view->screen.y;
    if (x < 0 || y < 0 || x >= view->columns * view->cell_width || y >= view->rows)
        return false;
    *cell = (struct point){view->first.x + x / view->cell_width, view->first.y + y};
    return true;
}

static int centred(const struct session *session, int width) {
    return clamp((session->terminal.width - width) / 2, 0, session->terminal.width);
}

bool board_face_is_at(const struct session *session, struct point screen) {
    int left = centred(session, FACE_WIDTH);
    return screen.y == session->view.screen.y - LINES_ABOVE && screen.x >= left &&
           screen.x < left + FACE_WIDTH;
}

static void draw_counters(const struct session *session) {
    static const char *const faces[] = {
        [MOORE_GAME_ON] = ":)", [MOORE_GAME_WON] = "B)", [MOORE_GAME_LOST] = "X("};
    const struct round *round = &session->round;
    int width = session->view.columns * session->view.cell_width;
    width = width < NARROWEST_HEADER ? MIN(NARROWEST_HEADER, session->terminal.width) : width;
    int left = centred(session, width), y = session->view.screen.y - LINES_ABOVE;
    int64_t flags = round->game ? (int64_t)moore_game_flags(round->game) : 0;
    bool is_cleared = round->state == MOORE_GAME_WON && !session_is_in_review(session);
    int64_t mines = is_cleared ? 0 : (int64_t)session->deal.mines - flags;
    terminal_print(terminal_print(left, y, dim, "Mines "), y, bold, "%" PRId64, mines);

    char time[32];
    int seconds = (int)session_seconds(session);
    int size = snprintf(time, sizeof time, "%d:%02d", seconds / 60, seconds % 60);
    terminal_print(terminal_print(left + width - size - 5, y, dim, "Time "), y, bold, "%s", time);

    struct style face = {.is_reversed = true};
    if (session->terminal.colours == 256)
        face = (struct style){.foreground = COLOUR(16), .background = COLOUR(220), .is_bold = true};
    terminal_print(centred(session, FACE_WIDTH), y, face, " %s ", faces[round->state]);
}

/* A side of the frame is broken where the field goes on beyond it. */
static void draw_frame(const struct session *session) {
    static const char *const sets[2][8] = {
        {"+", "+", "+", "+", "-", ".", "|", ":"},
        {"\u250C", "\u2510", "\u2514", "\u2518", "\u2500", "\u00B7", "\u2502", ":"}};
    const char *const *set = sets[session->terminal.has_unicode];
    const struct viewport *view = &session->view;
    int left = view->screen.x - 1, right = view->screen.x + view->columns * view->cell_width;
    int top = view->screen.y - 1, bottom = view->screen.y + view->rows;
    for (int x = left + 1; x < right; x++) {
        terminal_print(x, top, dim, "%s", set[4 + (view->first.y > 0)]);
        terminal_print(x, bottom, dim, "%s",
                       set[4 + (view->first.y + view->rows < session->size.y)]);
    }
    for (int y = top + 1; y < bottom; y++) {
        terminal_print(left, y, dim, "%s", set[6 + (view->first.x > 0)]);
        terminal_print(right, y, dim, "%s",
                       set[6 + (view->first.x + view->columns < session->size.x)]);
    }
    for (int corner = 0; corner < 4; corner++)
        terminal_print(corner % 2 ? right : left, corner / 2 ? bottom : top, dim, "%s",
                       set[corner]);
}

static void draw_title(const struct session *session) {
    const moore_deal_options *deal = &session->deal;
    const struct viewport *view = &session->view;
    char name[48], title[128], place[48] = "";
    snprintf(name, sizeof name, "%zux%zu", deal->width, deal->height);
    for (size_t i = 0; i < LEVEL_COUNT; i++)
        if (levels[i].width == deal->width && levels[i].height == deal->height &&
            levels[i].mines == deal->mines)
            snprintf(name, sizeof name, "%s", option_table[OPTION_LEVEL].choices[i]);
    if (view->columns < session->size.x || view->rows < session->size.y)
        snprintf(place, sizeof place, ", at %d,%d", session->cursor.x, session->cursor.y);
    int size = snprintf(title, sizeof title, " %s%s%s ", name,
                        deal->no_guess && !session->loaded ? ", no guessing" : "", place);
    if (size <= view->columns * view->cell_width)
        terminal_print(centred(session, size), view->screen.y - 1, plain, "%s", title);
}

static void draw_cell(const struct session *session, struct point cell, int x, int y) {
    struct glyph glyph = glyph_of(session, cell);
    if (session->view.cell_width == 3 && glyph.has_cursor && !glyph.is_percentage)
        terminal_print(x, y, glyph.style, "[%s]", glyph.text);
    else if (session->view.cell_width == 3)
        terminal_print(x, y, glyph.style, glyph.is_percentage ? "%s%%" : " %s ", glyph.text);
    else
        terminal_print(x, y, glyph.style, glyph.is_percentage ? "%s" : "%s ", glyph.text);
}

static void draw_message(const struct session *session, int y) {
    const struct round *round = &session->round;
    const char *message = round->is_paused ? "Paused. Press p to go on." : round->message;
    struct style style = {.is_bold = true};
    if (round->state != MOORE_GAME_ON && !session_is_in_review(session))
        style.foreground = round->state == MOORE_GAME_WON ? COLOUR_GREEN : COLOUR_RED;
    terminal_print(centred(session, (int)strlen(message)), y, style, "%s", message);
}

static void draw_keys(const struct session *session, int y) {
    enum { KEYS = 7 };
    static const char *const lines[KEY_LINES][KEYS][2] = {{{"arrows", "move"},
                                                           {"space", "open"},
                                                           {"f", "flag"},
                                                           {"?", "hint"},
                                                           {"o", "odds"},
                                                           {"u", "undo"},
                                                           {"p", "pause"}},
                                                          {{"q", "quit"},
                                                           {"n", "new"},
                                                           {"r", "retry"},
                                                           {"1 2 3", "level"},
                                                           {"g", "no guessing"},
                                                           {"[ ]", "review"},
                                                           {"x", "save"}}};
    for (int line = 0; line < key_lines(session); line++) {
        int width = -2;
        for (int i = 0; i < KEYS && lines[line][i][0]; i++)
            width += (int)(strlen(lines[line][i][0]) + strlen(lines[line][i][1]) + 3);
        for (int i = 0, x = centred(session, width); i < KEYS && lines[line][i][0]; i++) {
            x = terminal_print(x, y + line, bold, "%s", lines[line][i][0]);
            x = terminal_print(x, y + line, dim, " %s  ", lines[line][i][1]);
        }
    }
}

void board_draw(const struct session *session) {
    const struct viewport *view = &session->view;
    terminal_erase();
    draw_counters(session);
    draw_frame(session);
    draw_title(session);
    for (int y = 0; y < view->rows; y++)
        for (int x = 0; x < view->columns; x++)
            draw_cell(session, (struct point){view->first.x + x, view->first.y + y},
                      view->screen.x + x * view->cell_width, view->screen.y + y);
    draw_message(session, view->screen.y + view->rows + 1);
    draw_keys(session, view->screen.y + view->rows + LINES_BELOW);
    terminal_show();
}
