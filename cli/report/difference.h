/* How near an answer comes to the goal, and the cells by which it misses. */
#ifndef MOORE_CLI_REPORT_DIFFERENCE_H
#define MOORE_CLI_REPORT_DIFFERENCE_H

#include "command.h"

/* It prints nothing if no cell differs. */
void difference_print_words(struct output *output, const moore_ruling *ruling);

#endif
