/* Random small puzzles against the brute force. */
#include "base/buffer.h"
#include "support/puzzle_pairs.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static moore_solution *solve(const moore_puzzle *puzzle, uint64_t population, uint64_t generations,
                             unsigned threads, uint64_t memory) {
    moore_solve_options search = {sizeof search, MOORE_METHOD_ENUMERATE, population,
                                  .max_generations = generations};
    moore_limits limits = {.size = sizeof limits, .threads = threads, .max_memory = memory};
    moore_solution *solution = NULL;
    moore_error error;
    assert_ok(moore_puzzle_solve(puzzle, &search, &limits, &solution, &error), &error);
    assert_ok(solution->stop.status, &solution->stop);
    return solution;
}

TEST(bounded_searches_agree_with_any_threads_and_memory) {
    uint64_t seed = 1;
    int found[3] = {0}, none[3] = {0};
    for (int i = 0; i < 240; i++) {
        struct puzzle_pair pair;
        random_puzzle_pair(&seed, i % 2, 13, &pair);
        int population = random_between(&seed, 2, 9), generations = random_between(&seed, 1, 26);
        struct brute_answer expected = brute_solve(&pair.brute, population, generations);
        (expected.generation ? found : none)[pair.brute.goal]++;
        for (unsigned threads = 1; threads <= 3; threads += 2)
            assert_agrees(&pair.puzzle,
                          solve(&pair.puzzle, (uint64_t)population, (uint64_t)generations, threads,
                                threads == 1 ? 256 << 10 : 64 << 20),
                          expected);
    }
    for (int goal = 0; goal < 3; goal++)
        assert_true(found[goal] >= 10 && none[goal] >= 10);
}

/* No brute force covers all generations, but no proof may hide what it finds in the first 100. */
TEST(proofs_for_all_generations_hide_no_answer) {
    uint64_t seed = 2;
    for (int i = 0; i < 50; i++) {
        struct puzzle_pair pair;
        random_puzzle_pair(&seed, true, 10, &pair);
        moore_solution *solution = solve(&pair.puzzle, 6, MOORE_UNBOUNDED, 1, 0);
        int last = MAX(100, (int)solution->generation);
        assert_agrees(&pair.puzzle, solution, brute_solve(&pair.brute, 6, last));
    }
}

/* A red cell far away makes the box too large for classes. Alone it dies, and changes nothing. */
TEST(a_large_red_box_gives_the_same_answer) {
    uint64_t seed = 3;
    for (int i = 0; i < 40; i++) {
        struct puzzle_pair pair;
        random_puzzle_pair(&seed, true, 11, &pair);
        pair.red[pair.puzzle.red.count++] = (struct point){random_between(&seed, -99, 99), 90};
        assert_agrees(&pair.puzzle, solve(&pair.puzzle, 6, 20, 2, 0),
                      brute_solve(&pair.brute, 6, 20));
    }
}

/* The ship has period 3, which does not divide a step, and takes 600 generations to pass the
 * target. */
TEST(a_slow_ship_is_followed_until_it_has_passed_the_goal) {
    static const char ship[] = ".......XX.X.....\n....XX.X.XX.XXX.\n.XXXX..XX......X\nX....X...X..."
                               "XX.\n.XX.............\n";
    for (int is_spoilt = 0; is_spoilt <= 1; is_spoilt++) {
        struct buffer text = {0};
        buffer_printf(&text, "goal: match\n");
        for (int row = 0; row < 200; row++)
            buffer_printf(&text, ".\n");
        buffer_printf(&text, "%s.\n.\n.\nr\ntarget:\n%s%s", ship, ship, is_spoilt ? "X\n" : "");
        moore_span span = buffer_span(&text);
        moore_puzzle *puzzle = NULL;
        moore_error error;
        assert_ok(moore_puzzle_read(moore_span_source(&span), &puzzle, &error), &error);
        moore_solution *solution = solve(puzzle, 1, MOORE_UNBOUNDED, 1, 0);
        assert_int_equal(solution->outcome, is_spoilt ? MOORE_OUTCOME_NONE : MOORE_OUTCOME_FOUND);
        assert_int_equal(solution->generation, is_spoilt ? 0 : 600);
        moore_solution_free(solution);
        moore_puzzle_free(puzzle);
        buffer_release(&text);
    }
}

static int compare_pictures(const void *a, const void *b) {
    return memcmp(a, b, CELLS);
}

static size_t count_first_generations(const struct puzzle_pair *pair, int population) {
    char(*pictures)[BRUTE_SIDE][BRUTE_SIDE] = malloc((size_t)CELLS << pair->puzzle.red.count);
    assert_non_null(pictures);
    size_t count = 0, distinct = 1;
    for (uint32_t candidate = 0; candidate < UINT32_C(1) << pair->puzzle.red.count; candidate++)
        if (__builtin_popcount(candidate) <= population)
            brute_run(&pair->brute, candidate, 1, pictures[count++]);
    qsort(pictures, count, CELLS, compare_pictures);
    for (size_t i = 1; i < count; i++)
        distinct += compare_pictures(pictures[i - 1], pictures[i]) != 0;
    free(pictures);
    return distinct;
}

TEST(each_first_generation_is_run_once) {
    uint64_t seed = 4;
    for (int i = 0; i < 40; i++) {
        struct puzzle_pair pair;
        random_puzzle_pair(&seed, i % 2, 16, &pair);
        pair.puzzle.goal = GOAL_TRANSPORT;
        pair.puzzle.shift.x = 100;
        int population = random_between(&seed, 3, 7);
        moore_solution *solution = solve(&pair.puzzle, (uint64_t)population, 1, 2, 0);
        assert_int_equal(solution->runs, count_first_generations(&pair, population));
        moore_solution_free(solution);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounded_searches_agree_with_any_threads_and_memory),
        cmocka_unit_test(proofs_for_all_generations_hide_no_answer),
        cmocka_unit_test(a_large_red_box_gives_the_same_answer),
        cmocka_unit_test(a_slow_ship_is_followed_until_it_has_passed_the_goal),
        cmocka_unit_test(each_first_generation_is_run_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
