#include "puzzle/settings.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const goal_names[] = {
    [GOAL_TRANSPORT] = "transport", [GOAL_VANISH] = "vanish", [GOAL_MATCH] = "match"};

const char *goal_name(enum goal goal) {
    return goal_names[goal];
}

moore_status setting_read_goal(moore_puzzle *puzzle, const char *value, struct place place,
                               moore_error *error) {
    size_t goal = 0;
    while (goal < LENGTH(goal_names) && strcasecmp(value, goal_names[goal]) != 0)
        goal++;
    if (goal == LENGTH(goal_names))
        return FAIL_AT(error, place, "unknown goal '%.60s'; expected transport, vanish or match",
                       value);
    puzzle->goal = (enum goal)goal;
    return MOORE_OK;
}

moore_status setting_read_shift(moore_puzzle *puzzle, const char *value, struct place place,
                                moore_error *error) {
    const char *first = value + (*value == '(');
    char *middle = NULL, *end = NULL;
    long long dx = strtoll(first, &middle, 10);
    const char *second = middle + strspn(middle, " ");
    second += *second == ',' || *second == ';';
    long long dy = strtoll(second, &end, 10);
    if (middle == first || second == middle || end == second ||
        strcmp(end + strspn(end, " "), first == value ? "" : ")") != 0)
        return FAIL_AT(error, place,
                       "'%.60s' is not a shift; expected two whole numbers, such as 4,-2", value);
    if (MIN(dx, dy) < -PUZZLE_REACH || MAX(dx, dy) > PUZZLE_REACH)
        return FAIL_AT(error, place, "the shift is too long; expected at most %d cells each way",
                       PUZZLE_REACH);
    puzzle->shift = (struct point){(int32_t)dx, (int32_t)dy};
    return MOORE_OK;
}

moore_status setting_read_rule(moore_puzzle *puzzle, const char *value, struct place place,
                               moore_error *error) {
    struct rule *rule = &puzzle->rule;
    moore_error cause;
    if (!*value)
        return FAIL_AT(error, place, "the rule is missing; expected one such as B3/S23");
    if (rule_parse(value, rule, &cause) != MOORE_OK)
        return FAIL_AT(error, place, "%s", cause.message);
    if (rule->states > 2)
        return FAIL_AT(error, place, "this rule has %u states; expected a rule with two",
                       rule->states);
    if (rule_background(rule) != BACKGROUND_DEAD)
        return FAIL_AT(error, place,
                       "this rule has B0, which fills the empty plane; expected a rule without it");
    if (!surface_is_infinite_plane(&rule->surface))
        return FAIL_AT(error, place,
                       "this rule has a bounded grid; expected one on the infinite plane");
    return MOORE_OK;
}

moore_status setting_read_generation(moore_puzzle *puzzle, const char *value, struct place place,
                                     moore_error *error) {
    moore_span text = {value, strlen(value)};
    uint64_t *generation = &puzzle->generation;
    if (!span_take_number(&text, "", generation) || text.size || *generation == 0 ||
        *generation > PUZZLE_GENERATION_MAX)
        return FAIL_AT(error, place,
                       "'%.60s' is not a generation; expected a whole number from 1 to %d", value,
                       PUZZLE_GENERATION_MAX);
    return MOORE_OK;
}
