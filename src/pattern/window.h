/* Reading and replacing a rectangle of a pattern, a row at a time. */
#ifndef MOORE_PATTERN_WINDOW_H
#define MOORE_PATTERN_WINDOW_H

#include "pattern/pattern.h"

/* Some rows of a window: `width` cells from x,y in it, and so on for `height` rows. They are the
 * strip's rows from `strip_y` on. */
struct window_rows {
    struct leaf_strip strip;
    unsigned strip_y, height;
    size_t x, y, width;
};

typedef moore_status rows_visitor(void *context, const struct window_rows *rows);

/* Visits the rows that lie within the root. All the window's other cells are dead. */
moore_status pattern_read_window(const moore_pattern *pattern, moore_window window,
                                 rows_visitor *read, void *context, struct job *job);

/* `write` must set every cell of the rows that it is given. This is an edit; see pattern.h. */
moore_status pattern_write_window(moore_pattern *pattern, moore_window window, rows_visitor *write,
                                  void *context, struct job *job);

#endif
