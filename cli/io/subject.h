/* A PATTERN|PUZZLE operand: what the commands that show something are to show. */
#ifndef MOORE_CLI_IO_SUBJECT_H
#define MOORE_CLI_IO_SUBJECT_H

#include "command.h"

/* One of the two is NULL. */
struct subject {
    moore_pattern *pattern;
    moore_puzzle *puzzle;
};

/* A file, or standard input (NULL or "-"), is told by its content. Otherwise a built-in puzzle wins
 * over a pattern of the same name. The subject needs subject_free even if this fails. */
moore_status subject_load(struct call *call, const char *operand, struct subject *subject);
void subject_free(struct subject *subject);

#endif
