#include "mines/deal/scatter.h"

#include "base/arithmetic.h"
#include "base/error.h"

enum { MINES_BETWEEN_CHECKS = 1 << 16 };

struct clearing clearing_of(const moore_deal_options *deal, moore_rules rules) {
    struct clearing clearing = {.count = 0};
    size_t reach = rules == MOORE_RULES_MODERN;
    size_t left = deal->first_x - MIN(reach, deal->first_x);
    size_t top = deal->first_y - MIN(reach, deal->first_y);
    for (size_t y = top; y <= deal->first_y + reach && y < deal->height; y++)
        for (size_t x = left; x <= deal->first_x + reach && x < deal->width; x++)
            clearing.cells[clearing.count++] = (uint32_t)(y * deal->width + x);
    return clearing;
}

/* Lays a mine on cell `index` of those outside the clearing, unless one is there. */
static bool lay(struct grid *grid, const struct clearing *clearing, uint32_t index) {
    uint32_t number = clearing_skip(clearing, index), width = (uint32_t)grid->width;
    struct line cell = line_from(grid_line(grid, number / width), number % width);
    bool was_free = !line_get(cell, 0);
    line_set(cell, 0, true);
    return was_free;
}

/* Floyd's sampling takes one draw for each mine, however dense the field. */
moore_status scatter(const moore_deal_options *deal, const struct clearing *clearing,
                     struct random *random, struct grid *grid, struct job *job) {
    uint32_t room = (uint32_t)(deal->width * deal->height) - clearing->count;
    for (uint32_t last = room - (uint32_t)deal->mines; last < room; last++) {
        if (!lay(grid, clearing, random_below(random, last + 1)))
            lay(grid, clearing, last);
        if ((last + 1) % MINES_BETWEEN_CHECKS == 0)
            TRY(job_check(job));
    }
    return MOORE_OK;
}
