/* Text and colours. */
#include "tui/terminal/screen.h"

#include "report/text.h"

#include <stdarg.h>
#include <wchar.h>

/* Among the first 16 of xterm's colours. The cube has six steps each of red, green and blue. */
static int plain_colour(int index) {
    enum { CUBE = 16, GREYS = 232, BRIGHT = 8 };
    if (index < CUBE)
        return index;
    if (index >= GREYS)
        return (int[]){COLOR_BLACK, BRIGHT, COLOR_WHITE}[(index - GREYS) / 8];
    int steps[] = {(index - CUBE) / 36, (index - CUBE) / 6 % 6, (index - CUBE) % 6};
    int most = MAX(MAX(steps[0], steps[1]), steps[2]), colour = 0;
    for (int i = 0; i < 3; i++)
        colour |= (3 * steps[i] > 2 * most) << i;
    return colour;
}

/* ncurses calls the default -1. Among 8 colours there is no grey, and black may not show. */
static int colour_number(int colour) {
    if (colour == COLOUR_DEFAULT || screen_colours() == 256)
        return colour - 1;
    int index = plain_colour(colour - 1);
    if (index == COLOUR_GREY - 1 && screen_colours() == 8)
        return -1;
    return index % screen_colours();
}

static void use_style(struct style style) {
    int pair = 0;
    if (screen_colours() && (style.foreground || style.background))
        pair = alloc_pair(colour_number(style.foreground), colour_number(style.background));
    pair = MAX(pair, 0);
    attr_set((style.is_bold ? A_BOLD : 0) | (style.is_dim ? A_DIM : 0) |
                 (style.is_reversed ? A_REVERSE : 0) | (style.is_underlined ? A_UNDERLINE : 0),
             0, &pair);
}

/* Passes one character of UTF-8, and returns it if it can be drawn. */
static wchar_t take_character(const char **text) {
    struct character taken = character_at(*text);
    *text += taken.size;
    bool is_known = taken.is_printable && (taken.code < 0x80 || screen_has_unicode());
    return is_known && wcwidth((wchar_t)taken.code) >= 0 ? (wchar_t)taken.code : '?';
}

int terminal_print(int x, int y, struct style style, const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    use_style(style);
    for (const char *next = text; *next;) {
        wchar_t character = take_character(&next);
        int width = wcwidth(character);
        if (width > 0 && x >= 0 && x + width <= COLS)
            mvaddnwstr(y, x, &character, 1);
        x += width;
    }
    return x;
}

void terminal_erase(void) {
    erase();
}

void terminal_show(void) {
    refresh();
}
