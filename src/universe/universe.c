/* Making a universe, the limits of each call on it, and looking at it as a whole. */
#include "universe/universe.h"

#include "base/error.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static moore_status read_options(const moore_run_options *given, moore_engine *engine,
                                 struct sampling *sampling, moore_error *error) {
    moore_run_options options;
    TRY(OPTIONS_READ(&options, given, error));
    if (!moore_engine_name(options.engine))
        return FAIL(error, MOORE_BAD_ARGUMENT, "there is no engine number %u",
                    (unsigned)options.engine);
    *engine = options.engine;
    *sampling = (struct sampling){.sample = options.sample, .context = options.context};
    if (!options.every || !options.sample)
        return MOORE_OK;
    TRY(big_parse_count(options.every, &sampling->interval, error));
    if (big_sign(&sampling->interval) == 0)
        return FAIL(error, MOORE_BAD_ARGUMENT,
                    "the interval between samples is 0; expected 1 or more");
    return MOORE_OK;
}

/* For a rule that is a function of many states. It needs close_lookup even if it fails. */
static moore_status open_lookup(moore_universe *universe, moore_error *error) {
    TRY(rule_open_lookup(&universe->run.pattern->rule, &universe->rule, error));
    if (rule_seen_planes(&universe->rule) == 1)
        return MOORE_OK;
    universe->run.fine = &universe->fine;
    return tree_init(&universe->fine, 2, error);
}

static void close_lookup(moore_universe *universe) {
    rule_close_lookup(&universe->rule);
    tree_release(&universe->fine);
}

static moore_status make(moore_pattern *pattern, const moore_run_options *options,
                         const struct kernel *kernel, struct grid *grid, moore_universe **made,
                         moore_error *error) {
    moore_engine engine = MOORE_ENGINE_AUTO;
    struct sampling sampling;
    *made = NULL;
    TRY(read_options(options, &engine, &sampling, error));
    moore_universe *universe = *made = calloc(1, sizeof *universe);
    if (!universe)
        return FAIL_MEMORY(error);
    universe->run = (struct run_state){.pattern = pattern,
                                       .grid = grid,
                                       .rule = &universe->rule,
                                       .job = &universe->job,
                                       .generation = pattern->generation,
                                       .engine = engine,
                                       .time_limit.seconds = INFINITY};
    rule_compile(&pattern->rule, grid ? CELLS_ARE_ALIVE : CELLS_DIFFER_FROM_BACKGROUND, kernel,
                 &universe->rule);
    if (open_lookup(universe, error) != MOORE_OK) {
        close_lookup(universe);
        free(universe);
        *made = NULL;
        return MOORE_OUT_OF_MEMORY;
    }
    universe->sampling = sampling;
    universe->engine = engine_choose(engine, &universe->run, &universe->composites);
    universe->default_memory = memory_default_limit();

    /* The first call will see whether the pattern is within its limit. */
    job_start(&universe->job, &(moore_limits){.max_memory = UINT64_MAX}, &universe->error);
    assert(!pattern->tree.budget);
    if (!grid)
        tree_set_budget(&pattern->tree, &universe->job.budget, NULL);
    tree_set_budget(&universe->fine, &universe->job.budget, NULL);
    return MOORE_OK;
}

moore_status universe_on_pattern(moore_pattern *pattern, const moore_run_options *options,
                                 const struct kernel *kernel, moore_universe **universe,
                                 moore_error *error) {
    return make(pattern, options, kernel, NULL, universe, error);
}

/* Takes over the pattern, even if it fails. */
static moore_status make_owner(moore_pattern *pattern, const moore_run_options *options,
                               struct grid *grid, moore_universe **universe, moore_error *error) {
    const struct kernel *kernel = NULL;
    moore_status status = kernel_choose(&kernel, error);
    if (status == MOORE_OK)
        status = make(pattern, options, kernel, grid, universe, error);
    if (status == MOORE_OK)
        (*universe)->owns_pattern = true;
    else
        moore_pattern_free(pattern);
    return status;
}

moore_status universe_on_grid(struct grid *grid, const struct rule *rule, moore_universe **universe,
                              moore_error *error) {
    assert(rule->states == 2 && rule->surface.width == (int64_t)grid->width &&
           rule->surface.height == (int64_t)grid->height);
    moore_pattern *empty = NULL;
    *universe = NULL;
    TRY(pattern_new(rule, &empty, error));
    return make_owner(empty, &(moore_run_options){.engine = MOORE_ENGINE_DENSE}, grid, universe,
                      error);
}

