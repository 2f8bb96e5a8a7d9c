/* moore combine */
#include "io/load.h"
#include "report/pattern.h"

#include <string.h>

/* Loads PATTERN[@X,Y]. The pattern needs freeing even if this fails. */
static moore_status load_and_move(struct call *call, const char *operand, moore_pattern **pattern) {
    struct path name;
    struct numbers move;
    const char *place = pattern_split_place(operand, &name);
    if (!place)
        return pattern_load(call, operand, pattern);
    moore_status status = MOORE_BAD_ARGUMENT;
    if (!numbers_split(place, ",", &move))
        status =
            FAIL(&call->error, status, "no such file; expected PATTERN@X,Y, such as glider@10,-5");
    else
        status = pattern_load(call, name.text, pattern);
    if (status == MOORE_OK) {
        moore_transform transform = {.size = sizeof transform, .dx = move.at[0], .dy = move.at[1]};
        status = moore_pattern_transform(*pattern, &transform, &call->limits, &call->error);
    }
    if (status != MOORE_OK)
        call->error_file = operand;
    return status;
}

static moore_status warn_if_rules_differ(struct call *call, const char *operand,
                                         const moore_pattern *first, const moore_pattern *other) {
    moore_summary kept = MOORE_SUMMARY_INIT, dropped = MOORE_SUMMARY_INIT;
    TRY(moore_pattern_summarize(first, &call->limits, &kept, &call->error));
    TRY(moore_pattern_summarize(other, &call->limits, &dropped, &call->error));
    /* What follows a colon is the grid, on which the other's cells are simply laid. */
    kept.rule[strcspn(kept.rule, ":")] = dropped.rule[strcspn(dropped.rule, ":")] = '\0';
    if (strcmp(kept.rule, dropped.rule) != 0)
        remark("%.80s has the rule %.80s, but the result keeps the first pattern's, %.80s", operand,
               dropped.rule, kept.rule);
    return MOORE_OK;
}

static moore_status add(struct call *call, moore_pattern *result, const char *operand,
                        moore_combine_mode mode) {
    moore_pattern *other = NULL;
    moore_status status = load_and_move(call, operand, &other);
    if (status == MOORE_OK)
        status = warn_if_rules_differ(call, operand, result, other);
    if (status == MOORE_OK)
        status = moore_pattern_combine(result, other, mode, &call->limits, &call->error);
    if (status == MOORE_BAD_ARGUMENT)
        call->error_file = operand;
    moore_pattern_free(other);
    return status;
}

static moore_status run(struct call *call) {
    size_t mode = MOORE_COMBINE_OR; /* the choices are in the order of moore_combine_mode */
    moore_pattern *result = NULL;
    TRY(option_choice(call, OPTION_MODE, &mode));
    TRY(pattern_check_output(call));
    moore_status status = load_and_move(call, operand(call, 0), &result);
    for (size_t i = 1; i < call->operand_count && status == MOORE_OK; i++)
        status = add(call, result, operand(call, i), (moore_combine_mode)mode);
    if (status == MOORE_OK)
        status = pattern_print(call, result, NULL);
    moore_pattern_free(result);
    return status;
}

const struct command combine_command = {
    .name = "combine",
    .operands = "PATTERN[@X,Y]...",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "lay patterns over each other",
    .description =
        "Moves each pattern X cells right and Y down, and combines them in order.\n"
        "'or' keeps the cells of either, 'xor' those of just one, 'and' those of both,\n"
        "and 'minus' takes the later pattern's away. The first pattern gives the rule.\n",
    .examples = "  moore combine glider block@10,10 | moore identify\n"
                "  moore combine before.rle after.rle --mode xor --json\n"
                "  moore combine gosper-gun eater@40,30 -o gun-and-eater.rle\n",
    .options = (const enum option_id[]){OPTION_MODE, OPTION_TO, OPTION_RULE, OPTION_RULE_FOLDER,
                                        OPTION_KEEP_MARKS, OPTION_REGION, OPTION_ENCODING,
                                        OPTION_TIMEOUT, OPTION_MAX_MEMORY, OPTION_COUNT},
    .run = run,
    .rewrites_input = true,
};
