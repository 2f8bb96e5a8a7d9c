/* Every long pass over a large board heeds the job's limits. */
#include "mines/game/game.h"
#include "mines/odds/known.h"
#include "support/test.h"

#include <string.h>

enum { SIDE = 1500 };

static moore_error error;

/* It has run out by the first check, so a pass succeeds only if it makes none. */
static const moore_limits no_time = {sizeof no_time, .timeout = 1e-12};

TEST(loading_a_position_checks_the_time) {
    struct job job;
    struct known known = {.job = &job};
    moore_position *position = NULL;
    assert_ok(moore_position_new(SIDE, SIDE, 1, &position, &error), &error);
    assert_ok(job_start(&job, &no_time, &error), &error);
    assert_int_equal(known_load(&known, position), MOORE_TIMED_OUT);
    known_release(&known);
    moore_position_free(position);
}

TEST(laying_out_a_game_and_one_large_opening_check_the_time) {
    struct job job;
    moore_field *field = NULL;
    moore_game *game = NULL;
    assert_ok(moore_field_new(SIDE, SIDE, &field, &error), &error);
    assert_ok(job_start(&job, &no_time, &error), &error);
    assert_int_equal(game_new(field, &job, &game), MOORE_TIMED_OUT);
    assert_null(game);
    moore_field_free(field);

    /* This field is too small for any other pass to check. */
    assert_ok(moore_field_new(250, 250, &field, &error), &error);
    assert_int_equal(moore_field_3bv(field, &no_time, &(uint64_t){0}, &error), MOORE_TIMED_OUT);
    moore_field_free(field);
}

TEST(the_position_counts_towards_the_memory_limit) {
    /* Each cell takes 1 byte in the position, 16 in the solver and 8 in the odds. */
    moore_limits limits = {sizeof limits, .max_memory = SIDE * SIDE * 49 / 2};
    moore_position *position = NULL;
    moore_odds *odds = NULL;
    assert_ok(moore_position_new(SIDE, SIDE, 1, &position, &error), &error);
    assert_int_equal(moore_position_odds(position, &limits, &odds, &error), MOORE_OUT_OF_MEMORY);
    assert_null(odds);
    limits.max_memory += SIDE * SIDE;
    assert_ok(moore_position_odds(position, &limits, &odds, &error), &error);
    moore_odds_free(odds);
    moore_position_free(position);
}

static moore_status discard(void *count, moore_position *position) {
    ++*(int *)count;
    moore_position_free(position);
    return MOORE_OK;
}

TEST(positions_that_are_read_count_towards_the_memory_limit) {
    static const char position[] = "3x1x1\nH1H\n";
    static char text[1000][sizeof position - 1];
    for (size_t i = 0; i < LENGTH(text); i++)
        memcpy(text[i], position, sizeof text[i]);
    for (int is_enough = 0; is_enough < 2; is_enough++) {
        moore_limits limits = {sizeof limits, .max_memory = is_enough ? 100000 : 10000};
        moore_span span = {text, sizeof text};
        int count = 0;
        assert_int_equal(moore_positions_read_limited(moore_span_source(&span), NULL, &limits,
                                                      discard, &count, &error),
                         is_enough ? MOORE_OK : MOORE_OUT_OF_MEMORY);
        assert_int_equal(count == LENGTH(text), is_enough);
    }
}

TEST(the_game_counts_towards_the_memory_limit_of_autoplay) {
    /* Each cell takes 16 bytes in the solver and 6 in the game. */
    moore_limits limits = {sizeof limits, .max_memory = 500 * 500 * 17};
    moore_deal_options deal = {sizeof deal, .width = 500, .height = 500};
    uint64_t wins = 0;
    assert_int_equal(moore_autoplay(&deal, 2, &limits, &wins, &error), MOORE_OUT_OF_MEMORY);
    limits.max_memory = 500 * 500 * 23;
    assert_ok(moore_autoplay(&deal, 2, &limits, &wins, &error), &error);
    assert_int_equal(wins, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_a_position_checks_the_time),
        cmocka_unit_test(laying_out_a_game_and_one_large_opening_check_the_time),
        cmocka_unit_test(the_position_counts_towards_the_memory_limit),
        cmocka_unit_test(positions_that_are_read_count_towards_the_memory_limit),
        cmocka_unit_test(the_game_counts_towards_the_memory_limit_of_autoplay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
