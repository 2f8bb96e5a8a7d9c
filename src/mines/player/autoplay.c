/* Plays many games. Only the game holds a layout: the player is handed the position. */
#include "moore/autoplay.h"

#include "base/thread_group.h"
#include "field/field.h"
#include "mines/deal/deal.h"
#include "mines/game/game.h"
#include "mines/player/player.h"
#include "pattern/grid.h"

#include <inttypes.h>

/* No more threads are used than can each have this much memory. */
enum { MEMORY_FOR_A_PLAYER = 64 << 20 };

struct batch {
    struct thread_group group;
    moore_deal_options deal;
    uint64_t games;
    atomic_uint_fast64_t begun, played, wins;
};

/* Opens the cell, or reads it if a zero has opened it. */
static moore_game_state open_cell(struct known *known, moore_game *game, uint32_t cell) {
    const moore_position *position = moore_game_position(game);
    moore_game_state state = MOORE_GAME_ON;
    if (position->shows[cell] == MOORE_SHOWS_HIDDEN)
        state = moore_game_reveal(game, position_x(position, cell), position_y(position, cell));
    if (state == MOORE_GAME_ON)
        known_show(known, cell, position->shows[cell]);
    return state;
}

/* Safe cells are opened in the order in which they are found. That leads to the same guess as
 * opening them in reading order, since whatever is safe stays so. */
static moore_status play_to_end(struct player *player, moore_game *game, moore_click first,
                                moore_playout *playout) {
    struct known *known = &player->counter.known;
    const moore_position *position = moore_game_position(game);
    uint32_t guess = position_cell(position, first.x, first.y);
    moore_game_state state = moore_game_cells_left(game) ? MOORE_GAME_ON : MOORE_GAME_WON;
    *playout = (moore_playout){.guesses = 0};
    TRY(known_load(known, position));
    known_assume(known, guess, false);
    for (size_t next = 0; state == MOORE_GAME_ON;) {
        if (next < known->trail.count) {
            uint32_t cell = known->trail.at[next++];
            if (known->cells.at[cell].shows == SHOWS_SAFE)
                state = open_cell(known, game, cell);
            TRY(job_spend(known->job, 100));
            continue;
        }
        bool fits = false, has_safe = false;
        TRY(player_deduce(player, &fits));
        for (size_t i = next; i < known->trail.count; i++)
            has_safe |= known->cells.at[known->trail.at[i]].shows == SHOWS_SAFE;
        if (!has_safe) {
            playout->guesses++;
            TRY(player_guess(player, &guess));
            known_assume(known, guess, false);
        }
    }
    playout->last = (moore_click){position_x(position, guess), position_y(position, guess)};
    playout->cells_left = moore_game_cells_left(game);
    return MOORE_OK;
}

static moore_status play_field(struct player *player, const moore_field *field, moore_click first,
                               struct job *job, moore_playout *playout) {
    moore_game *game = NULL;
    TRY(game_new(field, job, &game));
    moore_status status = play_to_end(player, game, first, playout);
    moore_game_free(game);
    return status;
}

static moore_status play_game(struct player *player, moore_deal_options deal, struct job *job,
                              bool *is_won) {
    moore_field *field = NULL;
    moore_playout playout;
    TRY(job_check(job));
    TRY(deal_field(&deal, job, &field));
    moore_status status =
        play_field(player, field, (moore_click){deal.first_x, deal.first_y}, job, &playout);
    moore_field_free(field);
    *is_won = status == MOORE_OK && playout.cells_left == 0;
    return status;
}

static moore_status play_games(void *context, unsigned thread) {
    struct batch *batch = context;
    struct job *job = &batch->group.threads[thread].job;
    /* A time limit replaces the solver's fixed bound on its work. */
    job->limits.timeout = batch->group.job->limits.timeout;
    size_t width = batch->deal.width, height = batch->deal.height;
    TRY(budget_take(&job->budget, (uint64_t)grid_bytes(width, height) + game_bytes(width, height),
                    job->error));
    struct player player;
    player_init(&player, job);
    moore_status status = MOORE_OK;
    for (uint64_t number; status == MOORE_OK && (number = batch->begun++) < batch->games;) {
        bool is_won = false;
        moore_deal_options deal = batch->deal;
        deal.number += number;
        status = play_game(&player, deal, job, &is_won);
        batch->wins += is_won;
        batch->played += status == MOORE_OK;
    }
    player_release(&player);
    return status;
}

static double games_played(void *context, unsigned thread) {
    (void)thread;
    return (double)((struct batch *)context)->played;
}

moore_status moore_autoplay(const moore_deal_options *deal, uint64_t games,
                            const moore_limits *limits, uint64_t *wins, moore_error *error) {
    struct batch batch = {.games = games};
    *wins = 0;
    TRY(moore_deal_check(deal, error));
    TRY(OPTIONS_READ(&batch.deal, deal, error));
    struct job job;
    TRY(job_start(&job, limits, error));
    job.progress = (moore_progress){"games", 0, (double)games};
    moore_status status =
        thread_group_init(&batch.group, &job, job.budget.limit, MEMORY_FOR_A_PLAYER, games);
    if (status == MOORE_OK)
        status = thread_group_run(&batch.group, batch.group.size,
                                  (struct group_work){play_games, games_played, &batch});
    thread_group_release(&batch.group);
    if (status == MOORE_OK)
        *wins = batch.wins;
    if (status_is_limit(status) && error)
        return FAIL(error, status, "%s after %" PRIu64 " of %" PRIu64 " games", error->message,
                    (uint64_t)batch.played, games);
    return status;
}

moore_status moore_autoplay_field(const moore_field *field, moore_click first,
                                  const moore_limits *limits, moore_playout *playout,
                                  moore_error *error) {
    size_t width = field->grid.width, height = field->grid.height;
    struct job job;
    TRY(position_check_size(width, height, error));
    if (first.x >= width || first.y >= height)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the first click %zu,%zu is outside the field",
                    first.x, first.y);
    TRY(job_start(&job, limits, error));
    TRY(job_check(&job));
    TRY(budget_take(&job.budget, game_bytes(width, height), error));
    struct player player;
    player_init(&player, &job);
    moore_status status = play_field(&player, field, first, &job, playout);
    player_release(&player);
    return status;
}
