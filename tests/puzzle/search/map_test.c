/* Maps and samples of random small puzzles, against the brute force. */
#include "searches.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

/* Live cells are seldom all destroyed, so most of these puzzles keep only a few. */
static void make_transport(struct puzzle_pair *pair, int most_alive) {
    for (size_t i = (size_t)most_alive; i < pair->puzzle.alive.count; i++)
        pair->brute.picture[pair->alive[i].y][pair->alive[i].x] = '.';
    pair->brute.goal = BRUTE_TRANSPORT;
    memset(pair->brute.target, '.', sizeof pair->brute.target);
    puzzle_pair_translate(pair);
}

/* Checks the shifts that the brute force's map has room for, and returns how many are reached. */
static int assert_map_agrees(const struct puzzle_pair *pair, const moore_solution *map,
                             const struct brute_map *expected) {
    int listed = 0, reached = 0;
    for (size_t i = 0; i < map->destination_count; i++) {
        const moore_destination *to = &map->destinations[i];
        if (llabs(to->dx) > BRUTE_REACH || llabs(to->dy) > BRUTE_REACH)
            continue;
        struct brute_answer best = expected->at[BRUTE_REACH + to->dy][BRUTE_REACH + to->dx];
        assert_int_equal(to->generation, best.generation);
        assert_int_equal(candidate_of(&pair->puzzle, to->answer), best.candidate);
        listed++;
    }
    for (size_t y = 0; y < LENGTH(expected->at); y++)
        for (size_t x = 0; x < LENGTH(expected->at[y]); x++)
            reached += expected->at[y][x].generation > 0;
    assert_int_equal(listed, reached);
    return reached;
}

TEST(a_map_has_the_best_answer_for_each_destination) {
    uint64_t seed = 5;
    int reached = 0;
    for (int i = 0; i < 120; i++) {
        struct puzzle_pair pair;
        struct brute_map expected;
        random_pair(&seed, i, 11, &pair);
        make_transport(&pair, i % 5);
        int population = random_between(&seed, 3, 7), generations = random_between(&seed, 1, 20);
        brute_make_map(&pair.brute, population, generations, &expected);
        moore_solve_options search = bounded(population, generations);
        search.map = true;
        moore_solution *map = solve(&pair.puzzle, search, 2);
        reached += assert_map_agrees(&pair, map, &expected);
        assert_agrees(&pair.puzzle, map, brute_solve(&pair.brute, population, generations));
    }
    assert_in_range(reached, 80, 10000);
}

/* Gliders leave these boxes, alone or with something behind them, so each proof has its turn. No
 * brute force covers all generations, but a glider is out of its reach by the last. */
TEST(a_map_for_all_generations_hides_no_destination) {
    uint64_t seed = 6;
    int reached = 0;
    for (int i = 0; i < 12; i++) {
        struct puzzle_pair pair = {0};
        struct brute_map expected;
        random_puzzle_pair(&seed, true, 2, &pair);
        for (int cell = 0; cell < 9; cell++)
            pair.brute.picture[3 + cell / 3][3 + cell % 3] = 'r';
        make_transport(&pair, i % 5);
        brute_make_map(&pair.brute, 5, 4 * BRUTE_REACH + 40, &expected);
        moore_solve_options search = bounded(5, 1);
        search.max_generations = MOORE_UNBOUNDED;
        search.map = true;
        moore_solution *map = solve(&pair.puzzle, search, 1);
        assert_int_equal(map->open, 0);
        reached += assert_map_agrees(&pair, map, &expected);
        moore_solution_free(map);
    }
    assert_in_range(reached, 100, 10000);
}

/* A few live cells beside a solid red box leave the same ash again and again, in runs that are long
 * enough to join. The brute force would be too slow, so the map is compared with one that has too
 * little memory for the class filter. */
TEST(common_arrivals_are_not_lost_when_runs_join) {
    uint64_t seed = 9;
    size_t reached = 0;
    for (int i = 0; i < 10; i++) {
        struct puzzle_pair pair = {0};
        random_puzzle_pair(&seed, true, 2, &pair);
        memset(pair.brute.picture, '.', sizeof pair.brute.picture);
        for (int cell = 0; cell < 25; cell++)
            pair.brute.picture[3 + cell / 5][3 + cell % 5] = 'r';
        for (int cell = 0; cell < 9; cell++)
            pair.brute.picture[random_between(&seed, 3, 6)][random_between(&seed, 8, 10)] = 'X';
        make_transport(&pair, 9);
        moore_solve_options search = bounded(5, 40);
        search.map = true;
        moore_limits little = {.size = sizeof little, .threads = 1, .max_memory = 900 << 10};
        moore_solution *map = solve(&pair.puzzle, search, 1 + (unsigned)i % 2), *plain = NULL;
        assert_int_equal(moore_puzzle_solve(&pair.puzzle, &search, &little, &plain, NULL),
                         MOORE_OK);
        assert_int_equal(map->destination_count, plain->destination_count);
        for (size_t j = 0; j < map->destination_count; j++)
            assert_string_equal(map->destinations[j].answer, plain->destinations[j].answer);
        reached += map->destination_count;
        moore_solution_free(map);
        moore_solution_free(plain);
    }
    assert_in_range(reached, 30, 10000);
}

/* So many samples of so few candidates meet them all, and leave nothing to expect. */
TEST(enough_samples_give_the_whole_map_but_never_none) {
    uint64_t seed = 7;
    int reached = 0;
    for (int i = 0; i < 50; i++) {
        struct puzzle_pair pair;
        struct brute_map expected;
        do
            random_pair(&seed, i, 6, &pair);
        while (pair.puzzle.red.count > 6);
        make_transport(&pair, i % 5);
        brute_make_map(&pair.brute, 6, 10, &expected);
        moore_solve_options search = bounded(6, 10);
        search.method = MOORE_METHOD_SAMPLE;
        search.samples = 4000;
        search.map = true;
        moore_solution *map = solve(&pair.puzzle, search, 2);
        reached += assert_map_agrees(&pair, map, &expected);
        assert_int_equal(map->samples, 4000);
        assert_true(map->answers_expected == 0 && map->destinations_expected == 0);
        assert_true(map->outcome != MOORE_OUTCOME_NONE && !map->is_optimal);
        moore_solution_free(map);
    }
    assert_in_range(reached, 10, 10000);
}

TEST(samples_do_not_depend_on_the_threads) {
    moore_puzzle *puzzle = NULL;
    assert_int_equal(moore_puzzle_builtin("tnb", &puzzle, NULL), MOORE_OK);
    moore_solve_options search = MOORE_SOLVE_OPTIONS_INIT;
    search.samples = 20001;
    search.best = 20;
    search.map = true;
    moore_solution *one = solve(puzzle, search, 1), *same = solve(puzzle, search, 3);
    assert_same_entries(one, same);
    assert_true(one->arrivals > 0 && one->arrivals == same->arrivals);
    assert_true(one->answers_expected > 0 && one->answers_expected == same->answers_expected);
    assert_true(one->destinations_expected == same->destinations_expected);
    assert_int_equal(one->destination_count, same->destination_count);
    moore_solution_free(one);
    moore_solution_free(same);
    moore_puzzle_free(puzzle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_has_the_best_answer_for_each_destination),
        cmocka_unit_test(a_map_for_all_generations_hides_no_destination),
        cmocka_unit_test(common_arrivals_are_not_lost_when_runs_join),
        cmocka_unit_test(enough_samples_give_the_whole_map_but_never_none),
        cmocka_unit_test(samples_do_not_depend_on_the_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
