/* A universe through the public API: steps, edits and looks in any order, against the oracle. */
#include "support/boards.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static moore_error error;

static moore_universe *universe_of(const char *builtin, const char *rule, moore_engine engine) {
    moore_pattern *start = NULL;
    moore_universe *universe = NULL;
    moore_run_options options = MOORE_RUN_OPTIONS_INIT;
    options.engine = engine;
    assert_ok(builtin ? moore_pattern_builtin(builtin, rule, &start, &error)
                      : moore_pattern_new(rule, &start, &error),
              &error);
    assert_ok(moore_universe_new(start, &options, &universe, &error), &error);
    moore_pattern_free(start);
    return universe;
}

static uint64_t population_of(moore_universe *universe) {
    uint64_t population = 0;
    assert_ok(moore_universe_population(universe, &population, &error), &error);
    return population;
}

static uint64_t generation_of(const moore_universe *universe) {
    uint64_t generation = 0;
    assert_ok(moore_universe_generation(universe, &generation, &error), &error);
    return generation;
}

/* A universe, and the oracle's board that it must equal, whose middle is 0,0. */
struct twins {
    moore_universe *universe;
    struct board board;
    struct board_rule rule;
    int border; /* of the board, which edits keep out of */
};

static moore_window random_window(uint64_t *seed, struct board board, int border) {
    int x = random_between(seed, border, board.width - border - 1);
    int y = random_between(seed, border, board.height - border - 1);
    return (moore_window){x - board.width / 2, y - board.height / 2,
                          (size_t)random_between(seed, 0, board.width - border - x),
                          (size_t)random_between(seed, 0, board.height - border - y)};
}

static uint8_t *board_cell(struct board board, moore_window window, size_t x, size_t y) {
    return board_at(board, (int)window.x + board.width / 2 + (int)x,
                    (int)window.y + board.height / 2 + (int)y);
}

static void edit(struct twins *twins, uint64_t *seed) {
    moore_window window = random_window(seed, twins->board, twins->border);
    for (size_t y = 0; y < window.height; y++)
        for (size_t x = 0; x < window.width; x++)
            *board_cell(twins->board, window, x, y) =
                (uint8_t)random_between(seed, 0, twins->rule.states - 1);
    uint8_t *first = board_cell(twins->board, window, 0, 0);
    assert_ok(moore_universe_set_cells(twins->universe, window, first, (size_t)twins->board.width,
                                       &error),
              &error);
    *first = !*first;
    moore_point point = {window.x, window.y};
    assert_ok(random_bits(seed) % 4
                  ? moore_universe_set_cell(twins->universe, point.x, point.y, *first, &error)
                  : moore_universe_set_points(twins->universe, &point, first, 1, &error),
              &error);
}

static void compare_window(const struct twins *twins, moore_window window) {
    enum { UNTOUCHED = 99 };
    size_t stride = window.width + 3;
    uint8_t *states = memset(malloc(stride * window.height + 1), UNTOUCHED, stride * window.height);
    assert_ok(moore_universe_get_cells(twins->universe, window, states, stride, &error), &error);
    for (size_t y = 0; y < window.height; y++) {
        assert_memory_equal(states + y * stride, board_cell(twins->board, window, 0, y),
                            window.width);
        assert_int_equal(states[y * stride + window.width], UNTOUCHED);
    }
    free(states);
}

static void compare_points(const struct twins *twins, size_t population) {
    moore_point *points = calloc(population + 1, sizeof *points);
    uint8_t *states = calloc(population + 1, 1);
    size_t count = 0;
    assert_ok(
        moore_universe_get_points(twins->universe, points, states, population, &count, &error),
        &error);
    assert_int_equal(count, population);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(
            states[i],
            *board_cell(twins->board, (moore_window){.x = points[i].x, points[i].y}, 0, 0));
    free(points);
    free(states);
}

static void look(const struct twins *twins, uint64_t *seed) {
    size_t population = 0;
    for (int i = 0; i < twins->board.width * twins->board.height; i++)
        population += twins->board.cells[i] != 0;
    compare_window(twins, random_window(seed, twins->board, 0));
    assert_int_equal(population_of(twins->universe), population);
    if (random_bits(seed) % 4 == 0)
        compare_points(twins, population);
}

static void interleave(struct twins twins, int generations, uint64_t *seed) {
    edit(&twins, seed);
    for (int done = 0; done < generations;) {
        int most = random_bits(seed) % 4 ? 5 : generations / 3;
        int step = random_between(seed, 0, MIN(most, generations - done));
        assert_ok(moore_universe_step(twins.universe, (uint64_t)step, NULL, &error), &error);
        for (; step > 0; step--, done++)
            board_step(twins.board, &twins.rule);
        assert_int_equal(generation_of(twins.universe), done);
        if (random_bits(seed) % 4 == 0)
            edit(&twins, seed);
        if (random_bits(seed) % 2)
            look(&twins, seed);
    }
    look(&twins, seed);
    moore_universe_free(twins.universe);
    board_free(twins.board);
}

