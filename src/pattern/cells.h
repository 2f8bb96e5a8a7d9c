/* A pattern's cells in bulk. Each function here is the public one of the same name in moore/edit.h,
 * for a caller that has a job of its own.
 *
 * The tree stays on whatever budget it has. Those that change cells are edits (see pattern.h): they
 * keep HashLife's results, but may give every square a new id. */
#ifndef MOORE_PATTERN_CELLS_H
#define MOORE_PATTERN_CELLS_H

#include "pattern/pattern.h"

unsigned pattern_get_cell(const moore_pattern *pattern, int64_t x, int64_t y);
moore_status pattern_set_cell(moore_pattern *pattern, const struct big *x, const struct big *y,
                              unsigned state, moore_error *error);

moore_status pattern_get_cells(const moore_pattern *pattern, moore_window window, uint8_t *states,
                               size_t stride, struct job *job);
moore_status pattern_put_cells(moore_pattern *pattern, moore_window window, const uint8_t *states,
                               size_t stride, struct job *job); /* moore_pattern_set_cells */

moore_status pattern_get_points(const moore_pattern *pattern, moore_point *points, uint8_t *states,
                                size_t capacity, size_t *count, struct job *job);
moore_status pattern_set_points(moore_pattern *pattern, const moore_point *points,
                                const uint8_t *states, size_t count, struct job *job);

moore_status pattern_bounding_box(const moore_pattern *pattern, moore_window *window,
                                  struct job *job);

moore_status pattern_crop(moore_pattern *pattern, const struct big_box *box, struct job *job);
moore_status pattern_combine(moore_pattern *pattern, const moore_pattern *other,
                             moore_combine_mode mode, struct job *job);

/* The checks that those make, for a caller that keeps the cells elsewhere. */

/* Fails unless a buffer with this stride can hold the window. */
moore_status window_check(moore_window window, size_t stride, moore_error *error);

/* The part of a window that lies on the rule's grid, which may have no width or no height. */
moore_window window_on_grid(const struct rule *rule, moore_window window);

/* Fails if the rule lacks the state, or if that is not 0 and the grid lacks the cell. */
moore_status cell_check(const struct rule *rule, int64_t x, int64_t y, unsigned state,
                        moore_error *error);

/* Calls cell_check for each cell of `window` that is outside `except`, which lies within it. */
moore_status cells_check(const struct rule *rule, moore_window window, moore_window except,
                         const uint8_t *states, size_t stride, moore_error *error);

#endif
