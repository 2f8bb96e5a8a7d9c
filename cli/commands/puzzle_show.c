/* moore puzzle show */
#include "io/load.h"

static moore_status print(struct call *call, const moore_puzzle *puzzle) {
    if (!call->options[OPTION_JSON])
        return moore_puzzle_show(puzzle, output_sink(&call->output), &call->error);
    struct json json = call_begin_json(call);
    json_array(&json, "lines");
    TRY(moore_puzzle_show(puzzle, json_lines(&json, NULL), &call->error));
    json_end(&json);
    json_end(&json);
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    moore_puzzle *puzzle = NULL;
    TRY(puzzle_load(call, operand(call, 0), &puzzle));
    moore_status status = print(call, puzzle);
    moore_puzzle_free(puzzle);
    return status;
}

const struct command puzzle_show_command = {
    .name = "puzzle show",
    .operands = "[PUZZLE]",
    .most_operands = 1,
    .summary = "print a puzzle as a puzzle file",
    .description =
        "Prints a built-in puzzle or a file, with any RLE drawn out and without comments.\n"
        "Change it into a puzzle of your own, or change some 'r' to 'X' and give it to\n"
        "'puzzle verify' as the answer.\n",
    .examples = "  moore puzzle show tnb\n"
                "  moore puzzle show tnb-right-0 -o my.puzzle\n",
    .options = (const enum option_id[]){OPTION_ENCODING, OPTION_COUNT},
    .run = run,
};
