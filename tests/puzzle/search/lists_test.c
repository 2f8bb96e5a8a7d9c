/* All answers, near misses, maps and samples of random small puzzles, against the brute force. */
#include "base/buffer.h"
#include "support/puzzle_pairs.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static moore_solve_options bounded(int population, int generations) {
    moore_solve_options search = MOORE_SOLVE_OPTIONS_INIT;
    search.method = MOORE_METHOD_ENUMERATE;
    search.max_population = (uint64_t)population;
    search.max_generations = (uint64_t)generations;
    return search;
}

static moore_solution *solve(const moore_puzzle *puzzle, moore_solve_options search,
                             unsigned threads) {
    moore_limits limits = {.size = sizeof limits, .threads = threads};
    moore_solution *solution = NULL;
    moore_error error;
    assert_ok(moore_puzzle_solve(puzzle, &search, &limits, &solution, &error), &error);
    assert_ok(solution->stop.status, &solution->stop);
    return solution;
}

static void random_pair(uint64_t *seed, int number, int most_red, struct puzzle_pair *pair) {
    if (number % 3 == 0)
        random_strict_puzzle_pair(seed, number % 2, pair);
    else
        random_puzzle_pair(seed, number % 2, most_red, pair);
}

/* Live cells are seldom all destroyed, so most of these puzzles keep only a few. */
static void make_transport(struct puzzle_pair *pair, int most_alive) {
    for (size_t i = (size_t)most_alive; i < pair->puzzle.alive.count; i++)
        pair->brute.picture[pair->alive[i].y][pair->alive[i].x] = '.';
    pair->brute.goal = BRUTE_TRANSPORT;
    memset(pair->brute.target, '.', sizeof pair->brute.target);
    puzzle_pair_translate(pair);
}

TEST(enumeration_heeds_a_generation_and_a_symmetry) {
    uint64_t seed = 1;
    int found = 0;
    for (int i = 0; i < 120; i++) {
        struct puzzle_pair pair;
        random_strict_puzzle_pair(&seed, i % 2, &pair);
        struct brute_answer expected = brute_solve(&pair.brute, 16, 6);
        found += expected.generation > 0;
        assert_agrees(&pair.puzzle, solve(&pair.puzzle, bounded(16, 6), 2), expected);
    }
    assert_in_range(found, 20, 110);
}

TEST(all_lists_each_answer_once_and_first_gives_one_of_them) {
    uint64_t seed = 2;
    size_t total = 0;
    for (int i = 0; i < 120; i++) {
        struct puzzle_pair pair;
        random_pair(&seed, i, 10, &pair);
        int population = random_between(&seed, 3, 7), generations = random_between(&seed, 1, 20);
        size_t expected = 0;
        for (uint32_t candidate = 0; candidate >> pair.puzzle.red.count == 0; candidate++)
            expected += __builtin_popcount(candidate) <= population &&
                        brute_judge(&pair.brute, candidate, generations);
        moore_solve_options search = bounded(population, generations);
        search.all = true;
        moore_solution *all = solve(&pair.puzzle, search, 2);
        assert_int_equal(all->entry_count, expected);
        for (size_t j = 0; j < expected; j++) {
            const moore_entry *entry = &all->entries[j];
            assert_true(j == 0 || strcmp(entry[-1].answer, entry->answer) != 0);
            assert_int_equal(
                entry->generation,
                brute_judge(&pair.brute, candidate_of(&pair.puzzle, entry->answer), generations));
        }
        search = bounded(population, generations);
        search.first = true;
        moore_solution *one = solve(&pair.puzzle, search, 1),
                       *same = solve(&pair.puzzle, search, 3);
        assert_int_equal(one->outcome, all->outcome);
        assert_true(!one->answer || (strcmp(one->answer, same->answer) == 0 && !one->is_optimal &&
                                     one->population <= search.max_population));
        moore_solution_free(all);
        moore_solution_free(one);
        moore_solution_free(same);
        total += expected;
    }
    assert_true(total > 1000);
}

static void assert_same_entries(const moore_solution *a, const moore_solution *b) {
    assert_int_equal(a->entry_count, b->entry_count);
    for (size_t i = 0; i < a->entry_count; i++)
        assert_string_equal(a->entries[i].answer, b->entries[i].answer);
}

