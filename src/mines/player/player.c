#include "mines/player/player.h"

#include "mines/player/evaluate.h"

#include <assert.h>

enum { WORK_PER_CELL = 20 };

void player_init(struct player *player, struct job *job) {
    *player = (struct player){.endgame.job = job};
    counter_init(&player->counter, job);
}

void player_release(struct player *player) {
    struct job *job = player->counter.job;
    ARRAY_RELEASE(job, player->choices);
    ARRAY_RELEASE(job, player->index);
    ARRAY_RELEASE(job, player->queue);
    ARRAY_RELEASE(job, player->candidates);
    endgame_release(&player->endgame);
    counter_release(&player->counter);
}

static bool is_certain(double probability) {
    return probability == 0 || probability == 1;
}

moore_status player_deduce(struct player *player, bool *fits) {
    struct counter *counter = &player->counter;
    struct known *known = &counter->known;
    known_drop_met_hints(known);
    TRY(counter_solve(counter));
    *fits = !scaled_is_zero(counter->layouts);
    if (!*fits)
        return MOORE_OK;
    for (size_t i = 0; i < counter->frontier.groups.count; i++) {
        const struct group *group = &counter->frontier.groups.at[i];
        uint32_t hint = counter->frontier.clues.at[group->clues[0]].cell;
        if (!is_certain(group->probability))
            continue;
        EACH_DIRECTION (j, group->cells)
            known_assume(known, known_neighbour(known, hint, j), group->probability > 0);
        TRY(job_spend(counter->job, WORK_PER_CELL));
    }
    if (counter->interior && is_certain(counter->interior_probability))
        for (uint32_t cell = 0; cell < known->position->size; cell++) {
            if (known_is_hidden(known, cell) && !known->cells.at[cell].hints)
                known_assume(known, cell, counter->interior_probability > 0);
            TRY(job_spend(counter->job, WORK_PER_CELL));
        }
    assert(!known->unmet); /* what holds in every layout contradicts no hint */
    return MOORE_OK;
}

/* Counts afresh with the hints in reading order, so that even the rounding is always the same. */
static moore_status list_choices(struct player *player) {
    struct counter *counter = &player->counter;
    struct known *known = &counter->known;
    TRY(ARRAY_RESERVE(counter->job, player->choices, (size_t)known->hidden));
    TRY(ARRAY_RESERVE(counter->job, player->index, known->position->size));
    known->hints.count = player->choices.count = 0;
    for (uint32_t cell = 0; cell < known->position->size; cell++) {
        struct cell_state state = known->cells.at[cell];
        if (state.shows < MOORE_SHOWS_HIDDEN && state.hidden)
            known->hints.at[known->hints.count++] = cell;
        if (state.shows == MOORE_SHOWS_HIDDEN) {
            player->index.at[cell] = (uint32_t)player->choices.count;
            player->choices.at[player->choices.count++] = (struct choice){.cell = cell};
        }
        TRY(job_spend(counter->job, WORK_PER_CELL));
    }
    TRY(counter_count_bounded(counter));
    assert(!scaled_is_zero(counter->layouts));
    player->layouts = counter->layouts;
    player->variance = total_variance(counter);
    for (size_t i = 0; i < player->choices.count; i++) {
        struct choice *choice = &player->choices.at[i];
        const struct frontier *frontier = &counter->frontier;
        choice->safety = 1 - counter_probability(counter, choice->cell);
        choice->is_fixed = known->cells.at[choice->cell].hints &&
                           frontier->groups.at[frontier->index.at[choice->cell]].has_fixed_total;
        TRY(job_spend(counter->job, WORK_PER_CELL));
    }
    return MOORE_OK;
}

moore_status player_guess(struct player *player, uint32_t *cell) {
    bool has_fifty_fifties = false;
    *cell = 0;
    TRY(list_choices(player));
    TRY(play_isolated_region(player, cell));
    if (!*cell)
        TRY(play_endgame(player, cell));
    if (*cell)
        return MOORE_OK;
    TRY(mark_fifty_fifties(player, &has_fifty_fifties));
    return look_ahead(player, has_fifty_fifties, cell);
}

static moore_status find_move(struct player *player, const moore_position *position,
                              uint32_t *move) {
    const struct known *known = &player->counter.known;
    bool fits = false;
    TRY(known_load(&player->counter.known, position));
    TRY(player_deduce(player, &fits));
    if (!fits)
        return MOORE_OK;
    for (uint32_t cell = 0; cell < position->size && !*move; cell++)
        if (known->cells.at[cell].shows == SHOWS_SAFE)
            *move = cell;
    return *move || !known->hidden ? MOORE_OK : player_guess(player, move);
}

moore_status moore_position_best_move(const moore_position *position, const moore_limits *limits,
                                      bool *found, size_t *x, size_t *y, moore_error *error) {
    struct job job;
    struct player player;
    uint32_t move = 0;
    TRY(analysis_start(&job, position, limits, error));
    player_init(&player, &job);
    moore_status status = find_move(&player, position, &move);
    player_release(&player);
    *found = status == MOORE_OK && move;
    if (*found) {
        *x = position_x(position, move);
        *y = position_y(position, move);
    }
    return status;
}
