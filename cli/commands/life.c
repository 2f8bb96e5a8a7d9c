/* moore life */
#include "io/input.h"
#include "report/json.h"

#include <inttypes.h>

static moore_status print_field(struct call *call, const moore_field *field, uint64_t steps) {
    const char *symbols = call->options[OPTION_SYMBOLS];
    if (!call->options[OPTION_JSON])
        return moore_field_write(field, symbols, output_sink(&call->output), &call->error);
    output_printf(&call->output,
                  "{\"width\":%zu,\"height\":%zu,\"generation\":%" PRIu64 ",\"population\":%" PRIu64
                  ",\"field\":",
                  moore_field_width(field), moore_field_height(field), steps,
                  moore_field_population(field));
    struct json_lines lines;
    TRY(moore_field_write(field, symbols, json_lines_open(&lines, &call->output), &call->error));
    json_lines_close(&lines);
    output_printf(&call->output, "}\n");
    return MOORE_OK;
}

/* Tries the rule and the symbols on a field of no cells, so that a slip shows before the work. */
static moore_status check_options(struct call *call) {
    const char *rule = call->options[OPTION_RULE], *symbols = call->options[OPTION_SYMBOLS];
    if (!rule && !symbols)
        return MOORE_OK;
    moore_field *nothing = NULL;
    TRY(moore_field_new(0, 0, &nothing, &call->error));
    moore_status status =
        moore_field_step(nothing, 0, rule, MOORE_EDGES_DEAD, NULL, NULL, &call->error);
    if (status == MOORE_OK)
        status = moore_field_write(nothing, symbols, output_sink(&call->output), &call->error);
    moore_field_free(nothing);
    return status;
}

static moore_status step_and_print(struct call *call, moore_field *field, uint64_t steps,
                                   const moore_limits *limits) {
    moore_edges edges = call->options[OPTION_TORUS] ? MOORE_EDGES_TORUS : MOORE_EDGES_DEAD;
    uint64_t taken = 0;
    moore_status status = moore_field_step(field, steps, call->options[OPTION_RULE], edges, limits,
                                           &taken, &call->error);
    if (status != MOORE_OK)
        return FAIL(&call->error, status, "%s at step %" PRIu64 " of %" PRIu64, call->error.message,
                    taken, steps);
    return print_field(call, field, steps);
}

static moore_status run(struct call *call) {
    moore_limits limits;
    struct input input;
    TRY(option_limits(call, &limits));
    TRY(check_options(call));
    TRY(input_open(call, operand(call, 0), &input));
    moore_field *field = NULL;
    uint64_t steps = 0;
    moore_status status = moore_field_read(input_source(&input), &field, &steps, &call->error);
    status = input_close(call, &input, status);
    if (status == MOORE_OK)
        status = step_and_print(call, field, steps, &limits);
    moore_field_free(field);
    return status;
}

const struct command life_command = {
    .name = "life",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "step Life on a bounded field",
    .description =
        "Steps Life on a bounded field and prints the result. The input is three numbers\n"
        "(rows, columns, steps) and then the rows, with X for a live cell and . for a\n"
        "dead one. Cells outside the field are always dead.\n",
    .examples = "  echo '3 3 1  ... XXX ...' | moore life\n"
                "  moore life field.txt --torus -r B36/S23 -o result.txt\n"
                "  moore life field.txt --symbols ' #'\n",
    .options = (const enum option_id[]){OPTION_RULE, OPTION_TORUS, OPTION_SYMBOLS, OPTION_THREADS,
                                        OPTION_TIMEOUT, OPTION_MAX_MEMORY, OPTION_COUNT},
    .run = run,
};
