/* The best move, and the games that are played with it. */
#include "support/random.h"
#include "support/test.h"
#include "support/views.h"

static moore_error error;

struct move {
    bool found;
    size_t x, y;
};

static struct move best_move(const moore_position *position) {
    struct move move = {0};
    assert_ok(moore_position_best_move(position, NULL, &move.found, &move.x, &move.y, &error),
              &error);
    return move;
}

static int safe_count(const struct layouts *layouts, int cell) {
    int safe = 0;
    for (int i = 0; i < layouts->count; i++)
        safe += !(layouts->at[i] >> cell & 1);
    return safe;
}

/* Returns whether the safest cell would have done worse. */
static bool assert_perfect(const struct view *view, const struct layouts *layouts, int move) {
    int wins = view_wins(view, layouts->at, layouts->count, move);
    bool beats_safest = false;
    for (int cell = 0; cell < view->width * view->height; cell++)
        if (view->cells[cell] == 'H' && safe_count(layouts, cell) > wins) {
            int other = view_wins(view, layouts->at, layouts->count, cell);
            if (other > wins)
                fail_msg("in %dx%dx%d %.64s, cell %d wins %d layouts, and the move %d only %d",
                         view->width, view->height, view->mines, view->cells, cell, other, move,
                         wins);
            beats_safest |= other < wins && safe_count(layouts, cell) > safe_count(layouts, move);
        }
    return beats_safest;
}

TEST(small_positions_are_played_perfectly) {
    static struct layouts layouts;
    uint64_t seed = 2;
    int guesses = 0, bold_guesses = 0;
    for (int trial = 0; trial < 12000; trial++) {
        struct view view = random_view(&seed, 10);
        view_list(&view, &layouts);
        if (layouts.count > 40)
            continue;
        int first_safe = -1, open = 0;
        for (int cell = view.width * view.height; cell--;) {
            int safe = view.cells[cell] == 'H' ? safe_count(&layouts, cell) : 0;
            first_safe = safe == layouts.count ? cell : first_safe;
            open += safe > 0;
        }
        moore_position *position = position_of_view(&view);
        struct move move = best_move(position);
        int cell = (int)move.y * view.width + (int)move.x;
        moore_position_free(position);
        assert_int_equal(move.found, open > 0);
        if (first_safe >= 0) {
            assert_int_equal(cell, first_safe);
        } else if (move.found) {
            assert_int_equal(view.cells[cell], 'H');
            bold_guesses += assert_perfect(&view, &layouts, cell);
            guesses++;
        }
    }
    assert_true(guesses > 1000 && bold_guesses > 10);
}

/* The move on an Expert board that has these rows, each `width` long, in its top left corner. */
static struct move move_in_corner(const char *rows, size_t width) {
    moore_position *position = NULL;
    assert_ok(moore_position_new(30, 16, 99, &position, &error), &error);
    for (size_t i = 0; rows[i]; i++)
        if (rows[i] != 'H')
            moore_position_set(position, i % width, i / width,
                               rows[i] == 'F' ? MOORE_SHOWS_FLAG : rows[i] - '0');
    struct move move = best_move(position);
    assert_true(move.found);
    moore_position_free(position);
    return move;
}

TEST(a_large_board_starts_in_the_corner_and_takes_its_tosses_first) {
    struct move move = move_in_corner("", 1);
    assert_true(move.x == 0 && move.y == 0);

    /* Every cell that could tell 0,1 from 1,1 is a mine, so they must be guessed some time. */
    move = move_in_corner("13F"
                          "HHF"
                          "HHF",
                          3);
    assert_true(move.x <= 1 && move.y == 1);

    /* Here 2,2 can tell them apart, so a safer cell comes first. */
    move = move_in_corner("13F"
                          "HHF"
                          "HHH",
                          3);
    assert_false(move.x <= 1 && move.y == 1);

    /* A pocket behind flags, where a risk of a third would otherwise wait. */
    move = move_in_corner("1HF"
                          "HHF"
                          "FFF",
                          3);
    assert_true(move.x <= 1 && move.y <= 1);
}

static moore_deal_options deal_of(size_t width, size_t height, uint64_t mines) {
    moore_deal_options deal = MOORE_DEAL_OPTIONS_INIT;
    deal.width = width;
    deal.height = height;
    deal.mines = mines;
    deal.seed = "player";
    return deal;
}

/* Flags that are certain tell nothing new, so they must not change the move. */
static void assert_same_with_flags(const moore_position *position, struct move move) {
    size_t width = moore_position_width(position), height = moore_position_height(position);
    moore_position *flagged = NULL;
    moore_odds *odds = NULL;
    assert_ok(moore_position_odds(position, NULL, &odds, &error), &error);
    assert_ok(moore_position_new(width, height, moore_position_mines(position), &flagged, &error),
              &error);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            moore_position_set(flagged, x, y,
                               moore_odds_at(odds, x, y) == 1 ? MOORE_SHOWS_FLAG
                                                              : moore_position_get(position, x, y));
    struct move other = best_move(flagged);
    assert_true(other.found && other.x == move.x && other.y == move.y);
    moore_position_free(flagged);
    moore_odds_free(odds);
}

static bool wins_move_by_move(const moore_deal_options *deal) {
    moore_field *field = NULL;
    moore_game *game = NULL;
    assert_ok(moore_deal(deal, NULL, &field, &error), &error);
    assert_ok(moore_game_new(field, &game, &error), &error);
    moore_game_state state = moore_game_reveal(game, deal->first_x, deal->first_y);
    while (state == MOORE_GAME_ON) {
        struct move move = best_move(moore_game_position(game));
        assert_true(move.found);
        assert_same_with_flags(moore_game_position(game), move);
        state = moore_game_reveal(game, move.x, move.y);
    }
    moore_game_free(game);
    moore_field_free(field);
    return state == MOORE_GAME_WON;
}

static uint64_t autoplay(const moore_deal_options *deal, uint64_t games, unsigned threads) {
    moore_limits limits = MOORE_LIMITS_INIT;
    uint64_t wins = 0;
    limits.threads = threads;
    assert_ok(moore_autoplay(deal, games, &limits, &wins, &error), &error);
    return wins;
}

TEST(autoplay_makes_the_best_moves_on_any_number_of_threads) {
    enum { GAMES = 100 };
    moore_deal_options deal = deal_of(12, 9, 25);
    uint64_t wins = 0;
    for (deal.number = 0; deal.number < GAMES; deal.number++) {
        bool is_won = wins_move_by_move(&deal);
        assert_int_equal(autoplay(&deal, 1, 1), is_won);
        wins += is_won;
    }
    assert_in_range(wins, 10, GAMES - 10);
    deal.number = 0;
    assert_int_equal(autoplay(&deal, GAMES, 1), wins);
    assert_int_equal(autoplay(&deal, GAMES, 3), wins);
}

TEST(a_field_that_needs_no_guess_is_always_won) {
    moore_deal_options deal = deal_of(16, 16, 60);
    deal.first_x = deal.first_y = 8;
    deal.rules = MOORE_RULES_MODERN;
    deal.no_guess = true;
    assert_int_equal(autoplay(&deal, 30, 1), 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_positions_are_played_perfectly),
        cmocka_unit_test(a_large_board_starts_in_the_corner_and_takes_its_tosses_first),
        cmocka_unit_test(autoplay_makes_the_best_moves_on_any_number_of_threads),
        cmocka_unit_test(a_field_that_needs_no_guess_is_always_won),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
