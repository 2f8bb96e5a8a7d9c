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

static struct bounds widen_to(struct bounds bounds, struct points cells) {
    return cells.count ? bounds_around(bounds, points_bounds(cells)) : bounds;
}

static int32_t side_of(struct bounds bounds) {
    return MAX(bounds.right - bounds.left, bounds.bottom - bounds.top) + 1;
}

static struct bounds start_bounds(const moore_puzzle *puzzle) {
    return widen_to(points_bounds(puzzle->red), puzzle->alive);
}

static int32_t picture_side(const moore_puzzle *puzzle) {
    struct bounds all = widen_to(widen_to(start_bounds(puzzle), puzzle->target), puzzle->either);
    if (puzzle->goal == GOAL_TRANSPORT)
        all = bounds_around(all, bounds_moved(points_bounds(puzzle->red), puzzle->shift));
    return side_of(all);
}

/* A pattern that has spread well beyond its start hardly ever shrinks again, and would take most of
 * the time. docs/solving.md has what that loses. */
static int32_t sample_side(const moore_puzzle *puzzle) {
    enum { SMALLEST = 40, GROWTH = 16 };
    return MAX(MAX(side_of(start_bounds(puzzle)) + GROWTH, picture_side(puzzle)),
               (int32_t)SMALLEST);
}

int32_t problem_reach(const moore_puzzle *puzzle, const moore_solve_options *search) {
    enum { BEYOND_PICTURE = 32 };
    bool is_bounded = search->max_generations != MOORE_UNBOUNDED || puzzle->generation;
    return is_bounded ? PUZZLE_REACH
                      : MIN(picture_side(puzzle) + BEYOND_PICTURE, (int32_t)PUZZLE_REACH);
}

static moore_status make_bitboards(struct problem *problem, struct scratch *scratch) {
    TRY(bitboard_set(scratch, &problem->alive, NULL, problem->puzzle->alive));
    TRY(bitboard_set(scratch, &problem->red, NULL, problem->puzzle->red));
    TRY(bitboard_set(scratch, &problem->target, NULL, problem->puzzle->target));
    TRY(bitboard_set(scratch, &problem->goal, NULL, problem_goal_cells(problem)));
    return bitboard_advance(scratch, &problem->alive, 1, &problem->alive_next);
}

moore_status problem_init(struct problem *problem, const moore_puzzle *puzzle,
                          const moore_solve_options *search, struct results *results,
                          struct job *job) {
    *problem = (struct problem){
        .puzzle = puzzle,
        .search = search,
        .max_population = (size_t)MIN(search->max_population, puzzle->red.count),
        .max_generations =
            MIN(search->max_generations, puzzle->generation ? puzzle->generation : UINT64_MAX),
        .red_box = points_bounds(puzzle->red),
        .sample_side = sample_side(puzzle),
        .goal_box = NO_BOUNDS,
        .reach = problem_reach(puzzle, search),
        .results = results,
    };
    TRY(kernel_choose(&problem->kernel, job->error));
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
    if (search->map && search->method != MOORE_METHOD_SAMPLE)
        class_filter_init(&problem->filter, job);
    struct scratch scratch = {problem->kernel, &problem->circuit, .job = job};
    moore_status status = make_bitboards(problem, &scratch);
    scratch_release(&scratch);
    return status;
}

void problem_release(struct problem *problem, struct job *job) {
    ARRAY_RELEASE(job, problem->goal_cells);
    class_filter_release(&problem->filter, job);
    struct bitboard *bitboards[] = {&problem->alive, &problem->red, &problem->target,
                                    &problem->alive_next, &problem->goal};
    for (size_t i = 0; i < LENGTH(bitboards); i++)
        ARRAY_RELEASE(job, bitboards[i]->words);
}
