/* Bounded fields, and Minesweeper. */
#include "scenarios/trial.h"

static moore_status life(struct trial *trial, int is_torus) {
    moore_error *error = &trial->error;
    uint64_t steps = 0;
    TRY(moore_field_read(trial_source(trial, "4 5 3000 .X... ..X.. XXX.. ....."), &trial->field,
                         &steps, error));
    TRY(moore_field_step(trial->field, steps, "B36/S23",
                         is_torus ? MOORE_EDGES_TORUS : MOORE_EDGES_DEAD, &trial->limits, NULL,
                         error));
    return moore_field_write(trial->field, is_torus ? "·█" : NULL, trial_sink(trial), error);
}

/* Large enough for threads. */
static moore_status large_life(struct trial *trial, int is_torus) {
    enum { SIDE = 2600 };
    TRY(moore_field_new(SIDE, SIDE, &trial->field, &trial->error));
    for (size_t i = 0; i < 3 * SIDE; i++)
        moore_field_set(trial->field, i % 3, i / 3, i * i % 7 < 3);
    TRY(moore_field_step(trial->field, 9, NULL, is_torus ? MOORE_EDGES_TORUS : MOORE_EDGES_DEAD,
                         &trial->limits, NULL, &trial->error));
    note_number(trial, moore_field_population(trial->field));
    return MOORE_OK;
}

static moore_status hints(struct trial *trial, int dialect) {
    static const char *const inputs[] = {"2 3\n*..\n..*\n", "1 2\n*.\n1 1\n.\n0 0\n",
                                         "*   \n    \n", "2 3 1\n1 1\n"};
    TRY(moore_minefields_read(trial_source(trial, inputs[dialect]), MOORE_DIALECT_DETECT,
                              &trial->minefields, &trial->error));
    TRY(moore_minefields_write_hints(trial->minefields, trial_sink(trial), &trial->error));
    return moore_field_write_hints(moore_minefields_at(trial->minefields, 0), trial_sink(trial),
                                   &trial->error);
}

static moore_status keep_last(void *context, moore_position *position) {
    struct trial *trial = context;
    moore_position_free(trial->position);
    trial->position = position;
    return MOORE_OK;
}

static moore_status note_odds(struct trial *trial, const moore_position *position) {
    TRY(moore_position_odds(position, &trial->limits, &trial->odds, &trial->error));
    note_text(trial, moore_odds_reason(trial->odds));
    for (size_t y = 0; y < moore_position_height(position); y++)
        for (size_t x = 0; x < moore_position_width(position); x++)
            note_number(trial, (uint64_t)(1e6 * (1 + moore_odds_at(trial->odds, x, y))));
    bool found = false;
    size_t x = 0, y = 0;
    TRY(moore_position_best_move(position, &trial->limits, &found, &x, &y, &trial->error));
    note_number(trial, found ? x << 16 | y : UINT64_MAX);
    return MOORE_OK;
}

static moore_status odds(struct trial *trial, int variant) {
    static const char *const inputs[] = {"1x1x0\nH\n4x3x3\n1HHH\nHH2H\nHHHH\n", "2x2x1\n3H\nHH\n",
                                         "8x4x9\n2HHHHHHH\nHHHHH3HH\nHHHHHHHH\nHHHHHHHF\n"};
    TRY(moore_positions_read(trial_source(trial, inputs[variant]), NULL, keep_last, trial,
                             &trial->error));
    return note_odds(trial, trial->position);
}

static const moore_deal_options small_deal = {sizeof small_deal, .width = 6, .height = 5,
                                              .mines = 7, .rules = MOORE_RULES_MODERN};

static moore_status game(struct trial *trial, int no_guess) {
    moore_deal_options deal = small_deal;
    deal.no_guess = no_guess;
    uint64_t clicks = 0;
    TRY(moore_deal(&deal, &trial->limits, &trial->field, &trial->error));
    TRY(moore_field_3bv(trial->field, &trial->limits, &clicks, &trial->error));
    note_number(trial, clicks);
    TRY(moore_game_new(trial->field, &trial->game, &trial->error));
    note_number(trial, moore_game_reveal(trial->game, 0, 0));
    return note_odds(trial, moore_game_position(trial->game));
}

static moore_status layout(struct trial *trial, int variant) {
    moore_error *error = &trial->error;
    moore_sink file = file_sink(trial->files);
    TRY(moore_deal(&small_deal, &trial->limits, &trial->field, error));
    TRY(variant == 2
            ? moore_field_write_mbf(trial->field, file, error)
            : moore_field_write_tatham(trial->field, &(moore_click){0, 0}, variant, file, error));
    moore_span saved = file_span(trial->files);
    TRY(moore_minefields_read(moore_span_source(&saved), MOORE_DIALECT_DETECT, &trial->minefields,
                              error));
    return moore_minefields_write_hints(trial->minefields, trial_sink(trial), error);
}

static moore_status autoplay(struct trial *trial, int variant) {
    (void)variant;
    uint64_t wins = 0;
    TRY(moore_autoplay(&small_deal, trial->is_large ? 60 : 2, &trial->limits, &wins,
                       &trial->error));
    note_number(trial, wins);
    return MOORE_OK;
}

const struct scenario field_scenarios[] = {
    SCENARIO(life, 2), SCENARIO(large_life, 2), SCENARIO(hints, 4),    SCENARIO(odds, 3),
    SCENARIO(game, 2), SCENARIO(layout, 3),     SCENARIO(autoplay, 1), {NULL, NULL, 0}};
