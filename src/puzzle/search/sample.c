#include "base/arithmetic.h"
#include "base/error.h"
#include "base/random.h"
#include "puzzle/search/goal.h"
#include "puzzle/search/methods.h"

#include <string.h>

enum { UNIT_SAMPLES = 256 };

/* Enumeration goes through this many candidates in moments. */
static const double few_candidates = 1e7;

struct sampler {
    struct worker *worker;
    struct points red, cells; /* `cells` has room for them all */
    uint32_t side;            /* of the red box */
    struct random random;
};

static bool is_near(struct point a, struct point b, int32_t radius) {
    return a.x >= b.x - radius && a.x <= b.x + radius && a.y >= b.y - radius && a.y <= b.y + radius;
}

/* Cells that are spread thinly just die, so a sample is drawn from a patch of the red box. Its size
 * and its population vary evenly, and its cells are chosen by selection sampling (Knuth's Algorithm
 * S). */
static void draw(struct sampler *sampler, size_t most_cells) {
    struct points red = sampler->red, *cells = &sampler->cells;
    struct random *random = &sampler->random;
    struct point centre = red.at[random_below(random, (uint32_t)red.count)];
    int32_t radius = 1 + (int32_t)random_below(random, sampler->side);
    uint32_t left = 0;
    for (size_t i = 0; i < red.count; i++)
        left += is_near(red.at[i], centre, radius);
    uint32_t wanted = random_below(random, (uint32_t)MIN(left, most_cells) + 1);
    cells->count = 0;
    for (size_t i = 0; cells->count < wanted; i++)
        if (is_near(red.at[i], centre, radius) &&
            random_below(random, left--) < wanted - cells->count)
            cells->at[cells->count++] = red.at[i];
}

/* A state that arrives in the destination is a far better candidate than a random one. */
static moore_status try_sample(struct sampler *sampler) {
    struct run *run = &sampler->worker->run;
    sampler->worker->runs++;
    TRY(job_spend(run->scratch.job, 4 * sampler->red.count));
    TRY(run_sample(run, sampler->cells));
    if (!run->has_arrival)
        return MOORE_OK;
    struct points arrival;
    TRY(goal_list_arrival(run, &arrival));
    memcpy(sampler->cells.at, arrival.at, arrival.count * sizeof *arrival.at);
    sampler->cells.count = arrival.count;
    return run_sample(run, sampler->cells);
}

static moore_status try_samples(struct sampler *sampler, const char *seed) {
    struct worker *worker = sampler->worker;
    const struct problem *problem = worker->all->problem;
    for (;;) {
        if (!worker_claim(worker, UNIT_SAMPLES))
            continue;
        uint64_t best = results_best_population(problem->results);
        if (best <= sampler->red.count &&
            best <= population_within(sampler->red.count, few_candidates))
            return MOORE_OK;
        sampler->random = random_stream(seed, worker->unit);
        for (size_t i = 0; i < UNIT_SAMPLES; i++) {
            draw(sampler, (size_t)MIN(best, problem->max_population));
            TRY(try_sample(sampler));
        }
    }
}

static moore_status sample_task(struct worker *worker, void *seed) {
    struct points red = worker->all->problem->puzzle->red;
    struct bounds box = points_bounds(red);
    uint32_t side = (uint32_t)MAX(box.right - box.left, box.bottom - box.top) + 1;
    ARRAY(struct point) cells = {0};
    TRY(ARRAY_RESERVE(&worker->thread->job, cells, red.count));
    struct sampler sampler = {worker, red, {cells.at, 0}, .side = side};
    moore_status status = try_samples(&sampler, *(const char **)seed);
    ARRAY_RELEASE(&worker->thread->job, cells);
    return status;
}

moore_status sample(struct workers *workers, const char *seed) {
    workers->group.job->progress = (moore_progress){"samples", 0, 0};
    workers->progress_per_weight = 1;
    return workers_run(workers, UNITS_LOCAL, sample_task, &seed);
}
