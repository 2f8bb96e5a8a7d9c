/* Random small puzzles against the brute force. */
#include "oracle/puzzle_brute.h"
#include "puzzle/puzzle.h"
#include "support/boards.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { CELLS = BRUTE_SIDE * BRUTE_SIDE };

/* One puzzle in both forms. */
struct twin {
    struct brute_puzzle brute;
    moore_puzzle puzzle;
    struct point red[CELLS + 1], alive[CELLS], target[CELLS], either[CELLS];
};

static struct points find_cells(char picture[BRUTE_SIDE][BRUTE_SIDE], char ink, struct point *at) {
    struct points cells = {at, 0};
    for (int i = 0; i < CELLS; i++)
        if (picture[i / BRUTE_SIDE][i % BRUTE_SIDE] == ink)
            at[cells.count++] = (struct point){i % BRUTE_SIDE, i / BRUTE_SIDE};
    return cells;
}

static void translate(struct twin *twin) {
    static const enum goal goals[] = {GOAL_TRANSPORT, GOAL_VANISH, GOAL_MATCH};
    struct brute_puzzle *brute = &twin->brute;
    twin->puzzle = (moore_puzzle){
        .goal = goals[brute->goal],
        .rule.states = 2,
        .red = find_cells(brute->picture, 'r', twin->red),
        .alive = find_cells(brute->picture, 'X', twin->alive),
        .shift = {brute->dx, brute->dy},
        .target = find_cells(brute->target, 'X', twin->target),
        .either = find_cells(brute->target, '?', twin->either),
    };
    memcpy(twin->puzzle.rule.next, brute->next, sizeof brute->next);
}

/* Life, or one of some rules in which lone cells or pairs count, or any table. */
static void choose_rule(uint64_t *seed, bool is_life, bool next[512]) {
    static const unsigned counts[][2] = {{0x48, 0x0C}, {0x08, 0x0D}, {0x04, 0x00}, {0x02, 0x02},
                                         {0x08, 0x06}, {0x18, 0x18}, {0x48, 0x26}, {0x10, 0x1C}};
    size_t kind = random_bits(seed) % (LENGTH(counts) + 2);
    struct board_rule rule = random_rule(seed, is_life ? 0 : 2);
    if (!is_life && kind < LENGTH(counts))
        rule = board_rule_from_counts(counts[kind][0], counts[kind][1]);
    memcpy(next, rule.next, sizeof rule.next);
    next[0] = false;
}

static void strew(uint64_t *seed, struct brute_puzzle *puzzle, char ink, int count, int reach) {
    for (int i = 0; i < count; i++) {
        int y = random_between(seed, 8 - reach, 7 + reach);
        puzzle->picture[y][random_between(seed, 8 - reach, 7 + reach)] = ink;
    }
}

/* Sets the shift to the one by which a candidate has moved, if it has kept its shape. */
static bool try_shift(struct brute_puzzle *puzzle, uint32_t candidate, int generations) {
    char picture[BRUTE_SIDE][BRUTE_SIDE];
    struct point red[CELLS], at[CELLS];
    struct points reds = find_cells(puzzle->picture, 'r', red);
    brute_run(puzzle, candidate, generations, picture);
    struct points cells = find_cells(picture, 'X', at);
    size_t count = 0;
    for (size_t i = 0; i < reds.count; i++)
        if (candidate >> i & 1)
            red[count++] = red[i];
    if (count == 0 || count != cells.count)
        return false;
    struct point shift = {at[0].x - red[0].x, at[0].y - red[0].y};
    for (size_t i = 0; i < count; i++)
        if (at[i].x != red[i].x + shift.x || at[i].y != red[i].y + shift.y)
            return false;
    puzzle->dx = shift.x;
    puzzle->dy = shift.y;
    return true;
}

/* A random goal is almost never met, so it is taken from what some candidate does. */
static void choose_goal(uint64_t *seed, struct brute_puzzle *puzzle) {
    puzzle->goal = (enum brute_goal)random_between(seed, 0, 2);
    memset(puzzle->target, '.', sizeof puzzle->target);
    for (int i = 0; i < 300 && puzzle->goal == BRUTE_TRANSPORT; i++) {
        uint32_t candidate = (uint32_t)random_bits(seed);
        if (try_shift(puzzle, candidate, random_between(seed, 1, 12)))
            break;
    }
    if (puzzle->goal != BRUTE_MATCH)
        return;
    uint32_t candidate = (uint32_t)random_bits(seed);
    brute_run(puzzle, candidate, random_between(seed, 1, 18), puzzle->target);
    for (int i = random_between(seed, 0, 20); i > 0; i--) {
        int y = random_between(seed, 4, 11);
        puzzle->target[y][random_between(seed, 4, 11)] = '?';
    }
}

static void make_twin(uint64_t *seed, bool is_life, int most_red, struct twin *twin) {
    struct brute_puzzle *brute = &twin->brute;
    *brute = (struct brute_puzzle){0};
    choose_rule(seed, is_life, brute->next);
    memset(brute->picture, '.', sizeof brute->picture);
    int reach = random_between(seed, 0, 2) ? 2 : 3, alive = random_between(seed, -2, 10);
    strew(seed, brute, 'X', alive, 3);
    strew(seed, brute, 'r', random_between(seed, most_red / 2, most_red), reach);
    choose_goal(seed, brute);
    translate(twin);
}

