/* Lists the layouts of a region, by backtracking with unit propagation. */
#include "base/arithmetic.h"
#include "mines/player/endgame.h"

#include <string.h>

struct lister {
    struct endgame *endgame;
    struct known *known;
    const struct region *region;
    int64_t other_cells, other_mines; /* outside the region */
    int8_t needs[ENDGAME_CELLS];      /* the cells' `need` at the start */
    size_t most;
};

static moore_status add_layout(struct lister *lister) {
    struct endgame *endgame = lister->endgame;
    size_t number = endgame->layouts.count;
    TRY(ARRAY_APPEND(endgame->job, endgame->layouts, (uint32_t)number));
    TRY(ARRAY_RESERVE(endgame->job, endgame->rows, (number + 1) * endgame->row_size));
    uint8_t *row = endgame->rows.at + number * endgame->row_size;
    for (unsigned i = 0; i < endgame->cells; i++) {
        struct cell_state state = lister->known->cells.at[lister->region->cells[i]];
        row[i] = state.shows == MOORE_SHOWS_FLAG ? ENDGAME_MINE
                                                 : (uint8_t)(lister->needs[i] - state.need);
    }
    return job_spend(endgame->job, endgame->cells);
}

static moore_status list_from(struct lister *lister, unsigned next) {
    struct known *known = lister->known;
    int64_t mines = known->mines - lister->other_mines, cells = known->hidden - lister->other_cells;
    if (mines < 0 || mines > cells || lister->endgame->layouts.count > lister->most)
        return MOORE_OK;
    while (next < lister->region->count && !known_is_hidden(known, lister->region->cells[next]))
        next++;
    if (next == lister->region->count ||
        (mines == 0 && !known->cells.at[lister->region->cells[next]].hints))
        return add_layout(lister);
    moore_status status = job_spend(known->job, 10);
    for (int is_mine = 0; is_mine < 2 && status == MOORE_OK; is_mine++) {
        size_t kept = known->trail.count;
        if (known_assume(known, lister->region->cells[next], is_mine))
            status = list_from(lister, next + 1);
        known_undo(known, kept);
    }
    return status;
}

moore_status endgame_list(struct endgame *endgame, struct known *known, const struct region *region,
                          size_t most) {
    struct lister lister = {
        endgame, known, region, known->hidden - region->count, known->mines - region->mines,
        {0},     most};
    for (unsigned i = 0; i < region->count; i++)
        lister.needs[i] = known->cells.at[region->cells[i]].need;
    endgame->cells = region->count;
    endgame->row_size = (unsigned)round_up(region->count, ENDGAME_LANES);
    endgame->layouts.count = 0;
    TRY(list_from(&lister, 0));
    if (endgame->layouts.count > most)
        endgame->layouts.count = 0;
    return MOORE_OK;
}
