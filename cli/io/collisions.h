/* The check that no file of a call is written over another. */
#ifndef MOORE_CLI_IO_COLLISIONS_H
#define MOORE_CLI_IO_COLLISIONS_H

#include "command.h"

/* Fails if an output is the same file as an input or another output, by any name or link, or if two
 * inputs are standard input. A command that `rewrites_input` may name an operand in -o. */
moore_status collisions_check(struct call *call);

#endif
