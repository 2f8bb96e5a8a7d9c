/* moore mines autoplay */
#include "options/deal.h"
#include "report/layouts.h"
#include "report/progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct interval {
    double low, high;
};

/* Wilson's 95% score interval, which stays sound for few games and for rates near 0 or 1. */
static struct interval confidence(uint64_t wins, uint64_t games) {
    const double z = 1.959963984540054, won = (double)wins, played = (double)games;
    double centre = won + z * z / 2, spread = z * sqrt(won * (played - won) / played + z * z / 4);
    return (struct interval){wins ? (centre - spread) / (played + z * z) : 0,
                             wins < games ? (centre + spread) / (played + z * z) : 1};
}

/* The best move of the empty board, or 0,0 if every cell is a mine. */
static moore_status find_best_first(struct call *call, size_t width, size_t height, uint64_t mines,
                                    moore_click *first) {
    moore_position *position = NULL;
    bool found = false;
    TRY(moore_position_new(width, height, mines, &position, &call->error));
    moore_status status = moore_position_best_move(position, &call->limits, &found, &first->x,
                                                   &first->y, &call->error);
    moore_position_free(position);
    *first = found ? *first : (moore_click){0, 0};
    return status;
}

/* A position does not tell the rules, so its best move is that for a first click that is merely
 * safe. One that is sure to open an area does best some way in from the corner. */
static moore_status choose_first(struct call *call, moore_deal_options *deal) {
    size_t inset = deal->width * deal->height > 400 ? 3 : 2;
    deal->first_x = deal->first_y = 0;
    TRY(moore_deal_check(deal, &call->error));
    if (deal->rules == MOORE_RULES_MODERN) {
        moore_deal_options inward = *deal;
        inward.first_x = inset < deal->width / 2 ? inset : deal->width / 2;
        inward.first_y = inset < deal->height / 2 ? inset : deal->height / 2;
        if (moore_deal_check(&inward, NULL) == MOORE_OK)
            *deal = inward;
        return MOORE_OK;
    }
    moore_click first;
    TRY(find_best_first(call, deal->width, deal->height, deal->mines, &first));
    deal->first_x = first.x;
    deal->first_y = first.y;
    return MOORE_OK;
}

static void print_json(struct call *call, const moore_deal_options *deal, uint64_t games,
                       uint64_t wins) {
    enum { DIGITS = 9 };
    struct interval interval = confidence(wins, games);
    struct json json = call_begin_json(call);
    json_count(&json, "games", games);
    json_count(&json, "wins", wins);
    json_real(&json, "win_rate", (double)wins / (double)games, DIGITS);
    json_array(&json, "confidence_interval");
    json_real(&json, NULL, interval.low, DIGITS);
    json_real(&json, NULL, interval.high, DIGITS);
    json_end(&json);
    json_count(&json, "width", deal->width);
    json_count(&json, "height", deal->height);
    json_count(&json, "mines", deal->mines);
    json_string(&json, "rules", option_table[OPTION_CLICK_RULES].choices[deal->rules]);
    json_cell_if(&json, "first", true, deal->first_x, deal->first_y);
    json_end(&json);
}

static void print_words(struct call *call, const moore_deal_options *deal, uint64_t games,
                        uint64_t wins) {
    struct interval interval = confidence(wins, games);
    double rate = (double)wins / (double)games;
    output_printf(&call->output,
                  "%zux%zu with %" PRIu64 " mine%s, %s rules, first click at %zu,%zu\n"
                  "won %" PRIu64 " of %" PRIu64
                  ": %.2f%% (95%% confidence interval: %.2f%% to %.2f%%)\n",
                  deal->width, deal->height, deal->mines, plural(deal->mines),
                  option_table[OPTION_CLICK_RULES].choices[deal->rules], deal->first_x,
                  deal->first_y, wins, games, 100 * rate, 100 * interval.low, 100 * interval.high);
}

static moore_status play_dealt(struct call *call) {
    moore_deal_options deal;
    uint64_t games = 1000, wins = 0;
    TRY(deal_options_read(call, LEVEL_EXPERT, &deal));
    TRY(option_count(call, OPTION_GAMES, &games));
    if (games == 0)
        return REFUSE(call, "--games is 0; expected at least 1");
    double start = progress_clock();
    if (!call->options[OPTION_FIRST_CLICK])
        TRY(choose_first(call, &deal));
    moore_limits limits = limits_since(call, start);
    moore_status status = moore_autoplay(&deal, games, &limits, &wins, &call->error);
    const char *how_far = status == MOORE_TIMED_OUT ? strstr(call->error.message, " after ") : NULL;
    if (how_far && limits.timeout > 0) /* the library names only the time that was left */
        return FAIL(&call->error, status, "the time limit of %g s was reached%s",
                    call->limits.timeout, how_far);
    TRY(status);
    (call->options[OPTION_JSON] ? print_json : print_words)(call, &deal, games, wins);
    return MOORE_OK;
}

/* Given fields */

