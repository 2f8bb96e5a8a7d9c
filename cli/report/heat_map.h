/* A position drawn with its odds. */
#ifndef MOORE_CLI_REPORT_HEAT_MAP_H
#define MOORE_CLI_REPORT_HEAT_MAP_H

#include "io/output.h"

struct move {
    bool exists;
    size_t x, y;
};

/* On a terminal the cells are coloured by their risk, unless NO_COLOR is set. */
void heat_map_print(struct output *output, const moore_position *position, const moore_odds *odds,
                    struct move best);

/* A probability in per cent, to `decimals` places, which is 0 or 100 only if that is certain. */
double percentage(double probability, int decimals);

#endif
