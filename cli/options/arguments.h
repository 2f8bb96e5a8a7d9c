/* From the command line to a call. */
#ifndef MOORE_CLI_OPTIONS_ARGUMENTS_H
#define MOORE_CLI_OPTIONS_ARGUMENTS_H

#include "command.h"

/* Finds the options and the command. `call->command` stays NULL if none is named. The operands are
 * not counted when the call only asks for help or the version. */
moore_status arguments_read(int argc, char **argv, struct call *call);

/* Whether the command's help lists the option. Some accept --threads to no effect, and do not. */
bool command_offers(const struct command *command, enum option_id id);

/* The option as the help of that command shows it. */
struct option_entry command_option(const struct command *command, enum option_id id);

#endif
