#include "puzzle/search/problem.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "kernel/kernel.h"

#include <stdlib.h>

static moore_status add_goal_cells(struct problem *problem, struct points cells, struct job *job) {
    struct point shift =
        problem->puzzle->goal == GOAL_TRANSPORT ? problem->puzzle->shift : (struct point){0, 0};
    for (size_t i = 0; i < cells.count; i++) {
        struct point cell = point_sum(cells.at[i], shift);
        TRY(ARRAY_APPEND(job, problem->goal_cells, cell));
        for (int d = 0; d < DIRECTION_COUNT; d++)
            problem->goal_fronts[d] = MAX(problem->goal_fronts[d], dot(directions[d], cell));
    }
    return MOORE_OK;
}

moore_status problem_init(struct problem *problem, const moore_puzzle *puzzle,
                          const moore_solve_options *search, struct results *results,
                          struct job *job) {
    *problem = (struct problem){
        .puzzle = puzzle,
        .max_population = (size_t)MIN(search->max_population, puzzle->red.count),
        .max_generations = search->max_generations,
        .goal_box = NO_BOUNDS,
        .results = results,
    };
    const struct kernel *kernel = NULL;
    TRY(kernel_choose(&kernel, job->error));
    problem->kernel = kernel->window;
    circuit_compile(puzzle->rule.next, &problem->circuit);

    for (int d = 0; d < DIRECTION_COUNT; d++)
        problem->goal_fronts[d] = INT32_MIN;
    TRY(add_goal_cells(problem, puzzle->goal == GOAL_TRANSPORT ? puzzle->red : puzzle->target,
                       job));
    TRY(add_goal_cells(problem, puzzle->either, job));
    struct points goal = problem_goal_cells(problem);
    if (goal.count) {
        qsort(goal.at, goal.count, sizeof *goal.at, point_compare);
        problem->goal_box = points_bounds(goal);
    }
    return bitboard_set(&(struct scratch){.job = job}, &problem->alive, NULL, puzzle->alive);
}

void problem_release(struct problem *problem, struct job *job) {
    ARRAY_RELEASE(job, problem->goal_cells);
    ARRAY_RELEASE(job, problem->alive.words);
}
