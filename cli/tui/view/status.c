/* The status line, the verdict, the help line and the list of keys. */
#include "tui/view/viewer.h"

#include <inttypes.h>
#include <string.h>

struct label {
    char text[40];
};

/* 1,234,567 while that is short, and then 1.2345e20. */
static struct label number_label(const char *digits) {
    struct label label = {""};
    size_t count = strlen(digits), size = 0;
    if (count > 12)
        snprintf(label.text, sizeof label.text, "%c.%.4se%zu", digits[0], digits + 1, count - 1);
    for (size_t i = 0; i < count && count <= 12; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            label.text[size++] = ',';
        label.text[size++] = digits[i];
    }
    return label;
}

static struct label power_label(const char *before, int power, const char *after) {
    struct label label;
    snprintf(label.text, sizeof label.text, power > 12 ? "%s2^%d%s" : "%s%d%s", before,
             power > 12 ? power : 1 << power, after);
    return label;
}

static struct style bar_style(const struct viewer *viewer, bool is_strong) {
    if (viewer->terminal.colours < 256)
        return (struct style){.is_reversed = true, .is_bold = is_strong};
    return (struct style){.foreground = COLOUR(is_strong ? 231 : 248),
                          .background = COLOUR(236),
                          .is_bold = is_strong};
}

/* Draws a pair of words if both fit, and returns the x for the next. */
static int draw_pair(const struct viewer *viewer, int x, int y, const char *first,
                     const char *second, bool is_first_strong) {
    if (x + (int)(strlen(first) + 1 + strlen(second)) > viewer->terminal.width)
        return x;
    x = terminal_print(x, y, bar_style(viewer, is_first_strong), "%s ", first);
    return terminal_print(x, y, bar_style(viewer, !is_first_strong), "%s  ", second);
}

static void clear_bar(const struct viewer *viewer, int y) {
    for (int x = 0; x < viewer->terminal.width; x++)
        terminal_print(x, y, bar_style(viewer, false), " ");
}

static void draw_status(const struct viewer *viewer, bool is_busy) {
    int zoom = viewer->camera.zoom;
    const char *state = is_busy ? "working" : viewer->is_playing ? "playing" : "paused ";
    clear_bar(viewer, 0);
    int x =
        draw_pair(viewer, 1, 0, "generation", number_label(viewer->summary.generation).text, false);
    x = draw_pair(viewer, x, 0, "population", number_label(viewer->summary.population).text, false);
    x = draw_pair(viewer, x, 0, state, power_label("", viewer->speed, "/s").text, false);
    x = draw_pair(viewer, x, 0, "zoom",
                  (zoom < 0 ? power_label("", -zoom, ":1") : power_label("1:", zoom, "")).text,
                  false);
    /* Printed off the screen, the name is only measured. */
    int start = viewer->terminal.width - 1 -
                terminal_print(0, -1, bar_style(viewer, true), "%s", viewer->name);
    if (start >= x) {
        terminal_print(start, 0, bar_style(viewer, true), "%s", viewer->name);
    } else if (x + 12 <= viewer->terminal.width) {
        terminal_print(x, 0, bar_style(viewer, true), "%s", viewer->name);
        terminal_print(viewer->terminal.width - 4, 0, bar_style(viewer, true), "... ");
    }
}

static void draw_verdict(const struct viewer *viewer, int y) {
    static const struct {
        const char *word;
        int foreground;
    } verdicts[] = {[MOORE_VERDICT_VALID] = {"Valid", COLOUR(114)},
                    [MOORE_VERDICT_INVALID] = {"Invalid", COLOUR(210)},
                    [MOORE_VERDICT_UNDECIDED] = {"Undecided", COLOUR(221)}};
    const moore_ruling *ruling = viewer->scene->ruling;
    struct style style = bar_style(viewer, true);
    style.foreground = style.foreground ? verdicts[ruling->verdict].foreground : 0;
    clear_bar(viewer, y);
    int x = terminal_print(1, y, style, "%s", verdicts[ruling->verdict].word);
    x = terminal_print(x, y, bar_style(viewer, false), " with %" PRIu64 " cell%s: %s",
                       ruling->population, plural(ruling->population), ruling->reason);
    if (x > viewer->terminal.width)
        terminal_print(viewer->terminal.width - 3, y, bar_style(viewer, false), "...");
}

/* The first two come first so that even a narrow screen has them. */
static void draw_help_line(const struct viewer *viewer, int y) {
    const char *const pairs[][2] = {{"q", "quit"},
                                    {"?", "help"},
                                    {"space", viewer->is_playing ? "pause" : "play "},
                                    {"n", "step"},
                                    {"[ ]", "speed"},
                                    {"arrows", "pan"},
                                    {"+ -", "zoom"},
                                    {"f", "fit"},
                                    {"r", "restart"},
                                    {"b", viewer->is_braille ? "blocks" : "Braille"}};
    clear_bar(viewer, y);
    if (viewer->failure.status != MOORE_OK) {
        terminal_print(1, y, bar_style(viewer, true), "Stopped: %s", viewer->failure.message);
        return;
    }
    int x = 1;
    for (size_t i = 0; i < LENGTH(pairs); i++)
        x = draw_pair(viewer, x, y, pairs[i][0], pairs[i][1], true);
}

static void draw_keys(const struct viewer *viewer) {
    static const char *const keys[][2] = {{"", ""},
                                          {"space", "play or pause"},
                                          {"n .", "step forward"},
                                          {"p ,", "step back"},
                                          {"[ ]", "slower, faster"},
                                          {"r", "restart"},
                                          {"g", "go to an answer's goal"},
                                          {"arrows h j k l", "pan, or drag the mouse"},
                                          {"+ -", "zoom, or turn the wheel"},
                                          {"f", "fit, and follow"},
                                          {"b", "blocks or Braille"},
                                          {"q", "quit"},
                                          {"", ""}};
    enum { COUNT = LENGTH(keys), WIDTH = 44 };
    int left = viewer->terminal.width > WIDTH ? (viewer->terminal.width - WIDTH) / 2 : 0;
    int top = viewer->terminal.height > COUNT ? (viewer->terminal.height - COUNT) / 2 : 0;
    for (int i = 0; i < COUNT; i++) {
        int x = terminal_print(left, top + i, bar_style(viewer, true), "%16s  ", keys[i][0]);
        terminal_print(x, top + i, bar_style(viewer, false), "%-26s", keys[i][1]);
    }
}

void status_draw(const struct viewer *viewer, bool is_busy) {
    if (viewer->scene->ruling)
        draw_verdict(viewer, viewer->terminal.height - 2);
    draw_help_line(viewer, viewer->terminal.height - 1);
    draw_status(viewer, is_busy);
    if (viewer->shows_help)
        draw_keys(viewer);
}
