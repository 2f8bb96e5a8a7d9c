/* Reading and setting a pattern's cells, for a caller that has a job of its own. moore/edit.h
 * describes the public functions of the same names.
 *
 * The tree stays on whatever budget it has. Those that change cells are edits (see pattern.h): they
 * keep HashLife's results, but may give every square a new id. */
#ifndef MOORE_PATTERN_CELLS_H
#define MOORE_PATTERN_CELLS_H

#include "pattern/pattern.h"
#include "pattern/points.h"

moore_status pattern_set_cell(moore_pattern *pattern, const struct big *x, const struct big *y,
                              unsigned state, moore_error *error);

moore_status pattern_get_cells(const moore_pattern *pattern, moore_window window, uint8_t *states,
                               size_t stride, struct job *job);
moore_status pattern_set_cells(moore_pattern *pattern, moore_window window, const uint8_t *states,
                               size_t stride, struct job *job);

moore_status pattern_set_points(moore_pattern *pattern, const moore_point *points,
                                const uint8_t *states, size_t count, struct job *job);

/* Makes a pattern of the cells in `count` lists, with `origin` as its 0,0. */
moore_status pattern_from_points(const struct rule *rule, const struct points *lists, size_t count,
                                 struct point origin, moore_pattern **pattern, moore_error *error);

/* The checks that those make, for a caller that keeps the cells elsewhere. */

/* Fails unless a buffer with this stride can hold the window. */
moore_status window_check(moore_window window, size_t stride, moore_error *error);

/* The part of a window that lies on the rule's grid, which may have no width or no height. */
moore_window window_on_grid(const struct rule *rule, moore_window window);

/* Fails if the rule lacks the state, or if that is not 0 and the grid lacks the cell. */
moore_status cell_check(const struct rule *rule, int64_t x, int64_t y, unsigned state,
                        moore_error *error);

#endif
