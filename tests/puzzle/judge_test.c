#include "puzzle/judge.h"
#include "support/test.h"

static moore_error error;

TEST(three_cells_reach_the_moved_goal) {
    FILE *file = fopen(TEST_DATA "/puzzles/tnb-moved-goal.puzzle", "rb");
    moore_puzzle *puzzle = NULL;
    assert_ok(moore_puzzle_read(moore_file_source(file), &puzzle, &error), &error);
    fclose(file);
    struct job job;
    struct judgement judgement;
    struct point cells[] = {{6, 3}, {7, 3}, {8, 3}};
    job_start(&job, NULL, &error);
    assert_ok(puzzle_judge(puzzle, (struct points){cells, 3}, 100, &job, &judgement), &error);
    assert_int_equal(judgement.finding, FINDING_MEETS_GOAL);
    assert_int_equal(judgement.generation, 88);
    moore_puzzle_free(puzzle);
    assert_ok(moore_puzzle_builtin("tnb", &puzzle, &error), &error);
    assert_int_equal(puzzle->shift.x, 27);
    moore_puzzle_free(puzzle);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(three_cells_reach_the_moved_goal)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
