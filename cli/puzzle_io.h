/* A PUZZLE operand. */
#ifndef MOORE_CLI_PUZZLE_IO_H
#define MOORE_CLI_PUZZLE_IO_H

#include "command.h"

/* Loads a file, standard input (NULL or "-"), or else the built-in puzzle of that name. */
moore_status puzzle_load(struct call *call, const char *name, moore_puzzle **puzzle);

#endif
