/* A PUZZLE operand, and the place of an answer in it. */
#ifndef MOORE_CLI_IO_PUZZLE_H
#define MOORE_CLI_IO_PUZZLE_H

#include "command.h"

/* Loads a file, standard input (NULL or "-"), or else the built-in puzzle of that name. */
moore_status puzzle_load(struct call *call, const char *name, moore_puzzle **puzzle);

/* --at, if it was given. */
moore_status puzzle_read_place(struct call *call, moore_verify_options *options);

#endif
