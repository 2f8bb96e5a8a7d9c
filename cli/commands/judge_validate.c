/* moore judge validate */
#include "io/input.h"
#include "options/contest.h"
#include "report/text.h"

static void print_json(struct call *call, const moore_error *fault) {
    struct json json = call_begin_json(call);
    json_string(&json, "status", fault ? "invalid" : "valid");
    json_string(&json, "reason", fault ? fault->message : NULL);
    if (fault) {
        json_count(&json, "line", fault->line);
        json_count(&json, "column", fault->column);
    }
    json_end(&json);
}

static void print_words(struct call *call, const moore_error *fault) {
    output_printf(&call->output, fault ? "Invalid: " : "Valid");
    if (fault)
        text_write_safely(failure_with_place(fault, call->error_file).text,
                          output_sink(&call->output));
    output_printf(&call->output, ".\n");
}

static moore_status run(struct call *call) {
    struct contest contest;
    struct input input;
    TRY(contest_read(call, &contest));
    TRY(input_open(call, operand(call, 1), &input));
    moore_status status = input_close(
        call, &input, moore_test_validate(&contest.options, input_source(&input), &call->error));
    if (status != MOORE_OK && status != MOORE_BAD_INPUT)
        return status;
    (call->options[OPTION_JSON] ? print_json : print_words)(call, status ? &call->error : NULL);
    call->error_file = NULL;
    call_add_verdict(call, status == MOORE_OK ? EXIT_DONE : EXIT_NO);
    return MOORE_OK;
}

const struct command judge_validate_command = {
    .name = "judge validate",
    .operands = "TASK [FILE]",
    .fewest_operands = 1,
    .most_operands = 2,
    .summary = "check that an input is exactly in the judge's format",
    .description =
        "Checks an input of TASK, which is life or mines, byte for byte: the header, the\n"
        "symbols, the line ends and the judge's limits, which --size and --steps replace.\n"
        "It exits with 0 if the input is valid, or with 1 after naming the first fault.\n",
    .examples = "  moore judge validate life 07.in\n"
                "  moore judge validate mines --size 100x100 <field.txt\n",
    .options = (const enum option_id[]){OPTION_TEST_SIZE, OPTION_STEPS, OPTION_COUNT},
    .run = run,
    .prints_report = true,
};
