/* Loading what an operand names: a file, standard input (NULL or "-"), or else something built in.
 * An existing file wins over a name. Each result must be NULL beforehand. */
#ifndef MOORE_CLI_IO_LOAD_H
#define MOORE_CLI_IO_LOAD_H

#include "command.h"

/* A pattern may be an apgcode too, and -r replaces its rule. */
moore_status pattern_load(struct call *call, const char *operand, moore_pattern **pattern);
moore_status answer_load(struct call *call, const char *operand, moore_pattern **answer);
moore_status puzzle_load(struct call *call, const char *operand, moore_puzzle **puzzle);

/* One of the two becomes NULL, and both need freeing even if this fails. A file is told by its
 * content, and a built-in puzzle wins over a pattern of the same name. */
moore_status pattern_or_puzzle_load(struct call *call, const char *operand, moore_pattern **pattern,
                                    moore_puzzle **puzzle);

/* Prints the pattern's warning, if it has one. */
void pattern_warn(const struct call *call, const moore_pattern *pattern);

/* For a command that draws it: says so if its marks will not show. */
void pattern_remark_on_marks(const moore_pattern *pattern);

/* For PATTERN@X,Y, it stores PATTERN and returns X,Y. It returns NULL for any other operand, such
 * as the name of a file that has an '@' in it. */
const char *pattern_split_place(const char *operand, struct path *name);

#endif
