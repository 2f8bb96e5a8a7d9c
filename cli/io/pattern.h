/* A PATTERN operand. */
#ifndef MOORE_CLI_IO_PATTERN_H
#define MOORE_CLI_IO_PATTERN_H

#include "command.h"

/* Loads a file, or failing that an apgcode or a built-in name. NULL or "-" is standard input.
 * -r replaces the rule. */
moore_status pattern_load(struct call *call, const char *operand, moore_pattern **pattern);

/* The same, for an answer to a puzzle. */
moore_status answer_load(struct call *call, const char *operand, moore_pattern **answer);

/* Two parts of that: whether it is to be read as a file, and the reader's warning, if any. */
bool operand_names_file(const char *operand);
void pattern_warn(const struct call *call, const moore_pattern *pattern);

/* For PATTERN@X,Y, it stores PATTERN and returns X,Y. It returns NULL for any other operand, such
 * as the name of a file that has an '@' in it. */
const char *pattern_split_place(const char *operand, struct path *name);

#endif
