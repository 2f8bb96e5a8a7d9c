#include "engine/run.h"

#include "base/error.h"
#include "engine/dense/dense.h"
#include "engine/hashlife/hashlife.h"
#include "engine/race.h"
#include "engine/seams.h"
#include "engine/tiled/tiled.h"

#include <math.h>
#include <string.h>

/* Room for the engines that are made of others. */
struct assembly {
    struct engine plane_race, seams, bounded_race;
};

static const struct engine *assemble(moore_engine choice, const struct surface *surface,
                                     struct assembly *parts) {
    if (choice == MOORE_ENGINE_DENSE)
        return &dense_engine;
    parts->plane_race = race_engine(&tiled_engine, &hashlife_engine);
    const struct engine *plane = &parts->plane_race;
    if (choice != MOORE_ENGINE_AUTO)
        plane = choice == MOORE_ENGINE_TILED ? &tiled_engine : &hashlife_engine;
    if (surface_is_infinite_plane(surface))
        return plane;
    parts->seams = seams_engine(plane);
    parts->bounded_race = race_engine(&dense_engine, &parts->seams);
    return choice == MOORE_ENGINE_AUTO ? &parts->bounded_race : &parts->seams;
}

struct run_plan {
    const moore_run_options *options;
    struct big end, interval; /* an interval of 0 means no samples */
};

static moore_status take_sample(struct runner *runner, const moore_run_options *options) {
    struct big count;
    char generation[BIG_TEXT_SIZE], population[BIG_TEXT_SIZE];
    TRY(runner_count(runner, &count));
    if (!options->sample(options->context, big_text(&runner->course->generation, generation),
                         big_text(&count, population)))
        return FAIL(runner->course->job->error, MOORE_CANCELLED, "interrupted");
    return MOORE_OK;
}

static moore_status follow(struct runner *runner, const struct run_plan *plan) {
    struct course *course = runner->course;
    moore_progress *progress = &course->job->progress;
    bool is_sampled = big_sign(&plan->interval) > 0;
    for (;;) {
        if (is_sampled)
            TRY(take_sample(runner, plan->options));
        struct big left;
        big_subtract(&left, &plan->end, &course->generation);
        if (big_sign(&left) == 0)
            return runner_store(runner);
        course->remaining =
            is_sampled && big_compare(&plan->interval, &left) < 0 ? plan->interval : left;
        big_subtract(&left, &left, &course->remaining);
        course->beyond = big_to_double(&left);
        while (big_sign(&course->remaining) > 0) {
            progress->done = progress->total - course_distance(course);
            TRY(job_check(course->job));
            TRY(runner_advance(runner));
        }
    }
}

/* Adds how far the run got to the message of a limit. */
static moore_status explain(moore_status status, const moore_error *cause,
                            const struct big *reached, moore_error *error) {
    if (status != MOORE_OUT_OF_MEMORY && status != MOORE_TIMED_OUT && status != MOORE_CANCELLED)
        return FAIL(error, status, "%s", cause->message);
    char digits[BIG_TEXT_SIZE];
    size_t length = strlen(big_text(reached, digits));
    if (length > 80)
        return FAIL(error, status, "%s; the run got to about generation %c.%.5se%zu",
                    cause->message, digits[0], digits + 1, length - 1);
    return FAIL(error, status, "%s; the run got to generation %s", cause->message, digits);
}

static moore_status run_course(struct course *course, const struct run_plan *plan,
                               struct big *reached) {
    struct assembly parts;
    const struct engine *engine =
        assemble(plan->options->engine, &course->pattern->rule.surface, &parts);
    struct runner runner;
    TRY(runner_open(&runner, engine, course));
    moore_status status = follow(&runner, plan);
    *reached = course->generation;
    if (status != MOORE_OK) {
        moore_error cause = *course->job->error;
        runner_store(&runner);
        *course->job->error = cause;
    }
    runner_close(&runner);
    return status;
}

static moore_status make_plan(const moore_run_options *options, struct run_plan *plan,
                              moore_error *error) {
    *plan = (struct run_plan){.options = options};
    if (options->engine > MOORE_ENGINE_HASH)
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no engine number %u",
                    (unsigned)options->engine);
    if (!options->every || !options->sample)
        return MOORE_OK;
    TRY(big_parse_count(options->every, &plan->interval, error));
    if (big_sign(&plan->interval) == 0)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the interval between samples is 0; expected 1 or more");
    return MOORE_OK;
}

moore_status pattern_advance(moore_pattern *pattern, const struct big *generations,
                             const moore_run_options *options, const struct kernel *kernel,
                             struct job *job, moore_engine *used) {
    struct run_plan plan;
    TRY(make_plan(options, &plan, job->error));
    big_add(&plan.end, &pattern->generation, generations);
    struct compiled_rule rule;
    rule_compile(&pattern->rule, CELLS_DIFFER_FROM_BACKGROUND, kernel, &rule);
    struct course course = {pattern,
                            kernel,
                            &rule.sliced,
                            job,
                            &rule,
                            pattern->generation,
                            .remaining = *generations,
                            .engine = options->engine ? options->engine : MOORE_ENGINE_HASH,
                            .patience = INFINITY};
    job->progress = (moore_progress){"generations", 0, course_distance(&course)};

    /* A failure is caught here first, to be told with the generation. */
    moore_error cause = {.status = MOORE_OK}, *error = job->error;
    job->error = &cause;
    struct big reached = pattern->generation;
    struct budget *budget = pattern->tree.budget;
    moore_status status = tree_set_budget(&pattern->tree, &job->budget, &cause);
    if (status == MOORE_OK)
        status = run_course(&course, &plan, &reached);
    /* The futures were for this rule, and the next run may have another. */
    tree_forget(&pattern->tree, &pattern->root);
    tree_set_budget(&pattern->tree, budget, NULL);
    job->error = error;
    if (used)
        *used = course.engine;
    return status == MOORE_OK ? MOORE_OK : explain(status, &cause, &reached, error);
}

moore_status moore_pattern_advance(moore_pattern *pattern, const char *generations,
                                   const moore_run_options *options, const moore_limits *limits,
                                   moore_engine *used, moore_error *error) {
    moore_run_options chosen;
    TRY(OPTIONS_READ(&chosen, options, error));
    const struct kernel *kernel = NULL;
    struct big count;
    TRY(kernel_choose(&kernel, error));
    TRY(big_parse_count(generations ? generations : "", &count, error));
    struct job job;
    TRY(job_start(&job, limits, error));
    return pattern_advance(pattern, &count, &chosen, kernel, &job, used);
}
