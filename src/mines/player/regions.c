/* Finds the parts of a position that are small enough to be played perfectly. */
#include "mines/player/player.h"

#include <math.h>

enum { MOST_LAYOUTS = 10000, MOST_WORK = 50000000 };

/* `members` are choices. */
static moore_status play_region(struct player *player, const uint32_t *members, size_t count,
                                uint32_t *cell) {
    struct job *job = player->counter.job;
    struct known *known = &player->counter.known;
    struct region region = {0};
    double mines = 0;
    for (int is_interior = 0; is_interior < 2; is_interior++)
        for (size_t i = 0; i < count; i++) {
            const struct choice *choice = &player->choices.at[members[i]];
            if ((known->cells.at[choice->cell].hints == 0) == is_interior) {
                region.cells[region.count++] = choice->cell;
                mines += 1 - choice->safety;
            }
        }
    region.mines = (int)lround(mines);

    unsigned best = 0;
    job_begin_optional(job, MOST_WORK);
    moore_status status = endgame_list(&player->endgame, known, &region, MOST_LAYOUTS);
    if (status == MOORE_OK && player->endgame.layouts.count > 0) {
        status = endgame_search(&player->endgame, &best);
        if (status == MOORE_OK)
            *cell = region.cells[best];
    }
    return job_end_optional(job, status);
}

static void visit_around(struct player *player, uint32_t cell) {
    const struct known *known = &player->counter.known;
    EACH_DIRECTION (i, known->cells.at[cell].hidden) {
        uint32_t index = player->index.at[known_neighbour(known, cell, i)];
        if (!player->choices.at[index].is_visited) {
            player->choices.at[index].is_visited = true;
            player->queue.at[player->queue.count++] = index;
        }
    }
}

/* Collects a choice's region in the queue by breadth-first search, if all of it is fixed. Otherwise
 * it leaves the queue empty, and unfixes what it has met, which stops later searches in their turn.
 */
static moore_status collect_isolated(struct player *player, uint32_t first) {
    const struct known *known = &player->counter.known;
    player->choices.at[first].is_visited = true;
    player->queue.at[0] = first;
    player->queue.count = 1;
    for (size_t next = 0; next < player->queue.count; next++) {
        const struct choice *choice = &player->choices.at[player->queue.at[next]];
        if (!choice->is_fixed) {
            for (size_t i = 0; i < player->queue.count; i++) {
                struct choice *met = &player->choices.at[player->queue.at[i]];
                met->is_fixed = met->is_visited = false;
            }
            player->queue.count = 0;
            break;
        }
        visit_around(player, choice->cell);
        EACH_DIRECTION (i, known->cells.at[choice->cell].hints)
            visit_around(player, known_neighbour(known, choice->cell, i));
        TRY(job_spend(known->job, 100));
    }
    return MOORE_OK;
}

moore_status play_isolated_region(struct player *player, uint32_t *cell) {
    TRY(ARRAY_RESERVE(player->counter.job, player->queue, player->choices.count));
    for (uint32_t i = 0; i < player->choices.count && !*cell; i++) {
        const struct choice *choice = &player->choices.at[i];
        if (!choice->is_fixed || choice->is_visited)
            continue;
        TRY(collect_isolated(player, i));
        if (player->queue.count > 0 && player->queue.count <= ENDGAME_CELLS)
            TRY(play_region(player, player->queue.at, player->queue.count, cell));
    }
    return MOORE_OK;
}

moore_status play_endgame(struct player *player, uint32_t *cell) {
    uint32_t members[ENDGAME_CELLS];
    if (player->choices.count > ENDGAME_CELLS || player->layouts.value > (double)MOST_LAYOUTS)
        return MOORE_OK;
    for (uint32_t i = 0; i < player->choices.count; i++)
        members[i] = i;
    return play_region(player, members, player->choices.count, cell);
}
