#include "base/arithmetic.h"
#include "base/error.h"
#include "base/random.h"
#include "puzzle/search/methods.h"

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

/* Cells that are strewn thinly just die, so a sample is drawn from a patch of the red box. Its size
 * and its population vary evenly. */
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
    struct trial *trial = &sampler->worker->trial;
    sampler->worker->runs++;
    TRY(trial_spend(trial, 4 * sampler->red.count));
    TRY(trial_glance(trial, sampler->cells));
    if (!trial->watch.has_guess)
        return MOORE_OK;
    struct points guess;
    TRY(watch_move_back(&trial->watch, &trial->watch.guess, &guess));
    for (size_t i = 0; i < guess.count; i++)
        sampler->cells.at[i] = guess.at[i];
    sampler->cells.count = guess.count;
    return trial_glance(trial, sampler->cells);
}

static bool is_easy_to_prove(size_t red_count, uint64_t population) {
    double candidates = 0;
    for (size_t i = 0; i <= population && i <= red_count && candidates <= few_candidates; i++)
        candidates += ways_to_choose(red_count, i);
    return population <= red_count && candidates <= few_candidates;
}

static moore_status try_samples(struct sampler *sampler, const char *seed) {
    struct worker *worker = sampler->worker;
    const struct quest *quest = worker->crew->quest;
    for (;;) {
        if (!worker_claim(worker, UNIT_SAMPLES))
            continue;
        uint64_t best = record_population(quest->record);
        if (is_easy_to_prove(sampler->red.count, best))
            return MOORE_OK;
        sampler->random = random_stream(seed, worker->unit);
        for (size_t i = 0; i < UNIT_SAMPLES; i++) {
            draw(sampler, (size_t)MIN(best, quest->max_population));
            TRY(try_sample(sampler));
        }
    }
}

static moore_status sample_task(struct worker *worker, void *seed) {
    struct points red = worker->crew->quest->puzzle->red;
    struct bounds box = points_bounds(red);
    struct sampler sampler = {
        worker, red, .side = (uint32_t)MAX(box.right - box.left, box.bottom - box.top) + 1};
    size_t capacity = 0;
    TRY(array_reserve(&sampler.cells.at, &capacity, red.count, sizeof *red.at,
                      &worker->member->job.budget, &worker->member->error));
    moore_status status = try_samples(&sampler, *(const char **)seed);
    array_free(sampler.cells.at, capacity, sizeof *red.at, &worker->member->job.budget);
    return status;
}

moore_status sample(struct crew *crew, const char *seed) {
    crew->job->progress = (moore_progress){"samples", 0, 0};
    crew->progress_per_weight = 1;
    return crew_run(crew, NULL, sample_task, &seed);
}
