/* One soup, as a pattern. */
#include "pattern/pattern.h"
#include "base/error.h"
#include "soup/plan.h"
#include "soup/recipe.h"

static moore_status paint(moore_pattern *pattern, struct points cells, moore_error *error) {
    struct job job;
    struct mosaic mosaic;
    job_start(&job, NULL, error);
    mosaic_init(&mosaic, 1, &job.budget, error);
    moore_status status = MOORE_OK;
    for (size_t i = 0; i < cells.count && status == MOORE_OK; i++)
        status = mosaic_paint(&mosaic, cells.at[i].x, cells.at[i].y, 1, 1);
    if (status == MOORE_OK)
        status = pattern_set_cells(pattern, &mosaic, NULL, NULL);
    mosaic_release(&mosaic);
    return status;
}

moore_status moore_soup_pattern(const moore_soup_options *options, moore_pattern **pattern,
                                moore_error *error) {
    *pattern = NULL;
    struct soup_plan plan;
    struct rule rule;
    const struct symmetry *symmetry = NULL;
    struct point room[SOUP_MOST_CELLS];
    struct points cells = {room, 0};
    TRY(soup_plan_make(options, &plan, error));
    TRY(rule_parse(plan.rule.text, &rule, error));
    TRY(symmetry_find(plan.symmetry, &symmetry, error));
    TRY(soup_make(symmetry, plan.seed, &cells, error));
    TRY(pattern_new(&rule, pattern, error));
    moore_status status = paint(*pattern, cells, error);
    if (status != MOORE_OK) {
        pattern_free(*pattern);
        *pattern = NULL;
    }
    return status;
}
