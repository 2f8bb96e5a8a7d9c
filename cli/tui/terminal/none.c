/* For a build without ncursesw: the terminal never opens, so the rest is never called. */
#include "tui/terminal/terminal.h"

moore_status terminal_check(moore_error *error) {
    return FAIL(error, MOORE_BAD_ARGUMENT,
                "this build cannot draw on a terminal; install ncursesw (Debian has it in "
                "libncurses-dev) and build again");
}

moore_status terminal_open(struct terminal *terminal, moore_error *error) {
    (void)terminal;
    return terminal_check(error);
}

void terminal_close(void) {}
void terminal_erase(void) {}
void terminal_show(void) {}

int terminal_print(int x, int y, struct style style, const char *format, ...) {
    (void)y, (void)style, (void)format;
    return x;
}

struct event terminal_wait(struct terminal *terminal, double seconds) {
    (void)terminal, (void)seconds;
    return (struct event){.kind = EVENT_QUIT};
}
