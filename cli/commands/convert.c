/* moore convert */
#include "pattern_io.h"

static moore_status print(struct call *call, moore_pattern *pattern, struct target target,
                          const moore_limits *limits) {
    if (!call->options[OPTION_JSON])
        return pattern_print(call, pattern, target, limits);
    TRY(pattern_print_keys(call, pattern, limits));
    output_printf(&call->output, "}\n");
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    moore_limits limits;
    struct target target;
    moore_pattern *pattern = NULL;
    TRY(option_limits(call, &limits));
    TRY(pattern_choose_target(call, &target));
    TRY(pattern_load(call, operand(call, 0), &limits, &pattern));
    moore_status status = print(call, pattern, target, &limits);
    moore_pattern_free(pattern);
    return status;
}

const struct command convert_command = {
    .name = "convert",
    .operands = "[PATTERN]",
    .most_operands = 1,
    .summary = "rewrite a pattern in another format",
    .description = "Rewrites a pattern in another format.\n",
    .examples = "  moore convert glider --to cells\n",
    .options = (const enum option_id[]){OPTION_TO, OPTION_RULE, OPTION_TIMEOUT, OPTION_MAX_MEMORY, OPTION_COUNT},
    .run = run,
};
