/* Between fields and patterns. */
#include "base/error.h"
#include "field/field.h"
#include "pattern/grid_copy.h"

moore_status moore_field_to_pattern(const moore_field *field, const char *rule, moore_edges edges,
                                    moore_pattern **pattern, moore_error *error) {
    const struct grid *grid = &field->grid;
    struct rule bounded;
    struct job job;
    *pattern = NULL;
    TRY(field_rule(field, rule, edges, &bounded, error));
    if (grid->width == 0 || grid->height == 0 || grid->width > SURFACE_MAX_SIDE ||
        grid->height > SURFACE_MAX_SIDE)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the field is %zux%zu; a grid's sides are 1 to %d",
                    grid->width, grid->height, SURFACE_MAX_SIDE);
    TRY(job_start(&job, NULL, error));
    TRY(pattern_new(&bounded, pattern, error));
    moore_status status = pattern_from_grid(*pattern, grid, -(bounded.surface.width / 2),
                                            -(bounded.surface.height / 2), &job);
    if (status != MOORE_OK) {
        moore_pattern_free(*pattern);
        *pattern = NULL;
    }
    return status;
}

moore_status moore_field_from_pattern(const moore_pattern *pattern, moore_field **field,
                                      moore_error *error) {
    moore_window window, grid;
    struct job job;
    *field = NULL;
    if (pattern->rule.states != 2)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the rule %.60s has %u states, and a field holds two",
                    rule_name(&pattern->rule).text, pattern->rule.states);
    TRY(job_start(&job, NULL, error));
    TRY(moore_pattern_bounding_box(pattern, &window, error));
    moore_pattern_grid(pattern, &grid);
    if (grid.width)
        window = (moore_window){grid.x, window.y, grid.width, window.height};
    if (grid.height)
        window = (moore_window){window.x, grid.y, window.width, grid.height};
    TRY(moore_field_new(window.width, window.height, field, error));
    moore_status status = pattern_to_grid(pattern, &(*field)->grid, window.x, window.y, &job);
    if (status != MOORE_OK) {
        moore_field_free(*field);
        *field = NULL;
    }
    return status;
}
