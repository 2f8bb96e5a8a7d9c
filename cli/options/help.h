#ifndef MOORE_CLI_OPTIONS_HELP_H
#define MOORE_CLI_OPTIONS_HELP_H

#include "command.h"

/* Prints a command's help, or for NULL the list of commands. */
void help_print(const struct command *command, struct output *output);

#endif
