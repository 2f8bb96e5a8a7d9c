#include "puzzle/search/run.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/search/goal.h"
#include "puzzle/search/prune/running.h"

#include <assert.h>
#include <stdlib.h>

enum {
    /* A run that gets this old, or grows by this much, goes to the judge, whose stepper suits
     * sparse patterns and who knows more proofs. */
    MAX_AGE = 8192,
    MAX_GROWTH = 384,

    /* Life settles in the end, while many rules fill the plane, so it is followed much further. */
    JUDGE_LIFE_GENERATIONS = 1 << 17
};

void run_init(struct run *run, struct problem *problem, struct job *job) {
    *run = (struct run){problem, .scratch = {problem->kernel, &problem->circuit, .job = job},
                        .escape.goal_fronts = problem->goal_fronts};
    stepper_init(&run->escape.stepper, &problem->puzzle->rule, job);
    results_init(&run->unit);
}

void run_release(struct run *run) {
    struct bitboard *bitboards[] = {&run->now,      &run->before,   &run->arrival,
                                    &run->spare[0], &run->spare[1], &run->spare[2]};
    for (size_t i = 0; i < LENGTH(bitboards); i++)
        ARRAY_RELEASE(run->scratch.job, bitboards[i]->words);
    escape_check_release(&run->escape);
    cycle_finder_release(&run->cycle, run->scratch.job);
    scratch_release(&run->scratch);
    results_release(&run->unit);
}

static moore_status start(struct run *run, struct points candidate) {
    run->candidate = candidate;
    run->generation = run->due = 0;
    run->is_over = run->has_met_goal = run->has_arrival = false;
    prune_start(run);
    return bitboard_set(&run->scratch, &run->now, &run->problem->alive, candidate);
}

static moore_status step(struct run *run) {
    uint64_t last = run->problem->max_generations;
    assert(run->generation < last);
    unsigned length = (unsigned)MIN(last - run->generation, BITBOARD_STEP);
    TRY(job_spend(run->scratch.job,
                  BITBOARD_STEP * (run->now.bands + 1) * (size_t)(run->now.width + 8)));
    struct bitboard unused = run->before;
    run->before = run->now;
    run->now = unused;
    TRY(bitboard_advance(&run->scratch, &run->before, length, &run->now));
    TRY(goal_test_step(run, length));
    run->generation += length;
    run->is_over = run->has_met_goal || run->generation == last || bitboard_is_empty(&run->now);
    return run->is_over ? MOORE_OK : prune_run(run);
}

static int32_t side_of(const struct run *run) {
    return MAX(run->now.width, run->now.height);
}

/* Goes on until the run is over, or is too old or too large. */
static moore_status follow(struct run *run, int32_t max_side) {
    while (!run->is_over && (run->is_ship || run->generation < run->due ||
                             (run->generation < MAX_AGE && side_of(run) <= max_side)))
        TRY(step(run));
    return MOORE_OK;
}

/* How many more generations the judge may take. Without a bound from the user, that includes the
 * time for a glider to reach the goal. */
static uint64_t judge_generations(const struct run *run) {
    const struct problem *problem = run->problem;
    if (problem->max_generations != UINT64_MAX)
        return problem->max_generations - run->generation;
    struct bounds now = bitboard_bounds(&run->now), goal = problem->goal_box;
    int32_t way = 0;
    if (problem->goal_cells.count)
        way = MAX(MAX(goal.right - now.right, now.left - goal.left),
                  MAX(goal.bottom - now.bottom, now.top - goal.top));
    bool is_life = problem->circuit.kind == CIRCUIT_LIFE;
    return 4 * (uint64_t)MAX(way, 0) + (is_life ? JUDGE_LIFE_GENERATIONS : run->generation);
}

/* Asks the judge when the run will next lie within the goal cells: a question about the whole
 * class, which the puzzle's own goal is not. */
static moore_status ask_judge(struct run *run, struct judgement *judgement) {
    moore_puzzle question = *run->problem->puzzle;
    question.generation = 0;
    if (question.goal == GOAL_TRANSPORT) {
        question.goal = GOAL_MATCH;
        question.either = problem_goal_cells(run->problem);
        question.shift = (struct point){0, 0};
    }
    TRY(bitboard_list(&run->scratch, &run->now, &question.alive));
    qsort(question.alive.at, question.alive.count, sizeof *question.alive.at, point_compare);
    return puzzle_judge(&question, (struct points){0}, judge_generations(run), run->scratch.job,
                        judgement);
}

/* Returns with the run over, unless it stays open. Then `generation` is how far it was followed. */
static moore_status follow_to_end(struct run *run) {
    int32_t max_side = side_of(run) + MAX_GROWTH;
    for (;;) {
        TRY(follow(run, max_side));
        if (run->is_over)
            return MOORE_OK;
        struct judgement judgement;
        TRY(ask_judge(run, &judgement));
        run->due = run->generation + judgement.generation;
        if (judgement.finding != FINDING_MEETS_GOAL) {
            run->generation = run->due;
            run->is_over = judgement.finding == FINDING_NEVER ||
                           run->generation >= run->problem->max_generations;
            return MOORE_OK;
        }
    }
}

moore_status run_decide(struct run *run, const struct candidate *candidate) {
    assert(candidate->count <= CANDIDATE_MAX);
    struct point at[CANDIDATE_MAX];
    struct points cells = {at, candidate->count};
    for (size_t i = 0; i < candidate->count; i++)
        at[i] = run->problem->puzzle->red.at[candidate->cells[i]];
    TRY(start(run, cells));
    TRY(follow_to_end(run));
    if (run->is_over) {
        prune_remember(run, candidate);
        return MOORE_OK;
    }
    run->unit.counts[cells.count].open++;
    return results_list_open(&run->unit, (struct entry){cells, run->generation},
                             run->scratch.job->error);
}

moore_status run_sample(struct run *run, struct points candidate) {
    TRY(start(run, candidate));
    return follow(run, side_of(run) + MAX_GROWTH);
}
