/* A census as a long job: one stage, whose units are runs of consecutive soups. */
#include "moore/soup.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "share/merge.h"
#include "soup/kitchen.h"

#include <inttypes.h>

/* Checkpoints count on these. */
enum { FEWEST_UNITS = 256, LARGEST_UNIT = 2048 };

/* The totals have a budget of their own, since another thread may add to them. */
struct survey {
    struct soup_plan plan;
    struct buffer description;
    struct budget budget;
    struct soup_census totals;
};

static moore_status add_tally(void *totals, moore_span tally, moore_error *error) {
    moore_status status = soup_census_add_text(totals, tally, error);
    return status == MOORE_BAD_INPUT ? checkpoint_fail_malformed(error) : status;
}

static void write_tally(void *census, struct buffer *tally) {
    struct writer writer;
    if (writer_open(&writer, buffer_sink(tally), NULL) != MOORE_OK) {
        tally->failed = true;
        return;
    }
    tally->failed |= soup_census_write(census, &writer, NULL) != MOORE_OK;
    writer_close(&writer, NULL);
}

/* The survey must not move, and needs survey_release even if this fails. */
static moore_status survey_init(struct survey *survey, const moore_soup_options *options,
                                uint64_t memory, moore_error *error) {
    *survey = (struct survey){.budget.limit = memory};
    soup_census_init(&survey->totals, &survey->budget);
    const struct soup_plan *plan = &survey->plan;
    TRY(soup_plan_make(options, &survey->plan, error));
    buffer_printf(&survey->description, "soups %" PRIu64 "\nrule %s\nsymmetry %s\nseed %s\n",
                  plan->count, plan->rule.text, plan->symmetry, plan->seed);
    return buffer_status(&survey->description, error);
}

static void survey_release(struct survey *survey) {
    soup_census_release(&survey->totals);
    buffer_release(&survey->description);
}

static struct shared_job shared_job_of(struct survey *survey) {
    return (struct shared_job){MOORE_JOB_SOUP, buffer_span(&survey->description), &survey->totals,
                               add_tally, write_tally};
}

static moore_status run_unit(struct kitchen *kitchen, struct scheduler *scheduler, uint64_t unit,
                             struct range soups) {
    struct job *job = scheduler->job;
    struct soup_census census;
    struct buffer tally = {0};
    soup_census_init(&census, &job->budget);
    moore_status status = kitchen_run(kitchen, soups.first, soups.end, &census);
    if (status == MOORE_OK) {
        write_tally(&census, &tally);
        status = buffer_status(&tally, job->error);
    }
    if (status == MOORE_OK)
        status = scheduler_submit(scheduler, unit, buffer_span(&tally), job->error);
    buffer_release(&tally);
    soup_census_release(&census);
    return status;
}

static moore_status run_units(struct kitchen *kitchen, struct scheduler *scheduler,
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
        TRY(run_unit(kitchen, scheduler, unit,
                     (struct range){first, first + MIN(size, count - first)}));
    }
}

static moore_status run_stages(const struct soup_plan *plan, struct scheduler *scheduler) {
    for (;;) {
        bool is_begun = false;
        TRY(scheduler_begin_stage(scheduler, scheduler->state.stage == 0, &is_begun));
        if (!is_begun)
            return MOORE_OK;
        struct kitchen *kitchen = NULL;
        TRY(kitchen_new(plan, scheduler->job, &kitchen));
        moore_status status = run_units(kitchen, scheduler, plan->count);
        kitchen_free(kitchen);
        TRY(status);
    }
}

static moore_status run_survey(struct survey *survey, const moore_sharing *sharing,
                               struct job *job) {
    TRY(budget_take(&job->budget, survey->budget.limit, job->error));
    struct scheduler scheduler;
    moore_status status = scheduler_open(&scheduler, shared_job_of(survey), sharing, job);
    if (status == MOORE_OK)
        status = run_stages(&survey->plan, &scheduler);
    status = scheduler_close(&scheduler, status, NULL);
    if (!status_is_limit(status) || !job->error)
        return status;
    double done = sharing_is_asked_for(sharing) ? (double)survey->totals.soups : job->progress.done;
    return FAIL(job->error, status, "%s after %.0f of %" PRIu64 " soups", job->error->message, done,
                survey->plan.count);
}

moore_status moore_soup(const moore_soup_options *options, const moore_limits *limits,
                        moore_census **census, moore_error *error) {
    *census = NULL;
    moore_soup_options given;
    TRY(OPTIONS_READ(&given, options, error));
    struct job job;
    TRY(job_start(&job, limits, error));
    struct survey survey;
    moore_status status = survey_init(&survey, &given, job.budget.limit / 8, error);
    if (status == MOORE_OK)
        status = run_survey(&survey, given.sharing, &job);
    if (status == MOORE_OK)
        status = soup_census_publish(&survey.totals, &survey.plan, census, error);
    survey_release(&survey);
    return status;
}

static moore_status read_description(moore_span text, struct soup_plan *plan, moore_error *error) {
    if (span_take_number(&text, "soups ", &plan->count) && span_take(&text, "\n") &&
        span_take_line(&text, "rule ", plan->rule.text, sizeof plan->rule.text) &&
        span_take_line(&text, "symmetry ", plan->symmetry, sizeof plan->symmetry) &&
        span_take_line(&text, "seed ", plan->seed, sizeof plan->seed) && text.size == 0)
        return MOORE_OK;
    return checkpoint_fail_malformed(error);
}

moore_status moore_soup_merge(const moore_checkpoint *checkpoints, size_t count,
                              moore_census **census, moore_error *error) {
    *census = NULL;
    moore_span description;
    struct soup_plan plan;
    TRY(merge_find_job(checkpoints, count, MOORE_JOB_SOUP, &description, error));
    TRY(read_description(description, &plan, error));
    moore_soup_options options = {sizeof options, plan.count,     plan.seed,
                                  plan.symmetry,  plan.rule.text, NULL};
    struct survey survey;
    struct extent extent;
    moore_error unfinished;
    moore_status status = survey_init(&survey, &options, memory_default_limit(), error);
    if (status == MOORE_OK)
        status =
            merge_results(checkpoints, count, shared_job_of(&survey), &extent, &unfinished, error);
    if (status == MOORE_OK && extent.stages == 0)
        status = FAIL(error, MOORE_INCOMPLETE, "%s", unfinished.message);
    if (status == MOORE_OK)
        status = soup_census_publish(&survey.totals, &survey.plan, census, error);
    survey_release(&survey);
    return status;
}
