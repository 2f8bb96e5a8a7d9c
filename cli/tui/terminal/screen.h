/* What the parts of the ncurses terminal share. */
#ifndef MOORE_CLI_TUI_TERMINAL_SCREEN_H
#define MOORE_CLI_TUI_TERMINAL_SCREEN_H

#include "tui/terminal/terminal.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>

/* 0, 8, 16 or 256. */
int screen_colours(void);
bool screen_has_unicode(void);
bool screen_is_hung_up(void);

/* If Ctrl-Z has been pressed: gives the terminal back, stops, and takes it again on waking. */
bool screen_handle_stop(void);

#endif
