/* Bounded fields, and Minesweeper. */
#include "scenarios/scenario.h"

static moore_status life(struct test *test, int is_torus) {
    moore_error *error = &test->error;
    uint64_t steps = 0;
    TRY(moore_field_read(test_source(test, "4 5 3000 .X... ..X.. XXX.. ....."), &test->field,
                         &steps, error));
    TRY(moore_field_step(test->field, steps, "B36/S23",
                         is_torus ? MOORE_EDGES_TORUS : MOORE_EDGES_DEAD, &test->limits, NULL,
                         error));
    return moore_field_write(test->field, is_torus ? "·█" : NULL, test_sink(test), error);
}

/* Large enough for threads. */
static moore_status large_life(struct test *test, int is_torus) {
    enum { SIDE = 2600 };
    TRY(moore_field_new(SIDE, SIDE, &test->field, &test->error));
    for (size_t i = 0; i < 3 * SIDE; i++)
        moore_field_set(test->field, i % 3, i / 3, i * i % 7 < 3);
    TRY(moore_field_step(test->field, 9, NULL, is_torus ? MOORE_EDGES_TORUS : MOORE_EDGES_DEAD,
                         &test->limits, NULL, &test->error));
    note_number(test, moore_field_population(test->field));
    return MOORE_OK;
}

static moore_status hints(struct test *test, int dialect) {
    static const char *const inputs[] = {"2 3\n*..\n..*\n", "1 2\n*.\n1 1\n.\n0 0\n",
                                         "*   \n    \n", "2 3 1\n1 1\n"};
    TRY(moore_minefields_read(test_source(test, inputs[dialect]), MOORE_DIALECT_DETECT,
                              &test->minefields, &test->error));
    TRY(moore_minefields_write_hints(test->minefields, test_sink(test), &test->error));
    return moore_field_write_hints(moore_minefields_at(test->minefields, 0), test_sink(test),
                                   &test->error);
}

static moore_status keep_last(void *context, moore_position *position) {
    struct test *test = context;
    moore_position_free(test->position);
    test->position = position;
    return MOORE_OK;
}

static moore_status note_odds(struct test *test, const moore_position *position) {
    TRY(moore_position_odds(position, &test->limits, &test->odds, &test->error));
    note_text(test, moore_odds_reason(test->odds));
    for (size_t y = 0; y < moore_position_height(position); y++)
        for (size_t x = 0; x < moore_position_width(position); x++)
            note_number(test, (uint64_t)(1e6 * (1 + moore_odds_at(test->odds, x, y))));
    bool found = false;
    size_t x = 0, y = 0;
    TRY(moore_position_best_move(position, &test->limits, &found, &x, &y, &test->error));
    note_number(test, found ? x << 16 | y : UINT64_MAX);
    return MOORE_OK;
}

static moore_status odds(struct test *test, int variant) {
    static const char *const inputs[] = {"1x1x0\nH\n4x3x3\n1HHH\nHH2H\nHHHH\n", "2x2x1\n3H\nHH\n",
                                         "8x4x9\n2HHHHHHH\nHHHHH3HH\nHHHHHHHH\nHHHHHHHF\n"};
    TRY(moore_positions_read(test_source(test, inputs[variant]), NULL, keep_last, test,
                             &test->error));
    return note_odds(test, test->position);
}

static const moore_deal_options small_deal = {sizeof small_deal, .width = 6, .height = 5,
                                              .mines = 7, .rules = MOORE_RULES_MODERN};

static moore_status game(struct test *test, int no_guess) {
    moore_deal_options deal = small_deal;
    deal.no_guess = no_guess;
    uint64_t clicks = 0;
    TRY(moore_deal(&deal, &test->limits, &test->field, &test->error));
    TRY(moore_field_3bv(test->field, &test->limits, &clicks, &test->error));
    note_number(test, clicks);
    TRY(moore_game_new(test->field, &test->game, &test->error));
    note_number(test, moore_game_reveal(test->game, 0, 0));
    TRY(moore_position_write(moore_game_position(test->game), test_sink(test), &test->error));
    return note_odds(test, moore_game_position(test->game));
}

static moore_status layout(struct test *test, int variant) {
    moore_error *error = &test->error;
    moore_sink file = file_sink(test->files);
    TRY(moore_deal(&small_deal, &test->limits, &test->field, error));
    TRY(variant == 2
            ? moore_field_write_mbf(test->field, file, error)
            : moore_field_write_tatham(test->field, &(moore_click){0, 0}, variant, file, error));
    moore_span saved = file_span(test->files);
    TRY(moore_minefields_read(moore_span_source(&saved), MOORE_DIALECT_DETECT, &test->minefields,
                              error));
    return moore_minefields_write_hints(test->minefields, test_sink(test), error);
}

static moore_status autoplay(struct test *test, int variant) {
    (void)variant;
    uint64_t wins = 0;
    TRY(moore_autoplay(&small_deal, test->is_large ? 60 : 2, &test->limits, &wins, &test->error));
    note_number(test, wins);
    moore_playout playout;
    TRY(moore_deal(&small_deal, &test->limits, &test->field, &test->error));
    TRY(moore_autoplay_field(test->field, (moore_click){0, 0}, &test->limits, &playout,
                             &test->error));
    note_number(test, playout.cells_left);
    return MOORE_OK;
}

static moore_status fails_if_oblong(void *context, const moore_test *test, bool *fails) {
    (void)context;
    *fails = moore_test_measure(test).width != moore_test_measure(test).height;
    return MOORE_OK;
}

static moore_status contest(struct test *test, int task) {
    moore_error *error = &test->error;
    moore_test_options options = {.task = (moore_task)task, .width = 5, .height = 4};
    moore_comparison comparison = MOORE_COMPARISON_INIT;
    TRY(moore_test_for_slips(&options, &test->contest, error));
    TRY(moore_test_validate(&options, test_source(test, moore_test_input(test->contest)), error));
    TRY(moore_test_compare(test->contest, test_source(test, "XXXXX\nXXXXX\nXXXXX\nXXXXX\n"),
                           &test->limits, &comparison, error));
    note_text(test, comparison.reason);
    TRY(moore_test_shrink(&test->contest, fails_if_oblong, NULL, error));
    note_text(test, moore_test_answer(test->contest));
    return MOORE_OK;
}

const struct scenario field_scenarios[] = {
    SCENARIO(life, 2),     SCENARIO(large_life, 2), SCENARIO(hints, 4),
    SCENARIO(odds, 3),     SCENARIO(game, 2),       SCENARIO(layout, 3),
    SCENARIO(autoplay, 1), SCENARIO(contest, 2),    {NULL, NULL, 0}};
