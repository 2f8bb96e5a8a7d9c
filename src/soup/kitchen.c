#include "soup/kitchen.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/threads.h"
#include "soup/cook.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

/* No more threads are used than can each have this much memory. */
enum { MEMORY_FOR_A_COOK = 64 << 20 };

/* A cook, with a job of its own: budgets and errors cannot be shared between threads. */
struct station {
    struct kitchen *kitchen;
    struct job job;
    moore_error error;
    moore_status status;
    struct cook *cook;
    struct soup_census census;
    bool is_on_calling_thread;
};

struct kitchen {
    struct soup_plan plan;
    struct rule rule;
    const struct symmetry *symmetry;
    struct job *job;
    uint64_t memory; /* taken from the job's budget */
    struct pool *pool;

    /* The range at hand. */
    uint64_t first, count;
    double done_before;
    _Atomic uint64_t taken, finished;
    atomic_bool must_stop;
    moore_status verdict; /* of the job's own checks */

    unsigned station_count;
    struct station stations[];
};

/* Only the calling thread may ask the job whether to go on. It passes the answer to the others. */
static bool may_go_on(void *context, const moore_progress *unused) {
    (void)unused;
    struct station *station = context;
    struct kitchen *kitchen = station->kitchen;
    if (station->is_on_calling_thread && !kitchen->must_stop) {
        kitchen->job->progress.done = kitchen->done_before + (double)kitchen->finished;
        kitchen->verdict = job_check(kitchen->job);
        if (kitchen->verdict != MOORE_OK)
            kitchen->must_stop = true;
    }
    return !kitchen->must_stop;
}

static moore_status run_soup(struct station *station, uint64_t number) {
    struct kitchen *kitchen = station->kitchen;
    char seed[SEED_SIZE];
    struct point room[SOUP_MOST_CELLS];
    struct points cells = {room, 0};
    snprintf(seed, sizeof seed, "%s%" PRIu64, kitchen->plan.seed, number);
    TRY(soup_make(kitchen->symmetry, seed, &cells, &station->error));
    return cook_soup(station->cook, cells, number);
}

static void work(void *context, size_t task, unsigned worker) {
    (void)task;
    struct kitchen *kitchen = context;
    struct station *station = &kitchen->stations[worker];
    while (may_go_on(station, NULL)) {
        uint64_t offset = kitchen->taken++;
        if (offset >= kitchen->count)
            return;
        station->status = run_soup(station, kitchen->first + offset);
        if (station->status != MOORE_OK)
            kitchen->must_stop = true;
        kitchen->finished++;
    }
}

/* Cooks that were only told to stop have nothing to add. */
static moore_status find_failure(const struct kitchen *kitchen) {
    TRY(kitchen->verdict);
    for (unsigned i = 0; i < kitchen->station_count; i++) {
        const struct station *station = &kitchen->stations[i];
        if (station->status == MOORE_OUT_OF_MEMORY)
            return FAIL(kitchen->job->error, MOORE_OUT_OF_MEMORY,
                        "the soups need more memory than the limit of %s allows",
                        memory_size_name((double)kitchen->job->budget.limit).text);
        if (station->status != MOORE_OK && station->status != MOORE_CANCELLED)
            return FAIL(kitchen->job->error, station->status, "%s", station->error.message);
    }
    return MOORE_OK;
}

moore_status kitchen_run(struct kitchen *kitchen, uint64_t first, uint64_t end,
                         struct soup_census *census) {
    kitchen->first = first;
    kitchen->count = end - first;
    kitchen->done_before = kitchen->job->progress.done;
    kitchen->taken = kitchen->finished = 0;
    kitchen->must_stop = false;
    kitchen->verdict = MOORE_OK;
    for (unsigned i = 0; i < kitchen->station_count; i++) {
        kitchen->stations[i].status = MOORE_OK;
        soup_census_clear(&kitchen->stations[i].census);
    }
    pool_run(kitchen->pool, kitchen->station_count, work, kitchen);
    TRY(find_failure(kitchen));
    kitchen->job->progress.done = kitchen->done_before + (double)kitchen->count;
    for (unsigned i = 0; i < kitchen->station_count; i++)
        TRY(soup_census_merge(census, &kitchen->stations[i].census, kitchen->job->error));
    return MOORE_OK;
}

static moore_status equip(struct kitchen *kitchen, unsigned stations, uint64_t memory) {
    struct job *job = kitchen->job;
    const struct kernel *kernel = NULL;
    TRY(kernel_choose(&kernel, job->error));
    TRY(rule_parse(kitchen->plan.rule.text, &kitchen->rule, job->error));
    TRY(symmetry_find(kitchen->plan.symmetry, &kitchen->symmetry, job->error));
    TRY(budget_take(&job->budget, memory, job->error));
    kitchen->memory = memory;
    while (kitchen->station_count < stations) {
        struct station *station = &kitchen->stations[kitchen->station_count];
        station->kitchen = kitchen;
        station->is_on_calling_thread = kitchen->station_count++ == 0;
        moore_limits limits = {.size = sizeof limits,
                               .max_memory = MAX(memory / stations, 1),
                               .progress = may_go_on,
                               .context = station};
        job_start(&station->job, &limits, &station->error);
        soup_census_init(&station->census, &station->job.budget);
        station->status =
            cook_new(&kitchen->rule, kernel, &station->job, &station->census, &station->cook);
        TRY(find_failure(kitchen));
    }
    kitchen->pool = pool_new(stations);
    return MOORE_OK;
}

moore_status kitchen_new(const struct soup_plan *plan, struct job *job, struct kitchen **kitchen) {
    uint64_t memory = (job->budget.limit - job->budget.used) / 4 * 3;
    unsigned stations = job_threads(job, (size_t)MIN(plan->count, memory / MEMORY_FOR_A_COOK));
    *kitchen = calloc(1, sizeof **kitchen + stations * sizeof(struct station));
    if (!*kitchen)
        return FAIL_MEMORY(job->error);
    (*kitchen)->plan = *plan;
    (*kitchen)->job = job;
    moore_status status = equip(*kitchen, stations, memory);
    if (status != MOORE_OK) {
        kitchen_free(*kitchen);
        *kitchen = NULL;
    }
    return status;
}

void kitchen_free(struct kitchen *kitchen) {
    if (!kitchen)
        return;
    pool_free(kitchen->pool);
    for (unsigned i = 0; i < kitchen->station_count; i++) {
        cook_free(kitchen->stations[i].cook);
        soup_census_release(&kitchen->stations[i].census);
    }
    budget_return(&kitchen->job->budget, kitchen->memory);
    free(kitchen);
}
