/* Stepping a universe, with samples of its population on the way. */
#include "base/error.h"
#include "universe/universe.h"

#include <string.h>

/* A call, and what it knows of the calls to come. */
struct advance {
    struct big generations;
    bool is_last;          /* no call will follow */
    bool reports_progress; /* the job is this call alone */
};

static moore_status take_sample(moore_universe *universe) {
    struct big count;
    char generation[BIG_TEXT_SIZE], population[BIG_TEXT_SIZE];
    TRY(instance_count(&universe->instance, &universe->run, &count));
    if (!universe->sampling.sample(universe->sampling.context,
                                   big_text(&universe->run.generation, generation),
                                   big_text(&count, population)))
        return FAIL(&universe->error, MOORE_CANCELLED, "interrupted");
    return MOORE_OK;
}

/* Covers all that remains of the run. Progress is reported unless `left_after`, the generations of
 * the call after those, is NULL. */
static moore_status run_engine(moore_universe *universe, const double *left_after) {
    struct run_state *run = &universe->run;
    moore_progress *progress = &universe->job.progress;
    if (!universe->instance.state)
        TRY(instance_open(&universe->instance, universe->engine, run));
    while (big_sign(&run->remaining) > 0) {
        if (left_after)
            progress->done = progress->total - *left_after - big_to_double(&run->remaining);
        TRY(job_check(&universe->job));
        TRY(instance_advance(&universe->instance));
    }
    return MOORE_OK;
}

static moore_status advance_by_samples(moore_universe *universe, const struct advance *advance) {
    struct run_state *run = &universe->run;
    const struct big *interval = &universe->sampling.interval;
    bool is_sampled = big_sign(interval) > 0;
    /* The best guess at how long a caller will go on is how long it has so far. */
    double later = advance->is_last ? 0 : universe->generations_run;
    struct big end, left;
    big_add(&end, &run->generation, &advance->generations);
    for (;;) {
        if (is_sampled)
            TRY(take_sample(universe));
        big_subtract(&left, &end, &run->generation);
        if (big_sign(&left) == 0)
            return MOORE_OK;
        big_copy(&run->remaining,
                 is_sampled && big_compare(interval, &left) < 0 ? interval : &left);
        big_subtract(&left, &left, &run->remaining);
        double left_after = big_to_double(&left);
        run->step = big_to_double(&run->remaining);
        run->beyond = left_after + later;
        TRY(run_engine(universe, advance->reports_progress ? &left_after : NULL));
        universe->generations_run += run->step;
    }
}

/* Adds how far the run got to the message of a limit. */
static void explain(const struct big *reached, moore_error *error) {
    char digits[BIG_TEXT_SIZE];
    size_t length = strlen(big_text(reached, digits));
    if (length > 80)
        (void)FAIL(error, error->status, "%s; the run got to about generation %c.%.5se%zu",
                   error->message, digits[0], digits + 1, length - 1);
    else
        (void)FAIL(error, error->status, "%s; the run got to generation %s", error->message,
                   digits);
}

/* An engine that has failed can only be stored. If even that fails, the universe goes back to the
 * last store; but never past an edit. */
static void recover(moore_universe *universe) {
    moore_error cause = universe->error;
    if (universe_close_engine(universe) != MOORE_OK && !universe->run.has_edits) {
        instance_close(&universe->instance);
        run_match_pattern(&universe->run);
    }
    universe->error = cause;
}

static moore_status run_call(moore_universe *universe, const struct advance *advance,
                             struct job *job) {
    moore_status status = universe_enter(universe, job);
    if (status == MOORE_OK)
        status = advance_by_samples(universe, advance);
    if (status == MOORE_OK && advance->is_last)
        status = instance_store(&universe->instance);
    if (status_is_limit(status) && advance->reports_progress && !universe->run.grid)
        explain(&universe->run.generation, &universe->error);
    bool was_only_stopped = status == MOORE_TIMED_OUT || status == MOORE_CANCELLED;
    if (status != MOORE_OK && (advance->is_last || !was_only_stopped))
        recover(universe);
    return universe_leave(universe, job, status);
}

moore_status universe_advance(moore_universe *universe, const struct big *generations,
                              struct job *job) {
    return run_call(universe, &(struct advance){*generations, false, false}, job);
}

static moore_status run_job(moore_universe *universe, struct advance *advance,
                            const moore_limits *limits, moore_error *error) {
    struct job job;
    TRY(universe_start_job(universe, limits, &job, error));
    job.progress = (moore_progress){"generations", 0, big_to_double(&advance->generations)};
    advance->reports_progress = true;
    return run_call(universe, advance, &job);
}

moore_status moore_universe_step(moore_universe *universe, uint64_t generations,
                                 const moore_limits *limits, moore_error *error) {
    struct advance advance = {.is_last = false};
    big_set_unsigned(&advance.generations, generations);
    return run_job(universe, &advance, limits, error);
}

moore_status moore_universe_advance(moore_universe *universe, const char *generations,
                                    const moore_limits *limits, moore_error *error) {
    struct advance advance = {.is_last = false};
    TRY(big_parse_count(generations ? generations : "", &advance.generations, error));
    return run_job(universe, &advance, limits, error);
}

moore_status moore_pattern_advance(moore_pattern *pattern, const char *generations,
                                   const moore_run_options *options, const moore_limits *limits,
                                   moore_engine *used, moore_error *error) {
    const struct kernel *kernel = NULL;
    struct advance advance = {.is_last = true};
    moore_universe *universe = NULL;
    TRY(kernel_choose(&kernel, error));
    TRY(big_parse_count(generations ? generations : "", &advance.generations, error));
    TRY(universe_on_pattern(pattern, options, kernel, &universe, error));
    moore_status status = run_job(universe, &advance, limits, error);
    if (used) /* with no step taken, the cells are still in HashLife's quadtree */
        *used = universe->run.engine ? universe->run.engine : MOORE_ENGINE_HASH;
    moore_universe_free(universe);
    return status;
}
