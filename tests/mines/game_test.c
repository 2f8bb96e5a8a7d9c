/* The state of a game, against a naive one on the oracle's boards. */
#include "support/boards.h"
#include "support/random.h"
#include "support/test.h"

static moore_error error;

static moore_field *field_of(struct board board) {
    moore_field *field = NULL;
    assert_ok(moore_field_new((size_t)board.width, (size_t)board.height, &field, &error), &error);
    for (int y = 0; y < board.height; y++)
        for (int x = 0; x < board.width; x++)
            moore_field_set(field, (size_t)x, (size_t)y, *board_at(board, x, y));
    return field;
}

enum { HIDDEN, FLAGGED, OPEN, BLOWN_UP };

static int state_at(struct board seen, int x, int y) {
    return x < 0 || y < 0 || x >= seen.width || y >= seen.height ? OPEN : *board_at(seen, x, y);
}

static void naive_reveal(struct board mines, struct board seen, int x, int y) {
    *board_at(seen, x, y) = *board_at(mines, x, y) ? BLOWN_UP : OPEN;
    for (int i = 0; i < 9 && !*board_at(mines, x, y) && !board_neighbours(mines, x, y); i++)
        if (state_at(seen, x + i % 3 - 1, y + i / 3 - 1) < OPEN)
            naive_reveal(mines, seen, x + i % 3 - 1, y + i / 3 - 1);
}

static void naive_chord(struct board mines, struct board seen, int x, int y) {
    int flags = 0;
    for (int i = 0; i < 9; i++)
        flags += state_at(seen, x + i % 3 - 1, y + i / 3 - 1) == FLAGGED;
    for (int i = 0; i < 9 && flags == board_neighbours(mines, x, y); i++)
        if (state_at(seen, x + i % 3 - 1, y + i / 3 - 1) == HIDDEN)
            naive_reveal(mines, seen, x + i % 3 - 1, y + i / 3 - 1);
}

static moore_game_state compare(const moore_game *game, struct board mines, struct board seen) {
    uint64_t flags = 0, left = 0;
    bool is_lost = false;
    for (int y = 0; y < mines.height; y++) {
        for (int x = 0; x < mines.width; x++) {
            int state = *board_at(seen, x, y);
            int covered = state == FLAGGED ? MOORE_SHOWS_FLAG : MOORE_SHOWS_HIDDEN;
            assert_int_equal(moore_position_get(moore_game_position(game), (size_t)x, (size_t)y),
                             state == OPEN ? board_neighbours(mines, x, y) : covered);
            assert_int_equal(moore_game_blew_up(game, (size_t)x, (size_t)y), state == BLOWN_UP);
            flags += state == FLAGGED;
            left += state != OPEN && !*board_at(mines, x, y);
            is_lost |= state == BLOWN_UP;
        }
    }
    assert_int_equal(moore_game_flags(game), flags);
    assert_int_equal(moore_game_cells_left(game), left);
    if (is_lost)
        return MOORE_GAME_LOST;
    return left ? MOORE_GAME_ON : MOORE_GAME_WON;
}

/* The player is mostly right, so that games last. */
static moore_game_state make_move(uint64_t *seed, moore_game *game, struct board mines,
                                  struct board seen) {
    int x = random_between(seed, 0, mines.width - 1), y = random_between(seed, 0, mines.height - 1);
    uint8_t *state = board_at(seen, x, y);
    if (*state == OPEN) {
        naive_chord(mines, seen, x, y);
        return moore_game_chord(game, (size_t)x, (size_t)y);
    }
    if (*board_at(mines, x, y) != (random_between(seed, 0, 15) == 0)) {
        *state ^= FLAGGED;
        return moore_game_toggle_flag(game, (size_t)x, (size_t)y);
    }
    if (*state == HIDDEN)
        naive_reveal(mines, seen, x, y);
    return moore_game_reveal(game, (size_t)x, (size_t)y);
}

TEST(random_games_agree_with_a_naive_one) {
    uint64_t seed = 1;
    int ends[3] = {0};
    for (int round = 0; round < 400; round++) {
        int width = random_between(&seed, 1, round % 20 ? 9 : 70);
        int height = random_between(&seed, 1, 18);
        struct board mines = random_board(&seed, width, height, 12),
                     seen = board_new(width, height);
        moore_field *field = field_of(mines);
        moore_game *game = NULL;
        assert_ok(moore_game_new(field, &game, &error), &error);
        moore_field_free(field);
        moore_game_state now = compare(game, mines, seen);
        assert_int_equal(moore_game_reveal(game, (size_t)width, 0), now);
        for (int move = 0; move < 300 && now == MOORE_GAME_ON; move++) {
            now = make_move(&seed, game, mines, seen);
            assert_int_equal(now, compare(game, mines, seen));
        }
        for (size_t x = 0; x < (size_t)width && now != MOORE_GAME_ON; x++) {
            moore_game_reveal(game, x, 0);
            moore_game_toggle_flag(game, x, 0);
        }
        ends[compare(game, mines, seen)]++;
        moore_game_free(game);
        board_free(mines);
        board_free(seen);
    }
    assert_true(ends[MOORE_GAME_WON] > 50 && ends[MOORE_GAME_LOST] > 50);
}

static uint64_t naive_3bv(struct board mines) {
    struct board seen = board_new(mines.width, mines.height);
    uint64_t clicks = 0;
    for (int hint = 0; hint <= 8; hint++) {
        for (int cell = 0; cell < mines.width * mines.height; cell++) {
            int x = cell % mines.width, y = cell / mines.width;
            if (!mines.cells[cell] && !seen.cells[cell] && board_neighbours(mines, x, y) == hint) {
                naive_reveal(mines, seen, x, y);
                clicks++;
            }
        }
    }
    board_free(seen);
    return clicks;
}

TEST(the_3bv_is_the_fewest_clicks) {
    uint64_t seed = 2;
    for (int round = 0; round < 300; round++) {
        int width = random_between(&seed, 1, 40), height = random_between(&seed, 1, 20);
        struct board mines = random_board(&seed, width, height, round % 30);
        moore_field *field = field_of(mines);
        uint64_t clicks = 0;
        assert_ok(moore_field_3bv(field, NULL, &clicks, &error), &error);
        assert_int_equal(clicks, naive_3bv(mines));
        moore_field_free(field);
        board_free(mines);
    }
}

TEST(a_huge_opening_needs_no_stack) {
    moore_field *field = NULL;
    moore_game *game = NULL;
    assert_ok(moore_field_new(1000, 1000, &field, &error), &error);
    moore_field_set(field, 500, 500, true);
    assert_ok(moore_game_new(field, &game, &error), &error);
    assert_int_equal(moore_game_reveal(game, 0, 0), MOORE_GAME_WON);
    moore_game_free(game);
    moore_field_free(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_agree_with_a_naive_one),
        cmocka_unit_test(the_3bv_is_the_fewest_clicks),
        cmocka_unit_test(a_huge_opening_needs_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
