/* What stands behind the public moore_universe. All that steps for a user goes through here. */
#ifndef MOORE_UNIVERSE_UNIVERSE_H
#define MOORE_UNIVERSE_UNIVERSE_H

#include "engine/choose.h"
#include "moore/universe.h"

/* Samples of the population, as moore_run_options asks for them. */
struct sampling {
    struct big interval; /* 0 for none */
    bool (*sample)(void *context, const char *generation, const char *population);
    void *context;
};

/* It must not move. */
struct moore_universe {
    struct run_state run;
    bool owns_pattern;
    struct compiled_rule rule;
    struct tree fine; /* see run_state */
    struct sampling sampling;
    double generations_run;

    struct composite_engines composites;
    const struct engine *engine;
    struct instance instance; /* closed until the first step, and after edits that it declined */
    bool is_closing;          /* it could not be stored, and is fit for nothing else */

    /* The engines outlive each caller's job, so they have this one, which takes on its limits. */
    struct job job;
    moore_error error;
    uint64_t default_memory;
};

/* Makes a universe that works in `pattern` itself, which must outlive it. */
moore_status universe_on_pattern(moore_pattern *pattern, const moore_run_options *options,
                                 const struct kernel *kernel, moore_universe **universe,
                                 moore_error *error);

/* Makes a universe that steps `grid` in place, with true states even under B0. The two-state `rule`
 * has the grid's size. Only stepping works, and the grid is up to date after each step. */
moore_status universe_on_grid(struct grid *grid, const struct rule *rule, moore_universe **universe,
                              moore_error *error);

/* moore_universe_advance and moore_universe_pattern as parts of a larger job, whose time and spare
 * memory they use. They add nothing to its work or its progress. */
moore_status universe_advance(moore_universe *universe, const struct big *generations,
                              struct job *job);
moore_status universe_pattern(moore_universe *universe, struct job *job,
                              const moore_pattern **present);

/* The rest is for the files of this folder. Each call does its work between universe_enter, which
 * gives the universe the limits of the caller's job, and universe_leave. */

/* Like job_start, but quicker. */
moore_status universe_start_job(const moore_universe *universe, const moore_limits *limits,
                                struct job *job, moore_error *error);

/* It needs universe_leave even if it fails. */
moore_status universe_enter(moore_universe *universe, const struct job *job);

/* Passes `status` on, with its message. */
moore_status universe_leave(moore_universe *universe, struct job *job, moore_status status);

/* Leaves the cells in the pattern alone. If that fails, the next call tries again. */
moore_status universe_close_engine(moore_universe *universe);

#endif
