/* A census as a long job: one stage, whose units are runs of consecutive soups. */
#include "moore/soup.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "share/merge.h"
#include "soup/workers.h"

#include <inttypes.h>

/* Checkpoints count on these. */
enum { FEWEST_UNITS = 256, LARGEST_UNIT = 2048 };

/* The totals have a budget of their own, since another thread may add to them. */
struct soup_job {
    struct soup_spec spec;
    struct buffer description;
    struct budget budget;
    struct soup_census totals;
};

static moore_status add_result(void *totals, moore_span text, moore_error *error) {
    moore_status status = soup_census_add_text(totals, text, error);
    return status == MOORE_BAD_INPUT ? checkpoint_fail_malformed(error) : status;
}

static void write_result(void *census, struct buffer *text) {
    soup_census_write(census, text);
}

/* It must not move, and needs soup_job_release even if this fails. */
static moore_status soup_job_init(struct soup_job *whole, const struct soup_spec *spec,
                                  uint64_t memory, moore_error *error) {
    *whole = (struct soup_job){.spec = *spec, .budget.limit = memory};
    soup_census_init(&whole->totals, &whole->budget);
    soup_spec_describe(spec, &whole->description);
    return buffer_status(&whole->description, error);
}

static void soup_job_release(struct soup_job *whole) {
    soup_census_release(&whole->totals);
    buffer_release(&whole->description);
}

static struct shared_job shared_job_of(struct soup_job *whole) {
    return (struct shared_job){MOORE_JOB_SOUP, buffer_span(&whole->description), &whole->totals,
                               add_result, write_result};
}

static moore_status run_unit(struct soup_workers *workers, struct scheduler *scheduler,
                             uint64_t unit, struct range soups) {
    struct job *job = scheduler->job;
    struct soup_census census;
    struct buffer text = {0};
    soup_census_init(&census, &job->budget);
    moore_status status = soup_workers_run(workers, soups.first, soups.end, &census);
    if (status == MOORE_OK) {
        soup_census_write(&census, &text);
        status = buffer_status(&text, job->error);
    }
    if (status == MOORE_OK)
        status = scheduler_submit(scheduler, unit, buffer_span(&text), job->error);
    buffer_release(&text);
    soup_census_release(&census);
    return status;
}

static moore_status run_units(struct soup_workers *workers, struct scheduler *scheduler,
                              uint64_t count) {
    /* The threads wait for each other after every unit, so a job that nobody shares is just one. */
    uint64_t size = sharing_is_asked_for(&scheduler->sharing)
                        ? MIN(count / FEWEST_UNITS, (uint64_t)LARGEST_UNIT)
                        : count;
    size = MAX(size, 1);
    struct job *job = scheduler->job;
    double shards = (double)scheduler->state.shard_count;
    for (;;) {
        uint64_t unit = 0;
        TRY(scheduler_claim(scheduler, &unit, job->error));
        if (unit >= count / size + (count % size != 0))
            return scheduler_end_stage(scheduler);
        uint64_t first = unit * size;
        job->progress = (moore_progress){"soups", (double)first / shards, (double)count / shards};
        TRY(run_unit(workers, scheduler, unit,
                     (struct range){first, first + MIN(size, count - first)}));
    }
}

static moore_status run_stages(const struct soup_spec *spec, struct scheduler *scheduler) {
    for (;;) {
        bool is_begun = false;
        TRY(scheduler_begin_stage(scheduler, scheduler->state.stage == 0, &is_begun));
        if (!is_begun)
            return MOORE_OK;
        struct soup_workers *workers = NULL;
        TRY(soup_workers_new(spec, scheduler->job, &workers));
        moore_status status = run_units(workers, scheduler, spec->count);
        soup_workers_free(workers);
        TRY(status);
    }
}

static moore_status run_job(struct soup_job *whole, const moore_sharing *sharing, struct job *job) {
    TRY(budget_take(&job->budget, whole->budget.limit, job->error));
    struct scheduler scheduler;
    moore_status status = scheduler_open(&scheduler, shared_job_of(whole), sharing, job);
    if (status == MOORE_OK)
        status = run_stages(&whole->spec, &scheduler);
    status = scheduler_close(&scheduler, status, NULL);
    if (!status_is_limit(status) || !job->error)
        return status;
    double done = sharing_is_asked_for(sharing) ? (double)whole->totals.soups : job->progress.done;
    return FAIL(job->error, status, "%s after %.0f of %" PRIu64 " soups", job->error->message, done,
                whole->spec.count);
}

