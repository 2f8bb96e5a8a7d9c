#include "mines/deal/uniform.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <assert.h>

enum { WORK_PER_MINE = 30 };

struct safe_area safe_area_of(const moore_deal_options *deal, moore_rules rules) {
    struct safe_area safe_area = {.count = 0};
    size_t reach = rules == MOORE_RULES_MODERN;
    size_t left = deal->first_x - MIN(reach, deal->first_x);
    size_t top = deal->first_y - MIN(reach, deal->first_y);
    for (size_t y = top; y <= deal->first_y + reach && y < deal->height; y++)
        for (size_t x = left; x <= deal->first_x + reach && x < deal->width; x++)
            safe_area.cells[safe_area.count++] = (uint32_t)(y * deal->width + x);
    return safe_area;
}

/* Places a mine on cell `index` of those outside the safe area, unless one is there. */
static bool place_mine(struct grid *grid, const struct safe_area *safe_area, uint32_t index) {
    uint32_t number = safe_area_skip(safe_area, index), width = (uint32_t)grid->width;
    struct line cell = line_from(grid_line(grid, number / width), number % width);
    bool was_free = !line_get(cell, 0);
    line_set(cell, 0, true);
    return was_free;
}

/* Floyd's sampling takes one draw for each mine, however dense the field. */
moore_status deal_uniformly(const moore_deal_options *deal, const struct safe_area *safe_area,
                            struct random *random, struct grid *grid, struct job *job) {
    uint32_t room = (uint32_t)(deal->width * deal->height) - safe_area->count;
    assert(deal->mines <= room);
    for (uint32_t last = room - (uint32_t)deal->mines; last < room; last++) {
        if (!place_mine(grid, safe_area, random_below(random, last + 1)))
            place_mine(grid, safe_area, last);
        TRY(job_spend(job, WORK_PER_MINE));
    }
    return MOORE_OK;
}