moore_status moore_universe_new(const moore_pattern *start, const moore_run_options *options,
                                moore_universe **universe, moore_error *error) {
    moore_pattern *copy = NULL;
    *universe = NULL;
    TRY(moore_pattern_copy(start, NULL, &copy, error));
    return make_owner(copy, options, NULL, universe, error);
}

void moore_universe_free(moore_universe *universe) {
    if (!universe)
        return;
    moore_pattern *pattern = universe->run.pattern;
    instance_close(&universe->instance);
    close_lookup(universe);
    if (universe->owns_pattern) {
        moore_pattern_free(pattern);
    } else { /* HashLife's results are for this rule, and the pattern may get another */
        tree_forget(&pattern->tree, &pattern->root);
        tree_set_budget(&pattern->tree, NULL, NULL);
    }
    assert(universe->job.budget.used == 0);
    free(universe);
}

moore_status universe_close_engine(moore_universe *universe) {
    universe->is_closing = true;
    TRY(instance_store(&universe->instance));
    instance_close(&universe->instance);
    universe->is_closing = false;
    return MOORE_OK;
}

moore_status universe_start_job(const moore_universe *universe, const moore_limits *limits,
                                struct job *job, moore_error *error) {
    moore_limits chosen;
    TRY(OPTIONS_READ(&chosen, limits, error));
    chosen.max_memory = chosen.max_memory ? chosen.max_memory : universe->default_memory;
    return job_start(job, &chosen, error);
}

moore_status universe_enter(moore_universe *universe, const struct job *job) {
    struct job *own = &universe->job;
    own->limits = job->limits;
    own->started = job->started;
    own->last_report = job->last_report;
    own->progress = job->progress;

    /* Under a lower limit than before, what can be done without goes first. */
    uint64_t limit = job->budget.limit - job->budget.used;
    if (own->budget.used > limit) {
        moore_pattern *pattern = universe->run.pattern;
        TRY(universe_close_engine(universe));
        tree_forget(&pattern->tree, &pattern->root);
        if (universe->run.fine)
            tree_collect(&universe->fine, NULL, 0, false, NULL);
    }
    uint64_t used = own->budget.used;
    struct budget budget = {limit, 0, job->budget.whole ? job->budget.whole : job->budget.limit};
    TRY(budget_take(&budget, used, own->error));
    own->budget = budget;
    return universe->is_closing ? universe_close_engine(universe) : MOORE_OK;
}

moore_status universe_leave(moore_universe *universe, struct job *job, moore_status status) {
    instance_suspend(&universe->instance);
    job->last_report = universe->job.last_report;
    universe->job.limits.progress = NULL; /* its context may not outlive the call */
    if (status != MOORE_OK && job->error)
        *job->error = universe->error;
    return status;
}

moore_status universe_pattern(moore_universe *universe, struct job *job,
                              const moore_pattern **present) {
    moore_status status = universe_enter(universe, job);
    if (status == MOORE_OK)
        status = instance_store(&universe->instance);
    *present = status == MOORE_OK ? universe->run.pattern : NULL;
    return universe_leave(universe, job, status);
}

moore_status moore_universe_pattern(moore_universe *universe, const moore_limits *limits,
                                    const moore_pattern **present, moore_error *error) {
    struct job job;
    *present = NULL;
    TRY(universe_start_job(universe, limits, &job, error));
    return universe_pattern(universe, &job, present);
}

static moore_status narrow(const struct big *number, const char *name, uint64_t *narrowed,
                           moore_error *error) {
    if (big_to_uint64(number, narrowed))
        return MOORE_OK;
    *narrowed = 0;
    return FAIL(error, MOORE_BAD_ARGUMENT,
                "the %s does not fit in 64 bits; moore_pattern_summarize gives it as text", name);
}

moore_status moore_universe_generation(const moore_universe *universe, uint64_t *generation,
                                       moore_error *error) {
    return narrow(&universe->run.generation, "generation", generation, error);
}

moore_status moore_universe_population(moore_universe *universe, uint64_t *population,
                                       moore_error *error) {
    struct job job;
    struct big count;
    *population = 0;
    TRY(universe_start_job(universe, NULL, &job, error));
    moore_status status = universe_enter(universe, &job);
    if (status == MOORE_OK)
        status = instance_count(&universe->instance, &universe->run, &count);
    TRY(universe_leave(universe, &job, status));
    return narrow(&count, "population", population, error);
}

moore_engine moore_universe_engine(const moore_universe *universe) {
    return universe->run.engine;
}
