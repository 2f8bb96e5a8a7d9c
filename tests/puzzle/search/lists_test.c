/* All answers, near misses and extended checkpoints of random small puzzles, against the brute
 * force. */
#include "base/buffer.h"
#include "searches.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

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
        cmocka_unit_test(a_checkpoint_extends_to_more_cells_and_loses_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
