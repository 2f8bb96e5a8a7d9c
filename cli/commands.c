#include "command.h"

const struct command *const commands[] = {
    &life_command,
    &mines_hints_command,
    NULL,
};
