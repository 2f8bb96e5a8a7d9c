/* The judge, against an oracle that just runs on and tests the goal. */
#include "puzzle/judge.h"
#include "support/cell_sets.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>

enum { JUDGE_LIMIT = 400, ORACLE_LIMIT = 700 };

static moore_error error;

/* The goal is met by whatever holds `required`, and has nothing more outside `either`. */
struct problem {
    enum goal goal;
    struct rule rule;
    struct sparse answer, alive, required, either;
    struct point shift;
};

static size_t distance_of(const struct problem *problem, const struct sparse *now) {
    size_t required = 0, extra = 0;
    for (size_t i = 0; i < now->count; i++) {
        struct sparse_cell cell = now->cells[i];
        if (sparse_has(&problem->required, cell.x, cell.y))
            required++;
        else if (!sparse_has(&problem->either, cell.x, cell.y))
            extra++;
    }
    return extra + problem->required.count - required;
}

static struct sparse start_of(const struct problem *problem) {
    struct sparse start = {0};
    sparse_add_all(&start, &problem->answer, 0, 0);
    sparse_add_all(&start, &problem->alive, 0, 0);
    return start;
}

/* 0 if there is none up to `last`. */
static uint64_t first_meeting(const struct problem *problem, uint64_t last) {
    struct sparse now = start_of(problem);
    uint64_t generation = 1;
    for (; generation <= last; generation++) {
        sparse_run(&now, problem->rule.next, 1);
        if (distance_of(problem, &now) == 0)
            break;
    }
    sparse_free(&now);
    return generation <= last ? generation : 0;
}

/* A target taken from the future, late enough to tempt an early proof, and sometimes spoilt. */
static void choose_target(struct problem *problem, uint64_t *seed) {
    struct sparse future = start_of(problem);
    sparse_run(&future, problem->rule.next,
               random_between(seed, 0, 1) ? random_between(seed, 0, 500) : 0);
    int dx = random_between(seed, 0, 3) == 0;
    for (size_t i = 0; i < future.count; i++)
        sparse_add(random_between(seed, 0, 3) ? &problem->required : &problem->either,
                   future.cells[i].x + dx, future.cells[i].y);
    sparse_free(&future);
}

static struct problem random_problem(uint64_t *seed, int round) {
    static const char *const rules[] = {"B3/S23", "B36/S23", "B3/S23", "B2-a/S12", "B3/S23"};
    static const char *const seeds[] = {".X./..X/XXX", "X..X./....X/X...X/.XXXX", "XXX", "XX/X"};
    struct problem problem = {.goal = (enum goal)(round % 3)};
    assert_ok(rule_parse(rules[round % 5], &problem.rule, &error), &error);
    sparse_draw(&problem.answer, seeds[random_between(seed, 0, 3)], 0, 0, 0);
    if (random_between(seed, 0, 1))
        sparse_add_random(&problem.answer, seed, 0, 0, 5, 30);
    if (random_between(seed, 0, 1))
        sparse_add_random(&problem.alive, seed, random_between(seed, 5, 20),
                          random_between(seed, 0, 20), 4, 40);
    if (problem.goal == GOAL_TRANSPORT) {
        int length = random_between(seed, -1, 4) * random_between(seed, 1, 35);
        problem.shift = (struct point){length, length * random_between(seed, 0, 1)};
        sparse_add_all(&problem.required, &problem.answer, problem.shift.x, problem.shift.y);
    } else if (problem.goal == GOAL_MATCH) {
        choose_target(&problem, seed);
    }
    return problem;
}

static struct judgement judge_by(__typeof__(puzzle_judge) way, const struct problem *problem,
                                 uint64_t last) {
    moore_puzzle puzzle = {problem->goal,
                           problem->rule,
                           .red = points_from_sparse(&problem->answer),
                           .alive = points_from_sparse(&problem->alive),
                           .shift = problem->shift,
                           .target = points_from_sparse(&problem->required),
                           .either = points_from_sparse(&problem->either)};
    struct job job;
    struct judgement judgement;
    job_start(&job, NULL, &error);
    assert_ok(way(&puzzle, puzzle.red, last, &job, &judgement), &error);
    assert_int_equal(job.budget.used, 0);
    free(puzzle.red.at);
    free(puzzle.alive.at);
    free(puzzle.target.at);
    free(puzzle.either.at);
    return judgement;
}

static struct judgement judge(const struct problem *problem, uint64_t last) {
    return judge_by(puzzle_judge, problem, last);
}

static void problem_free(struct problem *problem) {
    sparse_free(&problem->answer);
    sparse_free(&problem->alive);
    sparse_free(&problem->required);
    sparse_free(&problem->either);
}

TEST(random_problems_agree_with_a_longer_run) {
    uint64_t seed = 1;
    int findings[3] = {0};
    for (int round = 0; round < 1500; round++) {
        struct problem problem = random_problem(&seed, round);
        struct judgement judgement = judge(&problem, JUDGE_LIMIT);
        uint64_t truth = first_meeting(&problem, ORACLE_LIMIT);
        if (truth && truth <= JUDGE_LIMIT) {
            assert_int_equal(judgement.finding, FINDING_MEETS_GOAL);
            assert_int_equal(judgement.generation, truth);
            assert_int_equal(judge(&problem, truth).finding, FINDING_MEETS_GOAL);
        } else {
            assert_int_not_equal(judgement.finding, FINDING_MEETS_GOAL);
        }
        if (truth)
            assert_int_equal(judge(&problem, truth - 1).finding, FINDING_NOT_YET);
        findings[judgement.finding]++;
        problem_free(&problem);
    }
    assert_in_range(findings[FINDING_MEETS_GOAL], 200, 1000);
    assert_in_range(findings[FINDING_NEVER], 500, 1200);
    assert_in_range(findings[FINDING_NOT_YET], 10, 150);
}

TEST(the_distance_covers_every_generation_up_to_the_bound) {
    uint64_t seed = 2;
    for (int round = 0; round < 300; round++) {
        struct problem problem = random_problem(&seed, round);
        uint64_t last = (uint64_t)random_between(&seed, 1, 200), least = UINT64_MAX, nearest = 0;
        struct sparse now = start_of(&problem);
        for (uint64_t generation = 1; generation <= last; generation++) {
            sparse_run(&now, problem.rule.next, 1);
            nearest = distance_of(&problem, &now) < least ? generation : nearest;
            least = MIN(least, distance_of(&problem, &now));
        }
        struct judgement judgement = judge_by(puzzle_measure, &problem, last);
        assert_int_equal(judgement.distance, least);
        assert_int_equal(judgement.nearest_generation, nearest);
        sparse_free(&now);
        problem_free(&problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_problems_agree_with_a_longer_run),
        cmocka_unit_test(the_distance_covers_every_generation_up_to_the_bound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
