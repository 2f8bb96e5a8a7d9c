/* Turning and moving a pattern, and changing its rule. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "pattern/copy.h"
#include "pattern/fit.h"
#include "pattern/measure.h"
#include "rule/file.h"
#include "rule/neighbours.h"

#include <string.h>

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
    const struct rule_function *function = rule->function;
    if (function && rule->states > 2 && !rule->marks) {
        bool flips = symmetry.swap != (symmetry.flip_x != symmetry.flip_y);
        return (function->flips || !flips) &&
               (function->turns || !(symmetry.swap || symmetry.flip_y));
    }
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

moore_status pattern_change_rule(moore_pattern *pattern, const struct rule *rule, struct job *job) {
    struct rule_file *old = rule_file_of(&pattern->rule);
    TRY(apply(pattern, &(struct change){.rule = *rule}, job));
    rule_file_hold(rule_file_of(rule));
    rule_file_release(old);
    return MOORE_OK;
}

/* The pattern's own rule file needs no finding, so its grid can be changed wherever it came from.
 */
static moore_status load_rule(const moore_pattern *pattern, const char *text, struct job *job,
                              struct rule *rule) {
    struct rule_string string;
    struct rule_file *file = rule_file_of(&pattern->rule);
    TRY(rule_split(text, &string, job->error));
    if (!file || strcmp(string.name, file->name) != 0)
        return rule_load(text, NULL, job, rule);
    *rule = pattern->rule;
    rule->surface = string.surface;
    rule_file_hold(file);
    return MOORE_OK;
}

moore_status moore_pattern_set_rule(moore_pattern *pattern, const char *rule,
                                    const moore_limits *limits, moore_error *error) {
    struct rule loaded;
    struct job job;
    TRY(job_start(&job, limits, error));
    TRY(load_rule(pattern, rule, &job, &loaded));
    if (loaded.marks && rule_has_marks(&pattern->rule))
        TRY(rule_add_marks(&loaded, pattern->rule.keeps_marks, error));
    moore_status status = pattern_change_rule(pattern, &loaded, &job);
    rule_file_release(rule_file_of(&loaded));
    return status;
}
