/* Turning and moving a pattern, and changing its rule. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "pattern/copy.h"
#include "pattern/fit.h"
#include "pattern/measure.h"
#include "rule/neighbours.h"

struct change {
    struct rule rule;
    struct symmetry symmetry;
    struct big dx, dy;
};

/* Where a span of 2^`level` cells starts, once it is mirrored in the middle of a grid's side. A
 * side of even size has its middle between -1 and 0. */
static void mirror(struct big *start, unsigned level, int64_t side) {
    big_negate(start, start);
    big_add_small(start, -1, level);
    big_add_small(start, side == 0 || side % 2, 0);
}

/* A position must be one that can be read back. */
static moore_status check_reach(const moore_pattern *pattern, struct job *job) {
    struct big_box box;
    TRY(pattern_box(pattern, &box, job));
    if (MAX(big_bit_length(&box.x), big_bit_length(&box.y)) > BIG_INPUT_BITS)
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "the pattern would lie too far out; the limit is below 2^%d", BIG_INPUT_BITS);
    return MOORE_OK;
}

static moore_status place(const moore_pattern *pattern, const struct change *change,
                          moore_pattern *changed, struct job *job) {
    changed->x = change->symmetry.swap ? pattern->y : pattern->x;
    changed->y = change->symmetry.swap ? pattern->x : pattern->y;
    if (change->symmetry.flip_x)
        mirror(&changed->x, pattern->root.level, change->rule.surface.width);
    if (change->symmetry.flip_y)
        mirror(&changed->y, pattern->root.level, change->rule.surface.height);
    big_add(&changed->x, &changed->x, &change->dx);
    big_add(&changed->y, &changed->y, &change->dy);
    if (big_sign(&change->dx) || big_sign(&change->dy))
        TRY(check_reach(changed, job));
    return pattern_check_fit(changed, MOORE_BAD_ARGUMENT, job);
}

/* `changed` starts as a shallow copy of the pattern, and shares its tree unless the cells change.
 */
static moore_status apply(moore_pattern *pattern, const struct change *change, struct job *job) {
    moore_pattern changed = *pattern;
    changed.rule = change->rule;
    bool needs_tree =
        !symmetry_is_identity(change->symmetry) || change->rule.states != pattern->rule.states;
    moore_status status = MOORE_OK;
    if (needs_tree) {
        TRY(budget_take(&job->budget, tree_bytes(&pattern->tree), job->error));
        status = pattern_copy_tree(pattern, change->symmetry, &changed, job);
    }
    if (status == MOORE_OK)
        status = place(pattern, change, &changed, job);
    if (needs_tree)
        tree_release(status == MOORE_OK ? &pattern->tree : &changed.tree);
    if (status == MOORE_OK)
        *pattern = changed;
    return status;
}

/* Whether a pattern is sure to evolve alike when it is turned that way. */
static bool has_symmetry(const struct rule *rule, struct symmetry symmetry) {
    const struct surface *surface = &rule->surface;
    if (!surface_is_plain(surface) || (symmetry.swap && surface->width != surface->height))
        return symmetry_is_identity(symmetry);
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        unsigned turned = symmetry.swap ? block_flip(block_turn(block)) : block;
        turned = symmetry.flip_x != symmetry.flip_y ? block_flip(turned) : turned;
        turned = symmetry.flip_y ? block_turn(block_turn(turned)) : turned;
        if (rule->next[turned] != rule->next[block])
            return false;
    }
    return true;
}

moore_status moore_pattern_transform(moore_pattern *pattern, const moore_transform *transform,
                                     const moore_limits *limits, moore_error *error) {
    moore_transform asked;
    TRY(OPTIONS_READ(&asked, transform, error));
    int64_t turns = wrap(asked.quarter_turns, 4);
    struct change change = {.rule = pattern->rule,
                            .symmetry = {turns % 2, (turns == 1 || turns == 2) != asked.flip_x,
                                         (turns >= 2) != asked.flip_y}};
    TRY(big_parse_integer(asked.dx ? asked.dx : "0", &change.dx, error));
    TRY(big_parse_integer(asked.dy ? asked.dy : "0", &change.dy, error));
    struct job job;
    TRY(job_start(&job, limits, error));
    TRY(apply(pattern, &change, &job));
    if (!has_symmetry(&pattern->rule, change.symmetry))
        pattern->warning =
            "the rule or its grid may lack this symmetry, and the pattern then evolves differently";
    return MOORE_OK;
}

moore_status moore_pattern_set_rule(moore_pattern *pattern, const char *rule,
                                    const moore_limits *limits, moore_error *error) {
    struct change change = {.symmetry = {false, false, false}};
    TRY(rule_parse(rule, &change.rule, error));
    struct job job;
    TRY(job_start(&job, limits, error));
    return apply(pattern, &change, &job);
}
