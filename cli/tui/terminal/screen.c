/* Taking the terminal over, and giving it back whatever happens. */
#include "tui/terminal/screen.h"

#include "io/interrupt.h"
#include "report/progress.h"

#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include <fnmatch.h>
#include <term.h>

/* Ctrl-Z, and then the signals that kill with no chance of terminal_close. */
static const int signal_numbers[] = {SIGTSTP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS,  SIGILL,
                                     SIGFPE,  SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2, SIGPIPE};
enum { SIGNAL_COUNT = LENGTH(signal_numbers) };

static SCREEN *screen;
static FILE *keyboard;
static int colour_count;
static struct sigaction old_actions[SIGNAL_COUNT];
static volatile sig_atomic_t is_stop_wanted;

/* A signal handler may not call endwin, so what that would do is prepared here. */
static struct termios old_modes;
static char reset_codes[256];

static void restore_terminal(void) {
    if (write(STDOUT_FILENO, reset_codes, strlen(reset_codes)) >= 0)
        tcsetattr(STDOUT_FILENO, TCSAFLUSH, &old_modes);
}

static void note_signal(int number) {
    if (number == SIGTSTP) {
        is_stop_wanted = 1;
        return;
    }
    restore_terminal();
    signal(number, SIG_DFL);
    raise(number);
}

/* This comes before newterm, which then leaves these signals alone. */
static void catch_signals(void) {
    struct sigaction action = {.sa_handler = note_signal};
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        if (sigaction(signal_numbers[i], NULL, &old_actions[i]) == 0 &&
            old_actions[i].sa_handler == SIG_DFL)
            sigaction(signal_numbers[i], &action, NULL);
    interrupt_set_cleanup(restore_terminal);
}

static void release_signals(void) {
    interrupt_set_cleanup(NULL);
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        sigaction(signal_numbers[i], &old_actions[i], NULL);
}

static void prepare_reset_codes(void) {
    static const char *const names[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    snprintf(reset_codes, sizeof reset_codes, "%s", has_mouse() ? "\033[?1000l\033[?1006l" : "");
    for (size_t i = 0; i < LENGTH(names); i++) {
        const char *code = tigetstr(names[i]);
        size_t used = strlen(reset_codes);
        if (code) /* "$<" starts a delay, which only tputs understands */
            snprintf(reset_codes + used, sizeof reset_codes - used, "%.*s", (int)strcspn(code, "$"),
                     code);
    }
}

moore_status terminal_check(moore_error *error) {
    if (!isatty(STDOUT_FILENO))
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "this command needs a terminal, and standard output is not one");
    const char *name = getenv("TERM");
    if (!name || !*name)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "TERM is not set; expected the terminal's type, such as TERM=xterm-256color");
    int finding = 0;
    if (setupterm(name, STDOUT_FILENO, &finding) != OK)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "TERM is '%.60s', which is no terminal known here; try TERM=xterm-256color",
                    name);
    bool can_move = tigetstr("cup") != NULL;
    del_curterm(cur_term);
    if (!can_move)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "TERM is '%.60s', a terminal that cannot move its cursor; expected one such as "
                    "xterm-256color",
                    name);
    return MOORE_OK;
}

/* Over ssh and in containers, the locale often names UTF-8 but is not installed. */
static void choose_locale(void) {
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    if (setlocale(LC_CTYPE, ""))
        return;
    const char *name = NULL;
    for (size_t i = 0; i < LENGTH(variables) && !(name && *name); i++)
        name = getenv(variables[i]);
    if (name && fnmatch("*[Uu][Tt][Ff]*8*", name, 0) == 0)
        setlocale(LC_CTYPE, "C.UTF-8");
}

static void start_colours(void) {
    const char *no_colour = getenv("NO_COLOR");
    colour_count = 0;
    if (!(no_colour && *no_colour) && has_colors() && start_color() == OK &&
        use_default_colors() == OK && COLORS >= 8)
        colour_count = COLORS == 256 ? 256 : COLORS >= 16 && COLORS < 256 ? 16 : 8;
}

static bool open_keyboard(void) {
    keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r");
    const char *path = keyboard ? NULL : ttyname(STDOUT_FILENO);
    if (path) /* the process has no controlling terminal */
        keyboard = fopen(path, "r");
    return keyboard != NULL;
}

/* The arrows have two spellings, and a terminal may not use the one that TERM promises. */
static void define_arrow_keys(void) {
    static const int codes[] = {KEY_UP, KEY_DOWN, KEY_RIGHT, KEY_LEFT};
    for (int i = 0; i < 8; i++) {
        const char spelling[] = {'\033', i < 4 ? '[' : 'O', (char)('A' + i % 4), '\0'};
        if (key_defined(spelling) == 0)
            define_key(spelling, codes[i % 4]);
    }
}

moore_status terminal_open(struct terminal *terminal, moore_error *error) {
    TRY(terminal_check(error));
    if (tcgetattr(STDOUT_FILENO, &old_modes) != 0 || !open_keyboard())
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "this command needs a terminal, and there is none to read keys from");
    progress_erase();
    choose_locale();
    catch_signals();
    use_env(false); /* LINES and COLUMNS would hide every resize */
    use_tioctl(true);
    screen = newterm(NULL, stdout, keyboard);
    if (!screen) {
        terminal_close();
        return FAIL(error, MOORE_BAD_ARGUMENT, "the terminal cannot be set up");
    }
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, true);
    define_arrow_keys();
    typeahead(-1);
    set_escdelay(50);
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON2_PRESSED | BUTTON2_RELEASED |
                  BUTTON3_PRESSED | BUTTON3_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED,
              NULL);
    start_colours();
    prepare_reset_codes();
    *terminal = (struct terminal){COLS, LINES, screen_has_unicode(), colour_count};
    return MOORE_OK;
}

void terminal_close(void) {
    if (!keyboard)
        return;
    if (screen) {
        flushinp(); /* or the shell would get the rest of a click */
        endwin();
        delscreen(screen);
    }
    release_signals();
    if (keyboard != stdin)
        fclose(keyboard);
    setlocale(LC_CTYPE, "C");
    screen = NULL;
    keyboard = NULL;
}

int screen_colours(void) {
    return colour_count;
}

bool screen_has_unicode(void) {
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

bool screen_is_hung_up(void) {
    struct pollfd line = {.fd = fileno(keyboard)};
    return poll(&line, 1, 0) > 0;
}

bool screen_handle_stop(void) {
    if (!is_stop_wanted)
        return false;
    is_stop_wanted = 0;
    /* A script that started us stops at once, and its shell may have the terminal already. */
    void (*on_output)(int) = signal(SIGTTOU, SIG_IGN);
    endwin();
    signal(SIGTTOU, on_output);
    struct sigaction action;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &action);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &action, NULL);
    if (!interrupt_came())
        doupdate();
    return true;
}
