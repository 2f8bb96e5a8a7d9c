/* A universe's cells, one by one or in bulk. They pass straight to and from the engine where it can
 * do that, and otherwise through the pattern. */
#include "pattern/cells.h"
#include "base/error.h"
#include "universe/universe.h"

/* Starts a call that has no limits of its own. It needs universe_leave even if this fails. */
static moore_status enter(moore_universe *universe, struct job *job, moore_error *error) {
    universe_start_job(universe, NULL, job, error);
    return universe_enter(universe, job);
}

static moore_status get_cells(moore_universe *universe, moore_window window, uint8_t *states,
                              size_t stride) {
    TRY(window_check(window, stride, &universe->error));
    if (instance_get_cells(&universe->instance, window, states, stride))
        return MOORE_OK;
    TRY(instance_store(&universe->instance));
    return pattern_get_cells(universe->run.pattern, window, states, stride, &universe->job);
}

moore_status moore_universe_get_cells(moore_universe *universe, moore_window window,
                                      uint8_t *states, size_t stride, moore_error *error) {
    struct job job;
    moore_status status = enter(universe, &job, error);
    if (status == MOORE_OK)
        status = get_cells(universe, window, states, stride);
    return universe_leave(universe, &job, status);
}

static bool is_whole_grid(const moore_universe *universe, moore_window window) {
    moore_window grid;
    return moore_universe_grid(universe, &grid) && grid.width && grid.height &&
           window.x == grid.x && window.y == grid.y && window.width == grid.width &&
           window.height == grid.height;
}

static moore_status set_cells(moore_universe *universe, moore_window window, const uint8_t *states,
                              size_t stride) {
    TRY(window_check(window, stride, &universe->error));
    /* A quadtree of all these cells would cost as much as a hundred generations. */
    if (!universe->instance.state && is_whole_grid(universe, window))
        TRY(instance_open(&universe->instance, universe->engine, &universe->run));
    if (instance_set_cells(&universe->instance, window, states, stride))
        return MOORE_OK;
    TRY(universe_close_engine(universe));
    return pattern_set_cells(universe->run.pattern, window, states, stride, &universe->job);
}

moore_status moore_universe_set_cells(moore_universe *universe, moore_window window,
                                      const uint8_t *states, size_t stride, moore_error *error) {
    struct job job;
    moore_status status = enter(universe, &job, error);
    if (status == MOORE_OK)
        status = set_cells(universe, window, states, stride);
    return universe_leave(universe, &job, status);
}

moore_status moore_universe_get_cell(moore_universe *universe, int64_t x, int64_t y,
                                     unsigned *state, moore_error *error) {
    uint8_t byte = 0;
    moore_status status =
        moore_universe_get_cells(universe, (moore_window){x, y, 1, 1}, &byte, 1, error);
    *state = byte;
    return status;
}

moore_status moore_universe_set_cell(moore_universe *universe, int64_t x, int64_t y, unsigned state,
                                     moore_error *error) {
    TRY(cell_check(&universe->run.pattern->rule, x, y, state, error));
    uint8_t byte = (uint8_t)state;
    return moore_universe_set_cells(universe, (moore_window){x, y, 1, 1}, &byte, 1, error);
}

moore_status moore_universe_get_points(moore_universe *universe, moore_point *points,
                                       uint8_t *states, size_t capacity, size_t *count,
                                       moore_error *error) {
    const moore_pattern *present = NULL;
    *count = 0;
    TRY(moore_universe_pattern(universe, NULL, &present, error));
    return moore_pattern_get_points(present, points, states, capacity, count, error);
}

moore_status moore_universe_set_points(moore_universe *universe, const moore_point *points,
                                       const uint8_t *states, size_t count, moore_error *error) {
    struct job job;
    moore_status status = enter(universe, &job, error);
    if (status == MOORE_OK)
        status = universe_close_engine(universe);
    if (status == MOORE_OK)
        status = pattern_set_points(universe->run.pattern, points, states, count, &universe->job);
    return universe_leave(universe, &job, status);
}

moore_status moore_universe_bounding_box(moore_universe *universe, moore_window *box,
                                         moore_error *error) {
    const moore_pattern *present = NULL;
    *box = (moore_window){0};
    TRY(moore_universe_pattern(universe, NULL, &present, error));
    return moore_pattern_bounding_box(present, box, error);
}

bool moore_universe_grid(const moore_universe *universe, moore_window *grid) {
    return moore_pattern_grid(universe->run.pattern, grid);
}
