/* Viewports, against counting the oracle's cells one at a time. */
#include "support/boards.h"
#include "support/pictures.h"
#include "support/random.h"
#include "support/test.h"

#include "base/big.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 40 };

/* The viewport starts at the board's cell left,top. */
static void expect_intensities(struct board board, int states, int left, int top, int zoom,
                               uint8_t intensities[SIDE][SIDE]) {
    int counts[SIDE][SIDE] = {{0}};
    memset(intensities, 0, sizeof(uint8_t[SIDE][SIDE]));
    for (int y = MAX(top, 0); y < MIN(board.height, top + (SIDE << zoom)); y++)
        for (int x = MAX(left, 0); x < MIN(board.width, left + (SIDE << zoom)); x++) {
            int cell = *board_at(board, x, y), column = (x - left) >> zoom, row = (y - top) >> zoom;
            if (cell == 0)
                continue;
            double density = ceil(255 * sqrt(++counts[row][column]) / (1 << zoom));
            int fade = 255 * (states - cell) / (states - 1);
            intensities[row][column] = (uint8_t)(zoom > 0 ? density : fade);
        }
}

static void check_viewport(uint64_t *seed, const moore_pattern *pattern, struct board board,
                           int states, const struct big *place) {
    int zoom = random_between(seed, 0, 9), reach = SIDE << zoom;
    int left = random_between(seed, -reach, board.width);
    int top = random_between(seed, -reach / 2, board.height / 2);
    char texts[2][BIG_TEXT_SIZE];
    for (int axis = 0; axis < 2; axis++) {
        struct big corner = *place;
        big_add_small(&corner, axis ? top : left, 0);
        big_text(&corner, texts[axis]);
    }
    uint8_t intensities[SIDE][SIDE], expected[SIDE][SIDE];
    moore_error error;
    moore_viewport viewport = {
        .size = sizeof viewport, texts[0], texts[1], (unsigned)zoom, SIDE, SIDE};
    assert_ok(moore_pattern_rasterize(pattern, &viewport, intensities[0], NULL, &error), &error);
    expect_intensities(board, states, left, top, zoom, expected);
    assert_memory_equal(intensities, expected, sizeof intensities);
}

TEST(any_viewport_shows_the_cells_in_it) {
    static const char *const places[] = {"0", "-7", "1000001", "-2^63", "3e40", "-7^1000"};
    static const int state_counts[] = {2, 2, 3, 8, 256};
    uint64_t seed = 1;
    for (size_t trial = 0; trial < 60; trial++) {
        int states = state_counts[trial % LENGTH(state_counts)];
        struct board board =
            random_board(&seed, random_between(&seed, 1, 200), random_between(&seed, 1, 200),
                         (int[]){1, 30, 100, 50}[trial / 15]);
        for (int i = 0; i < board.width * board.height; i++)
            board.cells[i] *= (uint8_t)random_between(&seed, 1, states - 1);
        char rule[32];
        snprintf(rule, sizeof rule, "B3/S23/C%d", states);
        moore_pattern *pattern = pattern_from_board(board, states == 2 ? "B3/S23" : rule);
        const char *place = places[trial % LENGTH(places)];
        moore_transform move = {.size = sizeof move, .dx = place, .dy = place};
        assert_int_equal(moore_pattern_transform(pattern, &move, NULL, NULL), MOORE_OK);
        struct big corner;
        assert_int_equal(big_parse_integer(place, &corner, NULL), MOORE_OK);
        for (int i = 0; i < 30; i++)
            check_viewport(&seed, pattern, board, states, &corner);
        moore_pattern_free(pattern);
        board_free(board);
    }
}

TEST(a_glider_shows_from_any_distance) {
    moore_pattern *glider = NULL;
    assert_int_equal(moore_pattern_builtin("glider", NULL, &glider, NULL), MOORE_OK);
    uint8_t intensities[4];
    moore_viewport viewport = {.size = sizeof viewport, "-2^3000", NULL, 3000, 2, 2};
    assert_int_equal(moore_pattern_rasterize(glider, &viewport, intensities, NULL, NULL), MOORE_OK);
    assert_memory_equal(intensities, "\0\1\0\0", 4);
    viewport.zoom = MOORE_MAX_ZOOM + 1;
    assert_int_equal(moore_pattern_rasterize(glider, &viewport, intensities, NULL, NULL),
                     MOORE_BAD_ARGUMENT);
    moore_pattern_free(glider);
}

TEST(cells_thousands_of_levels_apart_are_all_drawn_and_counted) {
    moore_pattern *pattern = NULL;
    assert_int_equal(moore_pattern_builtin("glider", NULL, &pattern, NULL), MOORE_OK);
    assert_int_equal(moore_pattern_set_cell(pattern, "2^3500", "2^3500", 1, NULL), MOORE_OK);
    assert_int_equal(moore_pattern_set_cell(pattern, "2^3500", "2^2000", 1, NULL), MOORE_OK);
    uint8_t intensities[4];
    moore_viewport viewport = {.size = sizeof viewport, "-5", "-5", 3500, 2, 2};
    assert_int_equal(moore_pattern_rasterize(pattern, &viewport, intensities, NULL, NULL),
                     MOORE_OK);
    assert_memory_equal(intensities, "\1\1\0\1", 4);
    moore_summary summary = MOORE_SUMMARY_INIT;
    assert_int_equal(moore_pattern_summarize(pattern, NULL, &summary, NULL), MOORE_OK);
    assert_string_equal(summary.population, "7");
    moore_pattern_free(pattern);
}

/* The gun's stream has some 2^97 cells, on the diagonal. */
TEST(a_huge_pattern_is_not_expanded) {
    moore_pattern *gun = NULL;
    assert_int_equal(moore_pattern_builtin("gosper-gun", NULL, &gun, NULL), MOORE_OK);
    assert_int_equal(moore_pattern_advance(gun, "2^100", NULL, NULL, NULL, NULL), MOORE_OK);
    uint8_t intensities[SIDE][SIDE];
    moore_viewport viewport = {.size = sizeof viewport, "-3^50", "-3^50", 93, SIDE, SIDE};
    assert_int_equal(moore_pattern_rasterize(gun, &viewport, intensities[0], NULL, NULL), MOORE_OK);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (abs(x - y) != 1)
                assert_int_equal(intensities[y][x], x == y && x <= 32);
    moore_pattern_free(gun);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_viewport_shows_the_cells_in_it),
        cmocka_unit_test(a_glider_shows_from_any_distance),
        cmocka_unit_test(cells_thousands_of_levels_apart_are_all_drawn_and_counted),
        cmocka_unit_test(a_huge_pattern_is_not_expanded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
