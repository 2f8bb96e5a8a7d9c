/* The public functions that read and change cells. Each starts a job for one of cells.h. */
#include "moore/edit.h"

#include "base/error.h"
#include "pattern/cells.h"
#include "pattern/copy.h"

moore_status moore_pattern_copy(const moore_pattern *pattern, const moore_limits *limits,
                                moore_pattern **copy, moore_error *error) {
    struct job job;
    TRY(job_start(&job, limits, error));
    return pattern_copy(pattern, copy, &job);
}

moore_status moore_pattern_get_cell(const moore_pattern *pattern, int64_t x, int64_t y,
                                    unsigned *state, moore_error *error) {
    (void)error;
    *state = pattern_get_cell(pattern, x, y);
    return MOORE_OK;
}

moore_status moore_pattern_set_cell(moore_pattern *pattern, const char *x, const char *y,
                                    unsigned state, moore_error *error) {
    struct big column, row;
    TRY(big_parse_integer(x, &column, error));
    TRY(big_parse_integer(y, &row, error));
    return pattern_set_cell(pattern, &column, &row, state, error);
}

moore_status moore_pattern_get_cells(const moore_pattern *pattern, moore_window window,
                                     uint8_t *states, size_t stride, moore_error *error) {
    struct job job;
    TRY(job_start(&job, NULL, error));
    return pattern_get_cells(pattern, window, states, stride, &job);
}

moore_status moore_pattern_set_cells(moore_pattern *pattern, moore_window window,
                                     const uint8_t *states, size_t stride, moore_error *error) {
    struct job job;
    TRY(job_start(&job, NULL, error));
    return pattern_put_cells(pattern, window, states, stride, &job);
}

moore_status moore_pattern_get_points(const moore_pattern *pattern, moore_point *points,
                                      uint8_t *states, size_t capacity, size_t *count,
                                      moore_error *error) {
    struct job job;
    TRY(job_start(&job, NULL, error));
    return pattern_get_points(pattern, points, states, capacity, count, &job);
}

moore_status moore_pattern_set_points(moore_pattern *pattern, const moore_point *points,
                                      const uint8_t *states, size_t count, moore_error *error) {
    struct job job;
    TRY(job_start(&job, NULL, error));
    return pattern_set_points(pattern, points, states, count, &job);
}

moore_status moore_pattern_crop(moore_pattern *pattern, const char *const region[4],
                                const moore_limits *limits, moore_error *error) {
    struct big_box box;
    TRY(big_box_parse(region, &box, error));
    struct job job;
    TRY(job_start(&job, limits, error));
    TRY(tree_set_budget(&pattern->tree, &job.budget, error));
    moore_status status = pattern_crop(pattern, &box, &job);
    tree_set_budget(&pattern->tree, NULL, NULL);
    return status;
}

moore_status moore_pattern_combine(moore_pattern *pattern, const moore_pattern *other,
                                   moore_combine_mode mode, const moore_limits *limits,
                                   moore_error *error) {
    struct job job;
    TRY(job_start(&job, limits, error));
    TRY(tree_set_budget(&pattern->tree, &job.budget, error));
    moore_status status = pattern_combine(pattern, other, mode, &job);
    tree_set_budget(&pattern->tree, NULL, NULL);
    return status;
}
