/* One soup, as a pattern. */
#include "base/error.h"
#include "pattern/from_points.h"
#include "soup/plan.h"
#include "soup/recipe.h"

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
    return pattern_from_points(&rule, &cells, 1, (struct point){0, 0}, pattern, error);
}
