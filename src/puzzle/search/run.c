#include "puzzle/search/run.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "puzzle/search/goal.h"
#include "puzzle/search/prune/long_runs.h"
#include "puzzle/search/prune/running.h"

#include <assert.h>

enum {
    /* A run that gets this old, or grows by this much, goes to the judge, whose stepper suits
     * sparse patterns and who knows more proofs. */
    MAX_AGE = 8192,
    MAX_GROWTH = 384
};

void run_init(struct run *run, struct problem *problem, struct results *unit, struct job *job) {
    *run = (struct run){problem, {problem->kernel, &problem->circuit, .job = job}, .unit = unit};
    stepper_init(&run->escape.stepper, &problem->puzzle->rule, job);
}

void run_release(struct run *run) {
    struct bitboard *bitboards[] = {&run->now,      &run->before,   &run->first,  &run->early,
                                    &run->spare[0], &run->spare[1], &run->watched};
    for (size_t i = 0; i < LENGTH(bitboards); i++)
        ARRAY_RELEASE(run->scratch.job, bitboards[i]->words);
    recent_release(&run->recent, run->scratch.job);
    recent_release(&run->shapes, run->scratch.job);
    escape_check_release(&run->escape);
    cycle_finder_release(&run->cycle, run->scratch.job);
    scratch_release(&run->scratch);
}

static moore_status start(struct run *run, struct points candidate, bool is_sample) {
    run->candidate = candidate;
    run->is_sample = is_sample;
    run->generation = run->due = 0;
    run->is_over = false;
    goal_start(run);
    prune_start(run);
    return bitboard_set(&run->scratch, &run->now, &run->problem->alive, candidate);
}

static moore_status step(struct run *run) {
    uint64_t last = run->problem->max_generations;
    assert(run->generation < last);
    unsigned length = (unsigned)MIN(last - run->generation, prune_interval(run));
    uint64_t end = run->generation + length;
    TRY(job_spend(run->scratch.job, length * (bitboard_size(&run->now) + 16)));
    struct bitboard unused = run->before;
    run->before = run->now;
    run->now = unused;
    for (const struct bitboard *from = &run->before; run->generation < end && !run->is_over;
         from = &run->now) {
        struct window_steps steps;
        TRY(bitboard_watch(&run->scratch, from, (unsigned)(end - run->generation), &run->watch,
                           &run->now, &steps));
        run->generation += steps.generations;
        if (steps.is_watched)
            TRY(goal_test(run));
        run->is_over |= run->generation == last || bitboard_is_empty(&run->now);
        if (steps.is_watched && !run->is_over)
            TRY(prune_watched(run));
    }
    return run->is_over ? MOORE_OK : prune_run(run, length);
}

static int32_t side_of(const struct run *run) {
    return MAX(run->now.box.width, run->now.box.height);
}

/* Goes on until the run is over, or is too old or too large. */
static moore_status follow(struct run *run) {
    while (!run->is_over && (run->is_ship || run->generation < run->due ||
                             (run->generation < MAX_AGE && side_of(run) <= run->max_side)))
        TRY(step(run));
    return MOORE_OK;
}

/* Returns with the run over, unless it stays open. Then `generation` is how far it was followed. */
static moore_status follow_to_end(struct run *run) {
    run->max_side = side_of(run) + MAX_GROWTH;
    for (;;) {
        TRY(follow(run));
        if (run->is_over)
            return MOORE_OK;
        struct judgement judgement;
        TRY(long_run_judge(run, &judgement));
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
    TRY(start(run, cells, false));
    TRY(follow_to_end(run));
    TRY(goal_finish(run));
    run->unit->counts[cells.count].runs++;
    if (run->is_over) {
        prune_remember(run, candidate);
        return MOORE_OK;
    }
    run->unit->counts[cells.count].open++;
    return ranking_add(&run->unit->open, (struct entry){cells, run->generation, 0},
                       run->scratch.job->error);
}

moore_status run_sample(struct run *run, struct points candidate) {
    TRY(start(run, candidate, true));
    run->max_side = run->problem->sample_side;
    TRY(follow(run));
    prune_remember_sample(run);
    return goal_finish(run);
}
