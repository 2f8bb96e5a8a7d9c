/* Mines placed uniformly at random, away from the first click. */
#ifndef MOORE_MINES_DEAL_UNIFORM_H
#define MOORE_MINES_DEAL_UNIFORM_H

#include "base/job.h"
#include "base/random.h"
#include "moore/game.h"
#include "pattern/grid.h"

/* The cells that the rules keep free, by their numbers in reading order, from the lowest. */
struct safe_area {
    uint32_t cells[9];
    uint32_t count;
};

struct safe_area safe_area_of(const moore_deal_options *deal, moore_rules rules);

/* The number of cell `index` of those outside the safe area. */
static inline uint32_t safe_area_skip(const struct safe_area *safe_area, uint32_t index) {
    for (size_t i = 0; i < safe_area->count; i++)
        index += index >= safe_area->cells[i];
    return index;
}

/* Places the deal's mines on a dead grid. They must fit outside the safe area. */
moore_status deal_uniformly(const moore_deal_options *deal, const struct safe_area *safe_area,
                            struct random *random, struct grid *grid, struct job *job);

#endif
