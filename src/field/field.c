#include "field/field.h"

#include "base/error.h"
#include "universe/universe.h"

#include <stdlib.h>
#include <string.h>

moore_status moore_field_new(size_t width, size_t height, moore_field **field, moore_error *error) {
    *field = NULL;
    struct grid grid;
    TRY(grid_init(&grid, width, height, error));
    *field = malloc(sizeof **field);
    if (!*field) {
        grid_release(&grid);
        return FAIL_MEMORY(error);
    }
    **field = (moore_field){.grid = grid};
    return MOORE_OK;
}

static void drop_universe(moore_field *field) {
    moore_universe_free(field->universe);
    free(field->rule);
    field->universe = NULL;
    field->rule = NULL;
}

void moore_field_free(moore_field *field) {
    if (!field)
        return;
    drop_universe(field);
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
    const struct grid *grid = &field->grid;
    if (!field->universe)
        return grid_population(grid);
    /* The kernel may have the CPU's own instruction for this. */
    return field->universe->run.rule->kernel->count_cells((const void *[]){grid->origin}, 1,
                                                          grid->rows * grid->stride);
}

static bool contains(const moore_field *field, size_t x, size_t y) {
    return x < field->grid.width && y < field->grid.height;
}

bool moore_field_get(const moore_field *field, size_t x, size_t y) {
    return contains(field, x, y) && line_get(grid_line(&field->grid, (ptrdiff_t)y), (ptrdiff_t)x);
}

void moore_field_set(moore_field *field, size_t x, size_t y, bool alive) {
    if (field->universe)
        drop_universe(field);
    if (contains(field, x, y))
        line_set(grid_line(&field->grid, (ptrdiff_t)y), (ptrdiff_t)x, alive);
}

moore_status field_rule(const moore_field *field, const char *text, moore_edges edges,
                        struct rule *rule, moore_error *error) {
    if (edges > MOORE_EDGES_TORUS)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there are no edges number %u", (unsigned)edges);
    rule_life(rule);
    if (text)
        TRY(rule_parse(text, rule, error));
    if (rule->states != 2)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the rule %.60s has %u states, and a field holds two", text, rule->states);
    if (!surface_is_infinite_plane(&rule->surface))
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the rule %.60s names a grid, but a field has its own size and edges", text);
    struct edge_pair pair = {.joined = edges == MOORE_EDGES_TORUS};
    rule->surface = (struct surface){(int64_t)field->grid.width, (int64_t)field->grid.height, pair,
                                     pair, false};
    return MOORE_OK;
}

static moore_status prepare_universe(moore_field *field, const char *text, moore_edges edges,
                                     moore_error *error) {
    bool is_same_rule = text && field->rule ? strcmp(text, field->rule) == 0 : text == field->rule;
    if (field->universe && is_same_rule && edges == field->edges)
        return MOORE_OK;
    struct rule rule;
    TRY(field_rule(field, text, edges, &rule, error));
    drop_universe(field);
    field->edges = edges;
    field->rule = text ? strdup(text) : NULL;
    if (text && !field->rule)
        return FAIL_MEMORY(error);
    return universe_on_grid(&field->grid, &rule, &field->universe, error);
}

moore_status moore_field_step(moore_field *field, uint64_t steps, const char *rule,
                              moore_edges edges, const moore_limits *limits, uint64_t *taken,
                              moore_error *error) {
    if (taken)
        *taken = 0;
    TRY(prepare_universe(field, rule, edges, error));
    const struct big *generation = &field->universe->run.generation;
    uint64_t before = (uint64_t)generation->low;
    bool has_cells = field->grid.width > 0 && field->grid.height > 0;
    moore_status status =
        moore_universe_step(field->universe, has_cells ? steps : 0, limits, error);
    if (taken)
        *taken = has_cells ? (uint64_t)generation->low - before : steps;
    return status;
}