struct game {
    moore_click first;
    moore_playout playout;
};

static void print_games_json(struct call *call, const struct game *games, size_t count,
                             uint64_t wins) {
    struct json json = call_begin_json(call);
    json_count(&json, "games", count);
    json_count(&json, "wins", wins);
    json_array(&json, "fields");
    for (const struct game *game = games; game < games + count; game++) {
        const moore_playout *playout = &game->playout;
        json_object(&json, NULL);
        json_bool(&json, "won", playout->cells_left == 0);
        json_cell_if(&json, "first", true, game->first.x, game->first.y);
        json_count(&json, "guesses", playout->guesses);
        json_cell_if(&json, "mine", playout->cells_left, playout->last.x, playout->last.y);
        json_count(&json, "cells_left", playout->cells_left);
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
}

static void print_games_words(struct call *call, const struct game *games, size_t count,
                              uint64_t wins) {
    struct output *output = &call->output;
    for (const struct game *game = games; game < games + count; game++) {
        const moore_playout *playout = &game->playout;
        output_printf(output, "first click at %zu,%zu: ", game->first.x, game->first.y);
        if (playout->cells_left == 0)
            output_printf(output, "won, with %" PRIu64 " guess%s\n", playout->guesses,
                          playout->guesses == 1 ? "" : "es");
        else if (playout->guesses == 0)
            output_printf(output, "lost at once; --first X,Y names a safe cell\n");
        else
            output_printf(output,
                          "lost on guess %" PRIu64 ", at %zu,%zu, with %" PRIu64 " cell%s to go\n",
                          playout->guesses, playout->last.x, playout->last.y, playout->cells_left,
                          plural(playout->cells_left));
    }
    if (count > 1)
        output_printf(output, "won %" PRIu64 " of %zu\n", wins, count);
}

static moore_status play_each(struct call *call, const moore_minefields *fields,
                              struct game *games) {
    size_t count = moore_minefields_count(fields);
    uint64_t wins = 0;
    double start = progress_clock();
    for (size_t i = 0; i < count; i++) {
        const moore_field *field = moore_minefields_at(fields, i);
        struct game *game = &games[i];
        bool knows_first = false;
        if (limits_are_spent(call, start))
            return FAIL(&call->error, MOORE_TIMED_OUT, "the time limit of %g s was reached",
                        call->limits.timeout);
        TRY(first_click_read(call, fields, i, &knows_first, &game->first));
        if (!knows_first)
            TRY(find_best_first(call, moore_field_width(field), moore_field_height(field),
                                moore_field_population(field), &game->first));
        moore_limits limits = limits_since(call, start);
        TRY(limits_restate(
            call, moore_autoplay_field(field, game->first, &limits, &game->playout, &call->error)));
        wins += game->playout.cells_left == 0;
    }
    (call->options[OPTION_JSON] ? print_games_json : print_games_words)(call, games, count, wins);
    return MOORE_OK;
}

static moore_status run(struct call *call) {
    if (!operand(call, 0) && call->options[OPTION_DIALECT])
        return REFUSE(call, "--dialect is for reading fields; expected a FILE, or -, with it");
    if (!operand(call, 0))
        return play_dealt(call);
    moore_minefields *fields = NULL;
    struct game *games = NULL;
    moore_status status = layouts_read_to_play(call, &fields);
    if (status == MOORE_OK) {
        games = calloc(moore_minefields_count(fields), sizeof *games);
        status = games ? play_each(call, fields, games)
                       : FAIL(&call->error, MOORE_OUT_OF_MEMORY, "out of memory");
    }
    free(games);
    moore_minefields_free(fields);
    return status;
}

const struct command mines_autoplay_command = {
    .name = "mines autoplay",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "measure how often the best move wins",
    .description =
        "Deals fields and plays each with the moves of 'moore mines solve', seeing only\n"
        "what a player sees. It reports the win rate with its 95% confidence interval.\n"
        "The defaults are the expert level and classic rules. A seed gives the same\n"
        "result on any number of threads.\n\n"
        "With a FILE, or - for standard input, it plays the fields in that instead, and\n"
        "tells how each game went.\n",
    .examples = "  moore mines autoplay --games 10000\n"
                "  moore mines autoplay --level beginner --rules modern --seed 7 --json\n"
                "  moore mines autoplay --size 8x8 --mines 10\n"
                "  moore mines autoplay board.mbf --first 3,3\n",
    .options =
        (const enum option_id[]){OPTION_DIALECT, OPTION_LEVEL, OPTION_FIELD_SIZE, OPTION_MINES,
                                 OPTION_CLICK_RULES, OPTION_FIRST_CLICK, OPTION_NO_GUESS,
                                 OPTION_GAMES, OPTION_SEED, OPTION_ENCODING, OPTION_THREADS,
                                 OPTION_TIMEOUT, OPTION_MAX_MEMORY, OPTION_COUNT},
    .threads_help = "play games on up to N cores (default: all)",
    .run = run,
    .prints_report = true,
};
