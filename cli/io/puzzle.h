/* A PUZZLE operand, and claims about it. */
#ifndef MOORE_CLI_IO_PUZZLE_H
#define MOORE_CLI_IO_PUZZLE_H

#include "command.h"

/* Loads a file, standard input (NULL or "-"), or else the built-in puzzle of that name. */
moore_status puzzle_load(struct call *call, const char *name, moore_puzzle **puzzle);

/* --at, if it was given. */
moore_status puzzle_read_place(struct call *call, moore_verify_options *options);

/* "No answer of up to 3 cells meets the goal by generation 87." */
void print_claim(struct output *output, const char *kind, uint64_t population,
                 uint64_t generations);

#endif
