/* Minesweeper's odds and automatic play on one core, in processor time. */
#include "base/job.h"
#include "bench.h"
#include "moore/moore.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 30, HEIGHT = 16, MINES = 99, POSITIONS = 2000, REPEATS = 3, GAMES = 1000 };

static moore_error error;

static void check(moore_status status) {
    if (status != MOORE_OK)
        die("%s", error.message);
}

static moore_deal_options expert(uint64_t number) {
    moore_deal_options deal = MOORE_DEAL_OPTIONS_INIT;
    deal.width = WIDTH;
    deal.height = HEIGHT;
    deal.mines = MINES;
    deal.seed = "bench";
    deal.number = number;
    return deal;
}

/* Opens every safe cell, and returns whether there was one. */
static bool open_safe_cells(moore_game *game, double *milliseconds) {
    moore_odds *odds = NULL;
    *milliseconds = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        moore_odds_free(odds);
        double start = clock_thread_seconds();
        check(moore_position_odds(moore_game_position(game), NULL, &odds, &error));
        *milliseconds = fmin(*milliseconds, 1000 * (clock_thread_seconds() - start));
    }
    uint64_t left = moore_game_cells_left(game);
    for (size_t y = 0; y < HEIGHT; y++)
        for (size_t x = 0; x < WIDTH; x++)
            if (moore_odds_at(odds, x, y) == 0)
                moore_game_reveal(game, x, y);
    moore_odds_free(odds);
    return moore_game_cells_left(game) < left;
}

/* Times the positions that need a guess, apart from the nearly empty ones that start a game. */
static void time_game(uint64_t number, double *times, size_t *count) {
    moore_deal_options deal = expert(number);
    moore_field *field = NULL;
    moore_game *game = NULL;
    check(moore_deal(&deal, NULL, &field, &error));
    check(moore_game_new(field, &game, &error));
    size_t x = 0, y = 0;
    for (bool found = true; found && *count < POSITIONS;) {
        if (moore_game_reveal(game, x, y) != MOORE_GAME_ON)
            break;
        while (open_safe_cells(game, &times[*count]))
            continue;
        check(moore_position_best_move(moore_game_position(game), NULL, &found, &x, &y, &error));
        *count += found && moore_game_cells_left(game) + 30 <= WIDTH * HEIGHT - MINES;
    }
    moore_game_free(game);
    moore_field_free(field);
}

static int ascending(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

void bench_odds(const char *moore) {
    (void)moore;
    static double times[POSITIONS];
    size_t count = 0;
    for (uint64_t number = 0; count < POSITIONS; number++)
        time_game(number, times, &count);
    qsort(times, POSITIONS, sizeof *times, ascending);
    double median = times[POSITIONS / 2], slow = times[POSITIONS * 99 / 100];
    report("Expert odds, median", (struct figure){"ms", median}, (struct figure){"the goal", 0.05},
           FASTER_BY_TIME, 1);
    report("Expert odds, 99th percentile", (struct figure){"ms", slow},
           (struct figure){"the goal", 2}, FASTER_BY_TIME, 1);

    moore_deal_options deal = expert(0);
    moore_limits limits = MOORE_LIMITS_INIT;
    uint64_t wins = 0;
    limits.threads = 1;
    double start = clock_thread_seconds();
    check(moore_autoplay(&deal, GAMES, &limits, &wins, &error));
    double rate = (double)GAMES / (clock_thread_seconds() - start);
    report("Expert autoplay", (struct figure){"games/s", rate}, (struct figure){"the goal", 100},
           FASTER_BY_RATE, 1);
}
