/* The whole screen, for the commands that are played. This folder holds every use of
 * ncurses, and none.c stands in where that is missing. x runs right and y down, from 0.
 *
 * The terminal is put back by terminal_close, by Ctrl-Z, and by the usual signals that kill the
 * process. Print nothing else while it is open. */
#ifndef MOORE_CLI_TUI_TERMINAL_TERMINAL_H
#define MOORE_CLI_TUI_TERMINAL_TERMINAL_H

#include "report/failure.h"

struct terminal {
    int width, height; /* kept up to date by terminal_wait */
    bool has_unicode;  /* if not, all but ASCII is drawn as '?' */
    int colours;       /* 0, as under NO_COLOR; else 8, 16 or 256 */
};

/* Fails, saying why, if there is no terminal to draw on. It suits the time before a long wait. */
moore_status terminal_check(moore_error *error);

/* Takes over the screen. Keys come from the terminal even if standard input is a pipe. */
moore_status terminal_open(struct terminal *terminal, moore_error *error);

/* Does nothing unless it is open. */
void terminal_close(void);

/* Drawing */

/* Colour `index` of xterm's 256. A terminal with fewer shows one like it. */
#define COLOUR(index) ((index) + 1)

enum {
    COLOUR_DEFAULT,
    COLOUR_BLACK,
    COLOUR_RED,
    COLOUR_GREEN,
    COLOUR_YELLOW,
    COLOUR_BLUE,
    COLOUR_MAGENTA,
    COLOUR_CYAN,
    COLOUR_WHITE,
    COLOUR_GREY
};

/* All zero is plain text. */
struct style {
    int foreground, background;
    bool is_bold, is_dim, is_reversed, is_underlined;
};

void terminal_erase(void);

/* Draws UTF-8 on one line, as much as lies on the screen, with '?' for each control character.
 * Returns the x after it. */
__attribute__((format(printf, 4, 5))) int terminal_print(int x, int y, struct style style,
                                                         const char *format, ...);

/* Sends what has changed since the last time. */
void terminal_show(void);

/* Input */

enum event_kind {
    EVENT_NONE, /* the time ran out */
    EVENT_KEY,
    EVENT_PRESS,
    EVENT_RELEASE,
    EVENT_RESIZE, /* draw everything again */
    EVENT_QUIT    /* SIGINT, SIGTERM or SIGHUP came, or the terminal has gone */
};

/* A key is its character, or one of these. */
enum {
    TERMINAL_ENTER = '\n',
    TERMINAL_ESCAPE = 27,
    TERMINAL_BACKSPACE = 127,
    TERMINAL_UP = 0x110000,
    TERMINAL_DOWN,
    TERMINAL_LEFT,
    TERMINAL_RIGHT,
    TERMINAL_HOME,
    TERMINAL_END,
    TERMINAL_PAGE_UP,
    TERMINAL_PAGE_DOWN
};

enum button { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT, BUTTON_WHEEL_UP, BUTTON_WHEEL_DOWN };

struct event {
    enum event_kind kind;
    int key;
    enum button button;
    int x, y; /* of the mouse */
};

/* Waits for up to `seconds`, which may be 0 or INFINITY. Ctrl-Z and Ctrl-L are dealt with here, so
 * a long job should call it now and then. */
struct event terminal_wait(struct terminal *terminal, double seconds);

#endif