TEST(steps_edits_and_looks_may_come_in_any_order) {
    static const struct {
        const char *rule;
        int width, height, border, generations, states;
        enum board_shape shape;
    } cases[] = {
        {"B3/S23", 150, 140, 50, 50, 2, SHAPE_PLANE},
        {"B3/S23/4", 100, 90, 30, 30, 4, SHAPE_PLANE},
        {"B3/S23:T70,33", 70, 33, 0, 60, 2, SHAPE_TORUS},
        {"B3/S23:P9,8", 9, 8, 0, 2000, 2, SHAPE_PLANE}, /* cycles are found, and edited away */
        {"B3/S23/3:T21,30", 21, 30, 0, 60, 3, SHAPE_TORUS},
        {"B3/S23:C15,14", 15, 14, 0, 60, 2, SHAPE_CROSS},
    };
    uint64_t seed = 31;
    for (size_t i = 0; i < 3 * LENGTH(cases); i++)
        for (moore_engine engine = MOORE_ENGINE_AUTO; engine <= MOORE_ENGINE_HASH; engine++) {
            size_t at = i % LENGTH(cases);
            struct twins twins = {universe_of(NULL, cases[at].rule, engine),
                                  board_new(cases[at].width, cases[at].height),
                                  board_rule_from_counts(1 << 3, 1 << 2 | 1 << 3),
                                  cases[at].border};
            twins.rule.states = cases[at].states;
            twins.rule.shape = cases[at].shape;
            interleave(twins, cases[at].generations, &seed);
        }
}

/* A grid this large is stepped in slabs, of which the settled ones are skipped. */
TEST(an_edit_wakes_a_settled_part_of_a_large_grid) {
    moore_universe *universe = universe_of("block", "B3/S23:T2048,2048", MOORE_ENGINE_DENSE);
    assert_ok(moore_universe_step(universe, 64, NULL, &error), &error);
    static const uint8_t r_pentomino[] = {0, 1, 1, 1, 1, 0, 0, 1, 0};
    assert_ok(
        moore_universe_set_cells(universe, (moore_window){700, 700, 3, 3}, r_pentomino, 3, &error),
        &error);
    assert_ok(moore_universe_step(universe, 1103, NULL, &error), &error);
    assert_int_equal(population_of(universe), 116 + 4);
    moore_universe_free(universe);
}

TEST(escaped_gliders_show_in_every_phase) {
    enum { SIDE = 3300 }; /* wider than one strip of tiles */
    moore_universe *tiled = universe_of("gosper-gun", NULL, MOORE_ENGINE_TILED);
    moore_universe *hash = universe_of("gosper-gun", NULL, MOORE_ENGINE_HASH);
    uint8_t *found = malloc((size_t)SIDE * SIDE), *expected = malloc((size_t)SIDE * SIDE);
    moore_window window = {-2700, -1001, SIDE, SIDE};
    for (int i = 0; i < 5; i++) {
        assert_ok(moore_universe_step(tiled, i ? 1 : 2001, NULL, &error), &error);
        assert_ok(moore_universe_step(hash, i ? 1 : 2001, NULL, &error), &error);
        assert_ok(moore_universe_get_cells(tiled, window, found, SIDE, &error), &error);
        assert_ok(moore_universe_get_cells(hash, window, expected, SIDE, &error), &error);
        assert_true(memcmp(found, expected, (size_t)SIDE * SIDE) == 0);
        assert_int_equal(population_of(tiled), population_of(hash));
    }
    /* A wall in their way. */
    memset(found, 1, SIDE);
    for (int i = 0; i < 2; i++) {
        moore_universe *universe = i ? hash : tiled;
        assert_ok(moore_universe_set_cells(universe, (moore_window){-9, 450, SIDE, 1}, found, SIDE,
                                           &error),
                  &error);
        assert_ok(moore_universe_step(universe, 100, NULL, &error), &error);
    }
    assert_int_equal(population_of(tiled), population_of(hash));
    free(found);
    free(expected);
    moore_universe_free(tiled);
    moore_universe_free(hash);
}

TEST(a_refused_edit_changes_nothing) {
    for (moore_engine engine = MOORE_ENGINE_AUTO; engine <= MOORE_ENGINE_HASH; engine++) {
        moore_universe *universe = universe_of("glider", "B3/S23:T16,16", engine);
        assert_ok(moore_universe_step(universe, 3, NULL, &error), &error);
        static const uint8_t states[] = {1, 1, 2};
        assert_int_equal(
            moore_universe_set_cells(universe, (moore_window){-8, -8, 3, 1}, states, 3, &error),
            MOORE_BAD_ARGUMENT);
        assert_error(&error, "0:0", "has no state 2");
        assert_int_equal(
            moore_universe_set_cells(universe, (moore_window){7, -8, 2, 1}, states, 2, &error),
            MOORE_BAD_ARGUMENT);
        assert_int_equal(moore_universe_set_cell(universe, 0, 0, 257, &error), MOORE_BAD_ARGUMENT);
        assert_int_equal(population_of(universe), 5);
        moore_universe_free(universe);
    }
}

