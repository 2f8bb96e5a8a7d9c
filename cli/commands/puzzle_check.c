#include "command.h"

static moore_status run(struct call *call) {
    return FAIL(&call->error, MOORE_BAD_ARGUMENT, "this command is not written yet");
}

const struct command puzzle_check_command = {
    "puzzle check",    .operands = "", .summary = "",
    .description = "", .examples = "", .options = (const enum option_id[]){OPTION_COUNT},
    .run = run};
