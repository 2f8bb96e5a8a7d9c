/* The state of `moore view`. control.c changes it, and cells.c and status.c draw it. */
#ifndef MOORE_CLI_TUI_VIEW_VIEWER_H
#define MOORE_CLI_TUI_VIEW_VIEWER_H

#include "io/scene.h"
#include "tui/terminal/terminal.h"
#include "tui/view/camera.h"

enum box { BOX_RED, BOX_BLUE, BOX_EITHER, BOX_COUNT };

struct viewer {
    struct terminal terminal;
    const char *name;
    const struct scene *scene;       /* its pattern is the start */
    moore_pattern *boxes[BOX_COUNT]; /* all NULL without a puzzle */
    moore_window grid;               /* a side with no bound has a size of 0 */
    struct area always_shown;        /* the boxes, or a small grid */

    /* The universe is advanced whenever it is behind `wanted`. */
    moore_universe *universe;
    const moore_pattern *pattern; /* its present state, borrowed between steps */
    moore_summary summary;
    struct area cells; /* with `always_shown` */
    mpz_t first, generation, wanted;
    bool is_playing;
    int speed; /* 2^speed generations a second */

    struct camera camera;
    bool is_following; /* the camera moves by itself to keep the cells in view */
    bool is_braille, shows_help;
    struct event drag_start;

    moore_limits limits;
    struct event pending; /* what cut a job short */
    moore_error failure;  /* shown until the next key, if its status is not MOORE_OK */
};

/* Runs until the user quits. Everything above `universe` is set, and the terminal is open. */
moore_status viewer_run(struct viewer *viewer, moore_error *error);

/* The cells have the lines from 1 on, below the status line. */
int cells_lines(const struct viewer *viewer);

/* The dots in a character, across or down. */
int cells_dots(const struct viewer *viewer, int axis);

moore_status cells_draw(const struct viewer *viewer, moore_error *error);
void status_draw(const struct viewer *viewer, bool is_busy);

#endif