TEST(numbers_past_64_bits_come_as_text) {
    moore_universe *universe = universe_of("gosper-gun", NULL, MOORE_ENGINE_AUTO);
    assert_ok(moore_universe_step(universe, UINT64_MAX, NULL, &error), &error);
    assert_true(generation_of(universe) == UINT64_MAX);
    assert_ok(moore_universe_advance(universe, "29981553255926290448385", NULL, &error), &error);
    uint64_t number = 0;
    assert_int_equal(moore_universe_generation(universe, &number, &error), MOORE_BAD_ARGUMENT);
    assert_int_equal(moore_universe_population(universe, &number, &error), MOORE_BAD_ARGUMENT);
    const moore_pattern *present = NULL;
    moore_summary summary = MOORE_SUMMARY_INIT;
    assert_ok(moore_universe_pattern(universe, NULL, &present, &error), &error);
    assert_ok(moore_pattern_summarize(present, NULL, &summary, &error), &error);
    assert_string_equal(summary.generation, "30000000000000000000000");
    assert_string_equal(summary.population, "5000000000000000000036");
    assert_int_equal(moore_universe_engine(universe), MOORE_ENGINE_HASH);
    moore_universe_free(universe);
}

TEST(a_universe_goes_on_after_a_limit) {
    enum { LIFESPAN = 5206 };
    for (moore_engine engine = MOORE_ENGINE_AUTO; engine <= MOORE_ENGINE_HASH; engine++) {
        moore_universe *universe = universe_of("acorn", NULL, engine);
        moore_limits limits = MOORE_LIMITS_INIT;
        assert_ok(moore_universe_step(universe, 1000, &limits, &error), &error);
        limits.max_memory = 1000;
        assert_int_equal(moore_universe_step(universe, 1, &limits, &error), MOORE_OUT_OF_MEMORY);
        assert_int_equal(generation_of(universe), 1000);
        limits = (moore_limits){.size = sizeof limits, .threads = 1, .timeout = 1e-9};
        assert_int_equal(moore_universe_step(universe, 99, &limits, &error), MOORE_TIMED_OUT);
        assert_error(&error, "0:0", "got to generation 1000");
        assert_ok(moore_universe_step(universe, LIFESPAN - 1000, NULL, &error), &error);
        assert_int_equal(population_of(universe), 633);
        moore_universe_free(universe);
    }
}

TEST(a_field_is_a_pattern_on_a_grid) {
    moore_field *field = NULL, *back = NULL;
    moore_pattern *pattern = NULL;
    uint64_t seed = 32;
    assert_ok(moore_field_new(37, 20, &field, &error), &error);
    for (size_t i = 0; i < 300; i++)
        moore_field_set(field, random_bits(&seed) % 37, random_bits(&seed) % 20, true);
    for (moore_edges edges = MOORE_EDGES_DEAD; edges <= MOORE_EDGES_TORUS; edges++) {
        moore_window grid;
        assert_ok(moore_field_to_pattern(field, "B36/S23", edges, &pattern, &error), &error);
        assert_true(moore_pattern_grid(pattern, &grid));
        assert_memory_equal(&grid, (&(moore_window){-18, -10, 37, 20}), sizeof grid);
        assert_ok(moore_pattern_advance(pattern, "9", NULL, NULL, NULL, &error), &error);
        for (int i = 0; i < 9; i++)
            assert_ok(moore_field_step(field, 1, "B36/S23", edges, NULL, NULL, &error), &error);
        assert_ok(moore_field_from_pattern(pattern, &back, &error), &error);
        assert_int_equal(moore_field_population(back), moore_field_population(field));
        for (size_t i = 0; i < 37 * 20; i++)
            assert_int_equal(moore_field_get(back, i % 37, i / 37),
                             moore_field_get(field, i % 37, i / 37));
        moore_field_free(back);
        moore_pattern_free(pattern);
    }
    moore_field_free(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_edits_and_looks_may_come_in_any_order),
        cmocka_unit_test(an_edit_wakes_a_settled_part_of_a_large_grid),
        cmocka_unit_test(escaped_gliders_show_in_every_phase),
        cmocka_unit_test(a_refused_edit_changes_nothing),
        cmocka_unit_test(numbers_past_64_bits_come_as_text),
        cmocka_unit_test(a_universe_goes_on_after_a_limit),
        cmocka_unit_test(a_field_is_a_pattern_on_a_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
