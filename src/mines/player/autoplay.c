/* Plays many games. Only play_game holds a layout: the player is handed the position. */
#include "moore/autoplay.h"

#include "base/arithmetic.h"
#include "base/threads.h"
#include "mines/player/player.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

struct seat {
    struct match *match;
    struct job job;
    moore_error error;
    moore_status status;
    struct player player;
};

struct match {
    struct job job;
    moore_deal_options deal;
    uint64_t games;
    struct seat *seats;
    atomic_uint_fast64_t begun, played, wins;
    atomic_bool is_stopped;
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
static moore_status play_out(struct player *player, moore_game *game, uint32_t first,
                             bool *is_won) {
    struct known *known = &player->counter.known;
    moore_game_state state = MOORE_GAME_ON;
    TRY(known_load(known, moore_game_position(game)));
    known_assume(known, first, false);
    for (size_t next = 0; state == MOORE_GAME_ON;) {
        if (next < known->trail.count) {
            uint32_t cell = known->trail.at[next++];
            if (known->spots.at[cell].shows == SHOWS_CLEAR)
                state = open_cell(known, game, cell);
            continue;
        }
        bool fits = false, has_safe = false;
        TRY(player_deduce(player, &fits));
        for (size_t i = next; i < known->trail.count; i++)
            has_safe |= known->spots.at[known->trail.at[i]].shows == SHOWS_CLEAR;
        if (!has_safe) {
            uint32_t guess = 0;
            TRY(player_guess(player, &guess));
            known_assume(known, guess, false);
        }
    }
    *is_won = state == MOORE_GAME_WON;
    return MOORE_OK;
}

static moore_status play_game(struct seat *seat, uint64_t number, bool *is_won) {
    moore_deal_options deal = seat->match->deal;
    moore_limits limits = seat->job.limits;
    moore_field *field = NULL;
    moore_game *game = NULL;
    deal.number += number;
    TRY(moore_deal(&deal, &limits, &field, &seat->error));
    moore_status status = moore_game_new(field, &game, &seat->error);
    moore_field_free(field);
    if (status == MOORE_OK) {
        uint32_t first = position_cell(moore_game_position(game), deal.first_x, deal.first_y);
        status = play_out(&seat->player, game, first, is_won);
    }
    moore_game_free(game);
    return status;
}

/* A seat's progress callback. Only the first seat is on the thread that may call the caller's. */
static bool goes_on(void *context, const moore_progress *progress) {
    struct seat *seat = context;
    struct match *match = seat->match;
    const moore_limits *limits = &match->job.limits;
    (void)progress;
    if (seat == match->seats && limits->progress) {
        moore_progress whole = {"games", (double)match->played, (double)match->games};
        if (!limits->progress(limits->context, &whole))
            match->is_stopped = true;
    }
    return !match->is_stopped;
}

static void take_seat(void *context, size_t task, unsigned worker) {
    struct match *match = context;
    struct seat *seat = &match->seats[worker];
    (void)task;
    while (seat->status == MOORE_OK) {
        bool is_won = false;
        uint64_t number = match->begun++;
        if (number >= match->games)
            return;
        seat->status = job_check(&seat->job);
        if (seat->status == MOORE_OK)
            seat->status = play_game(seat, number, &is_won);
        match->wins += is_won;
        match->played += seat->status == MOORE_OK;
    }
    match->is_stopped = true;
}

static moore_status play_match(struct match *match, unsigned threads) {
    for (unsigned i = 0; i < threads; i++) {
        struct seat *seat = &match->seats[i];
        seat->match = match;
        seat->job = match->job;
        seat->job.error = &seat->error;
        seat->job.limits.threads = 1;
        seat->job.limits.progress = goes_on;
        seat->job.limits.context = seat;
        seat->job.budget.limit /= threads;
        player_init(&seat->player, &seat->job);
    }
    struct pool *pool = pool_new(threads);
    pool_run(pool, threads, take_seat, match);
    pool_free(pool);

    /* A seat that fails cancels the others. */
    const struct seat *failed = match->seats;
    for (unsigned i = 0; i < threads; i++) {
        struct seat *seat = &match->seats[i];
        player_release(&seat->player);
        if (seat->status != MOORE_OK &&
            (failed->status == MOORE_OK || failed->status == MOORE_CANCELLED))
            failed = seat;
    }
    if (failed->status != MOORE_OK && match->job.error)
        *match->job.error = failed->error;
    return failed->status;
}

moore_status moore_autoplay(const moore_deal_options *deal, uint64_t games,
                            const moore_limits *limits, uint64_t *wins, moore_error *error) {
    struct match match = {.games = games};
    *wins = 0;
    TRY(moore_deal_check(deal, error));
    options_copy(&match.deal, sizeof match.deal, deal);
    match.deal.size = sizeof match.deal;
    job_start(&match.job, limits, error);
    match.job.limits.size = sizeof match.job.limits;
    unsigned threads = job_threads(&match.job, (size_t)MIN(games, THREADS_MAX));
    match.seats = calloc(threads, sizeof *match.seats);
    if (!match.seats)
        return FAIL_MEMORY(error);
    moore_status status = play_match(&match, threads);
    free(match.seats);
    if (status == MOORE_OK)
        *wins = match.wins;
    return status;
}
