/* Keys, the mouse, and signals. */
#include "tui/terminal/screen.h"

#include "io/interrupt.h"
#include "report/progress.h"

#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { CTRL_L = 12 };

/* A signal that comes just before a wait does not end it, so no wait is longer than this. */
static const double longest_wait = 0.2;

/* Reports that arrive together make one KEY_MOUSE, and ncurses hands them over newest first. */
static MEVENT reports[16];
static size_t report_count;

static struct event next_report(void) {
    MEVENT mouse = reports[--report_count];
    for (enum button button = BUTTON_LEFT; button <= BUTTON_WHEEL_DOWN; button++) {
        bool is_press = BUTTON_PRESS(mouse.bstate, (int)button + 1);
        if (is_press || BUTTON_RELEASE(mouse.bstate, (int)button + 1))
            return (struct event){is_press ? EVENT_PRESS : EVENT_RELEASE, 0, button, mouse.x,
                                  mouse.y};
    }
    return (struct event){.kind = EVENT_NONE};
}

static struct event read_mouse(void) {
    while (report_count < LENGTH(reports) && getmouse(&reports[report_count]) == OK)
        report_count++;
    return report_count ? next_report() : (struct event){.kind = EVENT_NONE};
}

static struct event read_special_key(wint_t code) {
    static const struct {
        wint_t code;
        int key;
    } keys[] = {{KEY_UP, TERMINAL_UP},         {KEY_DOWN, TERMINAL_DOWN},
                {KEY_LEFT, TERMINAL_LEFT},     {KEY_RIGHT, TERMINAL_RIGHT},
                {KEY_HOME, TERMINAL_HOME},     {KEY_END, TERMINAL_END},
                {KEY_PPAGE, TERMINAL_PAGE_UP}, {KEY_NPAGE, TERMINAL_PAGE_DOWN},
                {KEY_ENTER, TERMINAL_ENTER},   {KEY_BACKSPACE, TERMINAL_BACKSPACE}};
    for (size_t i = 0; i < LENGTH(keys); i++)
        if (keys[i].code == code)
            return (struct event){.kind = EVENT_KEY, .key = keys[i].key};
    if (code == KEY_MOUSE)
        return read_mouse();
    return (struct event){.kind = code == KEY_RESIZE ? EVENT_RESIZE : EVENT_NONE};
}

/* ncurses misses a resize that comes while the process is stopped, or that LINES contradicts. */
static bool follow_size(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !is_term_resized(size.ws_row, size.ws_col))
        return false;
    clearok(curscr, true);
    return resize_term(size.ws_row, size.ws_col) == OK;
}

static struct event read_event(double seconds) {
    if (interrupt_came() || screen_is_hung_up())
        return (struct event){.kind = EVENT_QUIT};
    if (screen_handle_stop())
        return (struct event){.kind = interrupt_came() ? EVENT_QUIT : EVENT_RESIZE};
    if (follow_size())
        return (struct event){.kind = EVENT_RESIZE};
    if (report_count)
        return next_report();
    wint_t code = 0;
    timeout((int)ceil(1000 * fmax(fmin(seconds, longest_wait), 0)));
    int kind = get_wch(&code);
    if (kind == KEY_CODE_YES)
        return read_special_key(code);
    if (kind == OK && code == CTRL_L) {
        clearok(curscr, true);
        return (struct event){.kind = EVENT_RESIZE};
    }
    int key = code == '\b' ? TERMINAL_BACKSPACE : (int)code;
    return (struct event){.kind = kind == OK ? EVENT_KEY : EVENT_NONE, .key = key};
}

struct event terminal_wait(struct terminal *terminal, double seconds) {
    double end = progress_clock() + seconds;
    struct event event = read_event(seconds);
    while (event.kind == EVENT_NONE && progress_clock() < end)
        event = read_event(end - progress_clock());
    terminal->width = COLS;
    terminal->height = LINES;
    return event;
}
