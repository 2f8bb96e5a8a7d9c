/* Minesweeper, as release 0.1.0 offered it. */
#include "program.h"

void test_hints(void **state) {
    (void)state;
    moore_minefields *fields;
    OK(moore_minefields_read(text_source("2 3\n*..\n..*\n"), MOORE_DIALECT_DETECT, &fields, error));
    assert_int_equal(moore_minefields_dialect(fields), MOORE_DIALECT_JUDGE);
    assert_int_equal(moore_minefields_count(fields), 1);
    OK(moore_minefields_write_hints(fields, output_sink(), error));
    assert_string_equal(output, "*21\n12*\n");
    const moore_field *field = moore_minefields_at(fields, 0);
    OK(moore_field_write_hints(field, output_sink(), error));
    assert_string_equal(output, "*21\n12*\n");
    OK(moore_field_write_mbf(field, output_sink(), error));
    assert_int_equal(output_size, 8);
    assert_memory_equal(output, "\3\2\0\2\0\0\2\1", 8);
    uint64_t clicks;
    OK(moore_field_3bv(field, limits, &clicks, error));
    assert_int_equal(clicks, 4);
    OK(moore_field_write_tatham(field, GUARDED(moore_click, 2, 0), false, output_sink(), error));
    assert_string_equal(output, "3x2:2,0,u84\n");
    moore_minefields_free(fields);

    OK(moore_minefields_read(text_source("5x5:3,4,mfa2f220"), MOORE_DIALECT_TATHAM, &fields,
                             error));
    const moore_click *first = moore_minefields_first(fields, 0);
    assert_true(first->x == 3 && first->y == 4);
    moore_minefields_free(fields);
}

void test_games(void **state) {
    (void)state;
    moore_deal_options *deal =
        OPTIONS(moore_deal_options, .width = 6, .height = 4, .mines = 5, .first_x = 1, .first_y = 2,
                .rules = MOORE_RULES_MODERN, .no_guess = true, .seed = "release", .number = 3);
    OK(moore_deal_check(deal, error));
    moore_field *field;
    OK(moore_deal(deal, limits, &field, error));
    OK(moore_field_write(field, ".*", output_sink(), error));
    assert_string_equal(output, "..*...\n....*.\n....*.\n...**.\n");
    moore_field_free(field);
    uint64_t wins;
    OK(moore_autoplay(deal, 10, limits, &wins, error));
    assert_int_equal(wins, 10);

    moore_game *game;
    OK(moore_field_new(5, 1, &field, error));
    moore_field_set(field, 0, 0, true);
    moore_field_set(field, 3, 0, true);
    OK(moore_game_new(field, &game, error));
    moore_field_free(field);
    assert_int_equal(moore_game_reveal(game, 1, 0), MOORE_GAME_ON);
    assert_int_equal(moore_game_toggle_flag(game, 0, 0), MOORE_GAME_ON);
    assert_int_equal(moore_game_chord(game, 1, 0), MOORE_GAME_ON);
    assert_true(moore_game_flags(game) == 1 && moore_game_cells_left(game) == 1);
    assert_int_equal(moore_position_get(moore_game_position(game), 0, 0), MOORE_SHOWS_FLAG);
    assert_int_equal(moore_game_reveal(game, 3, 0), MOORE_GAME_LOST);
    assert_true(moore_game_blew_up(game, 3, 0));
    moore_game_free(game);
}

static moore_status keep_position(void *context, moore_position *position) {
    *(moore_position **)context = position;
    return MOORE_OK;
}

void test_odds(void **state) {
    (void)state;
    moore_position *position;
    OK(moore_positions_read(text_source("4x1x1\nH1HH\n"), NULL, keep_position, &position, error));
    assert_true(moore_position_width(position) == 4 && moore_position_height(position) == 1);
    assert_int_equal(moore_position_mines(position), 1);
    assert_int_equal(moore_position_get(position, 0, 0), MOORE_SHOWS_HIDDEN);
    moore_odds *odds;
    OK(moore_position_odds(position, limits, &odds, error));
    assert_int_equal(moore_odds_fit(odds, NULL, NULL), MOORE_FITS);
    assert_float_equal((float)moore_odds_at(odds, 0, 0), 0.5F, 1e-6F);
    moore_odds_free(odds);
    bool found;
    size_t x, y;
    OK(moore_position_best_move(position, limits, &found, &x, &y, error));
    assert_true(found && x == 3 && y == 0);
    moore_position_free(position);

    OK(moore_position_new(3, 1, 1, &position, error));
    moore_position_set(position, 2, 0, 5);
    OK(moore_position_odds(position, limits, &odds, error));
    assert_int_equal(moore_odds_fit(odds, &x, &y), MOORE_UNFIT_HINT);
    assert_true(x == 2 && y == 0 && strlen(moore_odds_reason(odds)) > 0);
    moore_odds_free(odds);
    moore_position_free(position);
}
