/* A map's destinations, in words. */
#ifndef MOORE_CLI_REPORT_MAP_H
#define MOORE_CLI_REPORT_MAP_H

#include "io/output.h"

/* It ends with a heading for what is known of the puzzle's own destination. */
void map_print(struct output *output, const moore_solution *map);

#endif
