#include "base/arithmetic.h"
#include "base/error.h"
#include "base/random.h"
#include "base/seed.h"
#include "puzzle/search/goal.h"
#include "puzzle/search/methods.h"
#include "puzzle/symmetry.h"

#include <stdlib.h>
#include <string.h>

enum { UNIT_SAMPLES = 256 }; /* checkpoints and seeds count on this */

/* Enumeration goes through this many candidates in moments. */
static const double few_candidates = 1e7;

/* What a thread remembers of an arrival. Forgetting it only costs time. */
struct meeting {
    uint64_t starts; /* that gave it */
    uint64_t last;   /* the number of the latest of them */
};

struct sampler {
    struct worker *worker;
    const struct problem *problem;
    struct random random;
    uint64_t number;                 /* of the current start, from 1 */
    ARRAY(struct point) start, back; /* with room for all the red cells */
    ARRAY(bool) is_chosen;           /* for each red cell; all false between starts */
    struct map met;
    struct run second; /* for arrivals as starts */
};

static bool is_near(struct point a, struct point b, int32_t radius) {
    uint32_t across = (uint32_t)(a.x - b.x + radius), down = (uint32_t)(a.y - b.y + radius);
    return MAX(across, down) <= 2 * (uint32_t)radius;
}

/* Cells that are spread thinly just die, so a sample is drawn from a patch of the red box. Its size
 * and its population vary evenly, and its cells are chosen by selection sampling (Knuth's Algorithm
 * S). */
static struct points draw(struct sampler *sampler, size_t most_cells) {
    struct points red = sampler->problem->puzzle->red, cells = {sampler->start.at, 0};
    struct window box = sampler->problem->red.box;
    struct random random = sampler->random;
    struct point centre = red.at[random_below(&random, (uint32_t)red.count)];
    int32_t radius = 1 + (int32_t)random_below(&random, (uint32_t)MAX(box.width, box.height));
    uint32_t left = 0;
    for (size_t i = 0; i < red.count; i++) {
        cells.at[left] = red.at[i];
        left += is_near(red.at[i], centre, radius);
    }
    uint32_t wanted = random_below(&random, (uint32_t)MIN(left, most_cells) + 1);
    for (size_t i = 0; cells.count < wanted; i++) {
        cells.at[cells.count] = cells.at[i];
        cells.count += random_below(&random, left--) < wanted - cells.count;
    }
    sampler->random = random;
    return cells;
}

static bool *choice_of(const struct sampler *sampler, struct point cell) {
    struct points red = sampler->problem->puzzle->red;
    const struct point *found = bsearch(&cell, red.at, red.count, sizeof cell, point_compare);
    return &sampler->is_chosen.at[found - red.at];
}

/* Has each drawn cell flip its whole orbit, as far as the bound allows. */
static void make_symmetric(struct sampler *sampler, struct points *cells, size_t most_cells) {
    const moore_puzzle *puzzle = sampler->problem->puzzle;
    size_t population = 0;
    for (size_t i = 0; i < cells->count; i++) {
        struct point orbit[ORBIT_MAX];
        size_t size = puzzle_orbit(puzzle, sampler->problem->red_box, cells->at[i], orbit);
        bool is_added = !*choice_of(sampler, cells->at[i]);
        if (is_added && population + size > most_cells)
            continue;
        population = is_added ? population + size : population - size;
        for (size_t j = 0; j < size; j++)
            *choice_of(sampler, orbit[j]) = is_added;
    }
    cells->count = 0;
    for (size_t i = 0; i < puzzle->red.count; i++)
        if (sampler->is_chosen.at[i])
            cells->at[cells->count++] = puzzle->red.at[i];
    memset(sampler->is_chosen.at, 0, puzzle->red.count * sizeof(bool));
}

/* Runs a state as a start, from each place in the red box that these shifts stand for. */
static moore_status try_as_start(struct sampler *sampler, const struct bitboard *state,
                                 struct bounds shifts, bool *is_candidate) {
    for (int32_t dy = shifts.top; dy <= shifts.bottom; dy++)
        for (int32_t dx = shifts.left; dx <= shifts.right; dx++) {
            struct points cells;
            TRY(job_spend(sampler->second.scratch.job, bitboard_size(state) + 16));
            TRY(goal_move_back(&sampler->second, state, (struct point){dx, dy}, &cells));
            if (cells.count == 0)
                continue;
            *is_candidate = true;
            memcpy(sampler->back.at, cells.at, cells.count * sizeof *cells.at);
            TRY(run_sample(&sampler->second, (struct points){sampler->back.at, cells.count}));
        }
    return MOORE_OK;
}

/* Checkpoints hold these, so they must never change. A map's arrivals count by their shapes. */
static uint64_t identify(const struct bitboard *state, bool has_place) {
    struct window box = state->box;
    uint64_t hash = random_mix((uint64_t)box.width, has_place);
    if (has_place)
        hash = random_mix(hash, (uint64_t)(uint32_t)box.left << 32 | (uint32_t)box.top);
    for (size_t i = 0; i < bitboard_size(state); i++)
        hash = random_mix(hash, box.rows[i]);
    return hash;
}

