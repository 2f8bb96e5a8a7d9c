/* moore judge check */
#include "io/input.h"
#include "options/contest.h"
#include "report/comparison.h"

static void print(struct call *call, moore_task task, const moore_comparison *comparison) {
    bool is_accepted = comparison->grade == MOORE_ACCEPTED;
    if (call->options[OPTION_JSON]) {
        struct json json = call_begin_json(call);
        json_string(&json, "status", grade_name(comparison->grade));
        json_string(&json, "reason", is_accepted ? NULL : comparison->reason);
        comparison_print_json_details(comparison, &json);
        json_end(&json);
    } else {
        print_capitalised(&call->output, grade_name(comparison->grade));
        output_printf(&call->output, "%s%s.\n", is_accepted ? "" : ": ", comparison->reason);
        comparison_print_details(comparison, task, &call->output);
    }
    call_add_verdict(call, is_accepted ? EXIT_DONE : EXIT_NO);
}

static moore_status compare(struct call *call, const moore_test *test,
                            moore_comparison *comparison) {
    struct input output;
    TRY(input_open(call, operand(call, 2), &output));
    return input_close(
        call, &output,
        moore_test_compare(test, input_source(&output), &call->limits, comparison, &call->error));
}

static moore_status run(struct call *call) {
    struct contest contest;
    struct input input;
    moore_test *test = NULL;
    moore_comparison comparison = MOORE_COMPARISON_INIT;
    TRY(contest_read(call, &contest));
    TRY(input_open_text(call, operand(call, 1), &input));
    TRY(input_close(call, &input,
                    moore_test_read(contest.options.task, input_source(&input), &call->limits,
                                    &test, &call->error)));
    moore_status status = compare(call, test, &comparison);
    moore_test_free(test);
    if (status == MOORE_OK)
        print(call, contest.options.task, &comparison);
    return status;
}

const struct command judge_check_command = {
    .name = "judge check",
    .operands = "TASK INPUT [OUTPUT]",
    .fewest_operands = 2,
    .most_operands = 3,
    .summary = "compare a solution's output with the right one",
    .description =
        "Compares what a solution of TASK, which is life or mines, printed for INPUT with\n"
        "the right answer. It tells a wrong answer from wrong layout, shows the first\n"
        "wrong cell with its neighbours, and names a known slip that gives this output.\n"
        "It exits with 0 if the bytes are right, and 1 if not.\n",
    .examples = "  ./solution <07.in | moore judge check life 07.in\n"
                "  moore judge check mines input.txt output.txt\n",
    .options = (const enum option_id[]){OPTION_TIMEOUT, OPTION_ENCODING, OPTION_COUNT},
    .run = run,
    .prints_report = true,
    .undecided_json = {"status", "undecided", "reason"},
};
