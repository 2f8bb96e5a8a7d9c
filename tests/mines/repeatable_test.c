/* Best moves are those of release 0.1.0, also where a search is cut short by counted work. */
#include "support/test.h"

static moore_error error;

struct board_kind {
    size_t width, height;
    uint64_t mines;
    unsigned games, guesses;
    unsigned gifts;  /* random cells that are opened at the start, if they are safe */
    uint64_t digest; /* of the guesses, from release 0.1.0 */
};

/* Opens safe cells until the position needs a guess, or is won. */
static void open_safe_cells(moore_game *game, const struct board_kind *kind) {
    for (uint64_t left = UINT64_MAX; left != moore_game_cells_left(game);) {
        moore_odds *odds = NULL;
        left = moore_game_cells_left(game);
        assert_ok(moore_position_odds(moore_game_position(game), NULL, &odds, &error), &error);
        for (size_t cell = 0; cell < kind->width * kind->height; cell++)
            if (moore_odds_at(odds, cell % kind->width, cell / kind->width) == 0)
                moore_game_reveal(game, cell % kind->width, cell / kind->width);
        moore_odds_free(odds);
    }
}

static void open_if_safe(moore_game *game, const moore_field *field, size_t x, size_t y) {
    if (!moore_field_get(field, x, y))
        moore_game_reveal(game, x, y);
}

static uint64_t digest_of_game(const struct board_kind *kind, uint64_t number, uint64_t digest) {
    moore_deal_options deal = {sizeof deal, .width = kind->width, .height = kind->height,
                               .mines = kind->mines, .number = number};
    moore_field *field = NULL;
    moore_game *game = NULL;
    assert_ok(moore_deal(&deal, NULL, &field, &error), &error);
    assert_ok(moore_game_new(field, &game, &error), &error);
    for (size_t i = 0; i < kind->gifts; i++)
        open_if_safe(game, field, i * i * 7919 % 10007 % kind->width,
                     i * 4999 % 10009 % kind->height);
    bool found = true;
    for (unsigned i = 0; i < kind->guesses && found; i++) {
        size_t x = 0, y = 0;
        open_safe_cells(game, kind);
        assert_ok(moore_position_best_move(moore_game_position(game), NULL, &found, &x, &y, &error),
                  &error);
        digest = digest * 1000003 + y * kind->width + x;
        found = found && !moore_field_get(field, x, y);
        open_if_safe(game, field, x, y);
    }
    moore_game_free(game);
    moore_field_free(field);
    return digest;
}

TEST(guesses_are_those_of_the_first_release) {
    static const struct board_kind kinds[] = {
        {30, 16, 99, 30, 9, 0, 0xCC8F1FBBF21EA0BF},
        {7, 6, 15, 12, 9, 6, 0x5604488E5AC54622},
        {60, 60, 1200, 1, 2, 700, 0x6C8A617E},
    };
    for (const struct board_kind *kind = kinds; kind < kinds + LENGTH(kinds); kind++) {
        uint64_t digest = 0;
        for (uint64_t number = 0; number < kind->games; number++)
            digest = digest_of_game(kind, number, digest);
        assert_int_equal(digest, kind->digest);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(guesses_are_those_of_the_first_release)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
