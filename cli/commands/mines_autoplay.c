/* moore mines autoplay */
#include "options/deal.h"
#include "report/progress.h"

#include <inttypes.h>
#include <math.h>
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
    moore_position *position = NULL;
    bool found = false;
    TRY(moore_position_new(deal->width, deal->height, deal->mines, &position, &call->error));
    moore_status status = moore_position_best_move(position, &call->limits, &found, &deal->first_x,
                                                   &deal->first_y, &call->error);
    moore_position_free(position);
    return status;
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
    json_string(&json, "rules", option_table[OPTION_RULES].choices[deal->rules]);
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
                  option_table[OPTION_RULES].choices[deal->rules], deal->first_x, deal->first_y,
                  wins, games, 100 * rate, 100 * interval.low, 100 * interval.high);
}

static moore_status run(struct call *call) {
    moore_deal_options deal;
    uint64_t games = 1000, wins = 0;
    TRY(deal_options_read(call, LEVEL_EXPERT, &deal));
    TRY(option_count(call, OPTION_GAMES, &games));
    if (games == 0)
        return REFUSE(call, "--games is 0; expected at least 1");
    double start = progress_clock();
    if (!call->options[OPTION_FIRST])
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

const struct command mines_autoplay_command = {
    .name = "mines autoplay",
    .operands = "",
    .summary = "measure how often the best move wins",
    .description =
        "Deals fields and plays each with the moves of 'moore mines solve', seeing only what a\n"
        "player sees. It reports the win rate with its 95% confidence interval. The defaults\n"
        "are the expert level and classic rules. A seed gives the same result on any number of\n"
        "threads.\n",
    .examples = "  moore mines autoplay --games 10000\n"
                "  moore mines autoplay --level beginner --rules modern --seed 7 --json\n"
                "  moore mines autoplay --size 8x8 --mines 10\n",
    .options =
        (const enum option_id[]){OPTION_LEVEL, OPTION_FIELD_SIZE, OPTION_MINES, OPTION_RULES,
                                 OPTION_FIRST, OPTION_NO_GUESS, OPTION_GAMES, OPTION_SEED,
                                 OPTION_THREADS, OPTION_TIMEOUT, OPTION_MAX_MEMORY, OPTION_COUNT},
    .threads_help = "play games on up to N cores (default: all)",
    .run = run,
    .prints_report = true,
};