static moore_solution *solve(const moore_puzzle *puzzle, uint64_t population, uint64_t generations,
                             unsigned threads, uint64_t memory) {
    moore_search search = {sizeof search, MOORE_METHOD_ENUMERATE, population,
                           .max_generations = generations};
    moore_limits limits = {.size = sizeof limits, .threads = threads, .max_memory = memory};
    moore_solution *solution = NULL;
    moore_error error;
    assert_ok(moore_puzzle_solve(puzzle, &search, &limits, &solution, &error), &error);
    assert_ok(solution->stop.status, &solution->stop);
    return solution;
}

static uint32_t candidate_of(const moore_puzzle *puzzle, const char *answer) {
    struct bounds box = points_bounds(puzzle->red);
    uint32_t candidate = 0;
    for (size_t i = 0; i < puzzle->red.count; i++) {
        struct point cell = puzzle->red.at[i];
        int place = (cell.y - box.top) * (box.right - box.left + 2) + cell.x - box.left;
        candidate |= (uint32_t)(answer[place] == 'X') << i;
    }
    return candidate;
}

static void assert_agrees(const moore_puzzle *puzzle, moore_solution *solution,
                          struct brute_answer expected) {
    assert_int_equal(solution->outcome,
                     expected.generation ? MOORE_OUTCOME_FOUND : MOORE_OUTCOME_NONE);
    if (expected.generation) {
        assert_true(solution->is_optimal);
        assert_int_equal(solution->population, expected.population);
        assert_int_equal(solution->generation, expected.generation);
        assert_int_equal(candidate_of(puzzle, solution->answer), expected.candidate);
    }
    moore_solution_free(solution);
}

TEST(bounded_searches_agree_with_any_threads_and_memory) {
    uint64_t seed = 1;
    int found[3] = {0}, none[3] = {0};
    for (int i = 0; i < 240; i++) {
        struct twin twin;
        make_twin(&seed, i % 2, 13, &twin);
        int population = random_between(&seed, 2, 9), generations = random_between(&seed, 0, 26);
        struct brute_answer expected = brute_solve(&twin.brute, population, generations);
        (expected.generation ? found : none)[twin.brute.goal]++;
        for (unsigned threads = 1; threads <= 3; threads += 2)
            assert_agrees(&twin.puzzle,
                          solve(&twin.puzzle, (uint64_t)population, (uint64_t)generations, threads,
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
        struct twin twin;
        make_twin(&seed, true, 10, &twin);
        moore_solution *solution = solve(&twin.puzzle, 6, MOORE_UNBOUNDED, 1, 0);
        int last = MAX(100, (int)solution->generation);
        assert_agrees(&twin.puzzle, solution, brute_solve(&twin.brute, 6, last));
    }
}

/* A red cell far away makes the box too large for classes. Alone it dies, and changes nothing. */
TEST(a_large_red_box_gives_the_same_answer) {
    uint64_t seed = 3;
    for (int i = 0; i < 40; i++) {
        struct twin twin;
        make_twin(&seed, true, 11, &twin);
        twin.red[twin.puzzle.red.count++] = (struct point){random_between(&seed, -99, 99), 90};
        assert_agrees(&twin.puzzle, solve(&twin.puzzle, 6, 20, 2, 0),
                      brute_solve(&twin.brute, 6, 20));
    }
}

static int compare_pictures(const void *a, const void *b) {
    return memcmp(a, b, CELLS);
}

static size_t count_first_generations(const struct twin *twin, int population) {
    char(*pictures)[BRUTE_SIDE][BRUTE_SIDE] = malloc((size_t)CELLS << twin->puzzle.red.count);
    assert_non_null(pictures);
    size_t count = 0, distinct = 1;
    for (uint32_t candidate = 0; candidate < UINT32_C(1) << twin->puzzle.red.count; candidate++)
        if (__builtin_popcount(candidate) <= population)
            brute_run(&twin->brute, candidate, 1, pictures[count++]);
    qsort(pictures, count, CELLS, compare_pictures);
    for (size_t i = 1; i < count; i++)
        distinct += compare_pictures(pictures[i - 1], pictures[i]) != 0;
    free(pictures);
    return distinct;
}

TEST(each_first_generation_is_run_once) {
    uint64_t seed = 4;
    for (int i = 0; i < 40; i++) {
        struct twin twin;
        make_twin(&seed, i % 2, 16, &twin);
        twin.puzzle.goal = GOAL_TRANSPORT;
        twin.puzzle.shift.x = 100;
        int population = random_between(&seed, 3, 7);
        moore_solution *solution = solve(&twin.puzzle, (uint64_t)population, 1, 2, 0);
        assert_int_equal(solution->runs, count_first_generations(&twin, population));
        moore_solution_free(solution);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounded_searches_agree_with_any_threads_and_memory),
        cmocka_unit_test(proofs_for_all_generations_hide_no_answer),
        cmocka_unit_test(a_large_red_box_gives_the_same_answer),
        cmocka_unit_test(each_first_generation_is_run_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