/* Counts an arrival once for each start, and tries it as a start if it is new. */
static moore_status hear(void *context, const struct bitboard *state, struct bounds shifts,
                         bool is_own, bool *matters) {
    struct sampler *sampler = context;
    struct results *found = &sampler->worker->found;
    moore_error *error = &sampler->worker->thread->error;
    uint64_t hash = identify(state, is_own);
    struct meeting *meeting = map_obtain(&sampler->met, arrival_key(hash), error);
    if (!meeting)
        return MOORE_OUT_OF_MEMORY;
    *matters = meeting->starts < 2;
    if (meeting->last == sampler->number || !*matters)
        return MOORE_OK;
    bool is_candidate = meeting->starts > 0;
    if (!is_candidate)
        TRY(try_as_start(sampler, state, shifts, &is_candidate));
    *meeting = (struct meeting){is_candidate ? meeting->starts + 1 : 2, sampler->number};
    return is_candidate ? arrivals_add(is_own ? &found->arrivals : &found->shapes, hash,
                                       (struct arrival){1, shifts}, error)
                        : MOORE_OK;
}

static moore_status try_unit(struct sampler *sampler, uint64_t count, size_t most_cells) {
    struct worker *worker = sampler->worker;
    const char *seed = sampler->problem->search->seed;
    struct job *job = &worker->thread->job;
    sampler->random = random_stream(seed ? seed : DEFAULT_SEED, worker->unit);
    for (uint64_t i = 0; i < count; i++) {
        if (job->budget.used > job->budget.limit / 4)
            map_release(&sampler->met);
        sampler->number++;
        struct points cells = draw(sampler, most_cells);
        if (sampler->problem->puzzle->symmetry)
            make_symmetric(sampler, &cells, most_cells);
        TRY(job_spend(job, 4 * sampler->problem->puzzle->red.count));
        TRY(run_sample(&worker->run, cells));
    }
    worker->found.samples = count;
    return worker_submit(worker);
}

bool sampling_adapts(const moore_solve_options *search) {
    return !search->samples && !search->all && !search->first && !search->map && !search->best &&
           !sharing_is_asked_for(search->sharing);
}

static moore_status try_units(struct sampler *sampler) {
    struct worker *worker = sampler->worker;
    const struct problem *problem = sampler->problem;
    size_t red_count = problem->puzzle->red.count;
    uint64_t total = problem->search->samples ? problem->search->samples : UINT64_MAX;
    bool adapts = sampling_adapts(problem->search);
    TRY(ARRAY_RESERVE(&worker->thread->job, sampler->start, red_count));
    TRY(ARRAY_RESERVE(&worker->thread->job, sampler->back, red_count));
    TRY(ARRAY_RESERVE(&worker->thread->job, sampler->is_chosen, red_count));
    while (worker->claim != NO_CLAIM && worker->unit <= (total - 1) / UNIT_SAMPLES) {
        uint64_t done = worker->unit * UNIT_SAMPLES;
        if (!worker_claim(worker, UNIT_SAMPLES))
            continue;
        uint64_t best = adapts ? results_best_population(problem->results) : UINT64_MAX;
        if (best <= red_count && best <= population_within(red_count, few_candidates))
            break;
        TRY(try_unit(sampler, MIN(total - done, (uint64_t)UNIT_SAMPLES),
                     (size_t)MIN(best, problem->max_population)));
    }
    return MOORE_OK;
}

static moore_status sample_task(struct worker *worker, void *problem) {
    struct job *job = &worker->thread->job;
    struct sampler sampler = {worker, .problem = problem};
    map_init(&sampler.met, sizeof(struct meeting), &job->budget);
    run_init(&sampler.second, problem, &worker->found, job);
    recent_restart(&worker->run.recent, UINT64_MAX, job);
    worker->run.listener = (struct arrival_listener){hear, &sampler};
    moore_status status = try_units(&sampler);
    worker->run.listener = (struct arrival_listener){0};
    run_release(&sampler.second);
    map_release(&sampler.met);
    ARRAY_RELEASE(job, sampler.start);
    ARRAY_RELEASE(job, sampler.back);
    ARRAY_RELEASE(job, sampler.is_chosen);
    return status;
}

moore_status sample(struct workers *workers) {
    struct scheduler *scheduler = workers->scheduler;
    const moore_solve_options *search = workers->problem->search;
    for (;;) {
        bool is_begun = false;
        TRY(scheduler_begin_stage(scheduler, scheduler->state.stage == 0, &is_begun));
        if (!is_begun)
            return MOORE_OK;
        workers->group.job->progress = (moore_progress){"samples", 0, (double)search->samples};
        workers->progress_per_weight = 1;
        TRY(workers_run(workers, UNITS_SCHEDULED, sample_task, workers->problem));
        TRY(scheduler_end_stage(scheduler));
    }
}
