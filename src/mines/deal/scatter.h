/* Mines scattered uniformly, away from the first click. */
#ifndef MOORE_MINES_DEAL_SCATTER_H
#define MOORE_MINES_DEAL_SCATTER_H

#include "base/job.h"
#include "base/random.h"
#include "moore/game.h"
#include "pattern/grid.h"

/* The cells that the rules keep free, by their numbers in reading order, from the lowest. */
struct clearing {
    uint32_t cells[9];
    uint32_t count;
};

struct clearing clearing_of(const moore_deal_options *deal, moore_rules rules);

/* The number of cell `index` of those outside the clearing. */
static inline uint32_t clearing_skip(const struct clearing *clearing, uint32_t index) {
    for (size_t i = 0; i < clearing->count; i++)
        index += index >= clearing->cells[i];
    return index;
}

/* Lays the deal's mines on a dead grid. They must fit outside the clearing. */
moore_status scatter(const moore_deal_options *deal, const struct clearing *clearing,
                     struct random *random, struct grid *grid, struct job *job);

#endif