/* The symmetry of the soups in a checkpoint. What is no checkpoint of soups gets NULL here, and its
 * message later. */
static moore_status symmetry_of(moore_span text, const struct symmetry **symmetry,
                                moore_error *error) {
    struct checkpoint checkpoint;
    struct soup_spec spec = {0};
    moore_status status = checkpoint_read(text, &checkpoint, NULL);
    ranges_release(&checkpoint.done);
    if (status == MOORE_OK)
        status = soup_spec_read(checkpoint.description, &spec, NULL);
    *symmetry = status == MOORE_OK ? spec.symmetry : NULL;
    return status == MOORE_OUT_OF_MEMORY ? FAIL_MEMORY(error) : MOORE_OK;
}

/* A job that was begun on the untransposed C2_2 soups is finished on them. */
static moore_status keep_layout(struct soup_spec *spec, const moore_sharing *sharing,
                                moore_error *error) {
    moore_sharing given;
    const struct symmetry *begun = NULL;
    TRY(OPTIONS_READ(&given, sharing, error));
    if (spec->symmetry == c2_2_transposed && given.checkpoint.bytes)
        TRY(symmetry_of(given.checkpoint, &begun, error));
    if (begun == c2_2_untransposed)
        spec->symmetry = begun;
    return MOORE_OK;
}

moore_status moore_soup(const moore_soup_options *options, const moore_limits *limits,
                        moore_census **census, moore_error *error) {
    *census = NULL;
    moore_soup_options given;
    TRY(OPTIONS_READ(&given, options, error));
    struct job job;
    TRY(job_start(&job, limits, error));
    struct soup_spec spec;
    TRY(soup_spec_make(&given, &spec, error));
    TRY(keep_layout(&spec, given.sharing, error));
    struct soup_job whole;
    moore_status status = soup_job_init(&whole, &spec, job.budget.limit / 8, error);
    if (status == MOORE_OK)
        status = run_job(&whole, given.sharing, &job);
    if (status == MOORE_OK)
        status = soup_census_result(&whole.totals, &whole.spec, census, error);
    soup_job_release(&whole);
    return status;
}

static moore_status check_one_layout(const moore_checkpoint *checkpoints, size_t count,
                                     moore_error *error) {
    const char *transposed = NULL, *untransposed = NULL;
    for (size_t i = 0; i < count; i++) {
        const struct symmetry *symmetry = NULL;
        TRY(symmetry_of(checkpoints[i].text, &symmetry, error));
        if (symmetry == c2_2_transposed)
            transposed = checkpoints[i].name;
        if (symmetry == c2_2_untransposed)
            untransposed = checkpoints[i].name;
    }
    if (!transposed || !untransposed)
        return MOORE_OK;
    return FAIL(error, MOORE_BAD_INPUT,
                "%.60s has the C2_2 soups of moore 0.1, but %.60s has Catagolue's; expected one "
                "kind (the symmetry " C2_2_UNTRANSPOSED " gives the former)",
                untransposed, transposed);
}

moore_status moore_soup_merge(const moore_checkpoint *checkpoints, size_t count,
                              moore_census **census, moore_error *error) {
    *census = NULL;
    moore_span description;
    struct soup_spec spec;
    TRY(check_one_layout(checkpoints, count, error));
    TRY(merge_find_job(checkpoints, count, MOORE_JOB_SOUP, &description, error));
    TRY(soup_spec_read(description, &spec, error));
    struct soup_job whole;
    struct extent extent;
    moore_error unfinished;
    moore_status status = soup_job_init(&whole, &spec, memory_default_limit(), error);
    if (status == MOORE_OK)
        status =
            merge_results(checkpoints, count, shared_job_of(&whole), &extent, &unfinished, error);
    if (status == MOORE_OK && extent.stages == 0)
        status = FAIL(error, MOORE_INCOMPLETE, "%s", unfinished.message);
    if (status == MOORE_OK)
        status = soup_census_result(&whole.totals, &whole.spec, census, error);
    soup_job_release(&whole);
    return status;
}
