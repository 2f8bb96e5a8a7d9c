#include "field/field.h"

#include "base/error.h"
#include "engine/dense/stepper.h"
#include "rule/rule.h"

#include <stdlib.h>

moore_status moore_field_new(size_t width, size_t height, moore_field **field, moore_error *error) {
    *field = NULL;
    struct grid grid;
    TRY(grid_init(&grid, width, height, error));
    *field = malloc(sizeof **field);
    if (!*field) {
        grid_release(&grid);
        return FAIL_MEMORY(error);
    }
    (*field)->grid = grid;
    return MOORE_OK;
}

void moore_field_free(moore_field *field) {
    if (field)
        grid_release(&field->grid);
    free(field);
}

size_t moore_field_width(const moore_field *field) {
    return field->grid.width;
}

size_t moore_field_height(const moore_field *field) {
    return field->grid.height;
}

uint64_t moore_field_population(const moore_field *field) {
    return grid_population(&field->grid);
}

static bool contains(const moore_field *field, size_t x, size_t y) {
    return x < field->grid.width && y < field->grid.height;
}

bool moore_field_get(const moore_field *field, size_t x, size_t y) {
    return contains(field, x, y) && line_get(grid_line(&field->grid, (ptrdiff_t)y), (ptrdiff_t)x);
}

void moore_field_set(moore_field *field, size_t x, size_t y, bool alive) {
    if (contains(field, x, y))
        line_set(grid_line(&field->grid, (ptrdiff_t)y), (ptrdiff_t)x, alive);
}

static moore_status compile_rule(const char *text, struct sliced_rule *law, moore_error *error) {
    *law = SLICED_LIFE;
    if (!text)
        return MOORE_OK;
    struct rule rule;
    TRY(rule_parse(text, &rule, error));
    if (rule.states != 2)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the rule %.60s has %u states, and a field holds two", text, rule.states);
    if (!surface_is_infinite_plane(&rule.surface))
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the rule %.60s names a grid, but a field has its own size and edges", text);
    circuit_compile(rule.next, &law->circuits[0]);
    law->circuits[1] = law->circuits[0]; /* a field holds true states, even under B0 */
    return MOORE_OK;
}

moore_status moore_field_step(moore_field *field, uint64_t steps, const char *rule,
                              moore_edges edges, const moore_limits *limits, uint64_t *taken,
                              moore_error *error) {
    uint64_t unwanted = 0;
    taken = taken ? taken : &unwanted;
    *taken = 0;
    const struct kernel *kernel = NULL;
    struct sliced_rule law;
    if (edges > MOORE_EDGES_TORUS)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there are no edges number %u", (unsigned)edges);
    TRY(kernel_choose(&kernel, error));
    TRY(compile_rule(rule, &law, error));
    struct grid *grid = &field->grid;
    if (steps == 0 || grid->width == 0 || grid->height == 0) {
        *taken = steps;
        return MOORE_OK;
    }

    struct seam seam = {.joined = edges == MOORE_EDGES_TORUS};
    struct surface surface = {(int64_t)grid->width, (int64_t)grid->height, seam, seam, false};
    struct job job;
    TRY(job_start(&job, limits, error));
    job.progress = (moore_progress){"generations", 0, (double)steps};
    struct grid_stepper stepper;
    moore_status status = grid_stepper_init(&stepper, kernel, &law, grid, 0, &surface, &job);
    if (status == MOORE_OK)
        status = grid_stepper_advance(&stepper, steps, taken);
    grid_stepper_release(&stepper);
    return status;
}