TEST(near_misses_are_ranked_by_their_true_distance_whatever_the_threads) {
    uint64_t seed = 3;
    int misses = 0;
    for (int i = 0; i < 80; i++) {
        struct puzzle_pair pair;
        random_puzzle_pair(&seed, i % 2, 14, &pair);
        int generations = random_between(&seed, 1, 40);
        moore_solve_options search = bounded(random_between(&seed, 2, 6), generations);
        search.best = (uint64_t)random_between(&seed, 1, 9);
        moore_solution *one = solve(&pair.puzzle, search, 1),
                       *same = solve(&pair.puzzle, search, 3);
        assert_same_entries(one, same);
        assert_in_range(one->entry_count, 0, search.best);
        for (size_t j = 0; j < one->entry_count; j++) {
            const moore_entry *entry = &one->entries[j];
            struct brute_miss expected =
                brute_distance(&pair.brute, candidate_of(&pair.puzzle, entry->answer), generations);
            assert_int_equal(entry->distance, expected.distance);
            assert_int_equal(entry->generation, expected.generation);
            assert_true(j == 0 || entry[-1].distance < entry->distance ||
                        (entry[-1].distance == entry->distance &&
                         entry[-1].population <= entry->population));
            misses += entry->distance > 0;
        }
        moore_solution_free(one);
        moore_solution_free(same);
    }
    assert_true(misses > 100);
}

/* Under `vanish` a class has one distance, so pruning has no excuse for skipping the nearest. */
TEST(the_nearest_miss_of_a_vanish_puzzle_is_the_nearest_of_all) {
    uint64_t seed = 4;
    int compared = 0;
    for (int i = 0; i < 150; i++) {
        struct puzzle_pair pair;
        random_puzzle_pair(&seed, true, 9, &pair);
        pair.brute.goal = BRUTE_VANISH;
        memset(pair.brute.target, '.', sizeof pair.brute.target);
        memset(&pair.brute.picture[4][4], 'X', 5);
        puzzle_pair_translate(&pair);
        moore_solution *solution = solve(&pair.puzzle, bounded(4, 12), 2);
        int least = CELLS;
        for (uint32_t candidate = 0; !solution->answer && candidate >> pair.puzzle.red.count == 0;
             candidate++)
            if (__builtin_popcount(candidate) <= 4)
                least = MIN(least, brute_distance(&pair.brute, candidate, 12).distance);
        assert_int_equal(solution->entry_count, !solution->answer);
        if (!solution->answer)
            assert_int_equal(solution->entries->distance, least);
        compared += !solution->answer;
        moore_solution_free(solution);
    }
    assert_true(compared >= 30);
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

static bool keep(void *kept, moore_span checkpoint) {
    ((struct buffer *)kept)->size = 0;
    buffer_add(kept, checkpoint.bytes, checkpoint.size);
    return true;
}

/* An answer with spare cells belongs to a class that was run under a lower bound. */
TEST(a_checkpoint_extends_to_more_cells_and_loses_no_answer) {
    uint64_t seed = 8;
    for (int i = 0; i < 150; i++) {
        struct puzzle_pair pair;
        random_puzzle_pair(&seed, i % 2, 12, &pair);
        struct buffer kept = {0}, old = {0};
        for (int population = 0; population <= 6; population += 2) {
            moore_sharing sharing = {sizeof sharing, buffer_span(&old), keep, .context = &kept};
            moore_solve_options search = bounded(population, 14);
            search.all = i % 3 == 0;
            moore_solution *whole = solve(&pair.puzzle, search, 1);
            search.sharing = &sharing;
            moore_solution *extended = solve(&pair.puzzle, search, 1);
            assert_int_equal(extended->outcome, whole->outcome);
            assert_int_equal(extended->runs, whole->runs);
            assert_true(!whole->answer || strcmp(whole->answer, extended->answer) == 0);
            assert_same_entries(extended, whole);
            moore_solution_free(whole);
            moore_solution_free(extended);
            keep(&old, buffer_span(&kept));
        }
        buffer_release(&kept);
        buffer_release(&old);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enumeration_heeds_a_generation_and_a_symmetry),
        cmocka_unit_test(all_lists_each_answer_once_and_first_gives_one_of_them),
        cmocka_unit_test(near_misses_are_ranked_by_their_true_distance_whatever_the_threads),
        cmocka_unit_test(the_nearest_miss_of_a_vanish_puzzle_is_the_nearest_of_all),
        cmocka_unit_test(a_map_has_the_best_answer_for_each_destination),
        cmocka_unit_test(a_map_for_all_generations_hides_no_destination),
        cmocka_unit_test(enough_samples_give_the_whole_map_but_never_none),
        cmocka_unit_test(samples_do_not_depend_on_the_threads),
        cmocka_unit_test(a_checkpoint_extends_to_more_cells_and_loses_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
