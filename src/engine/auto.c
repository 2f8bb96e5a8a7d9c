/* The baseline's time can be foreseen: so much for each generation. HashLife's cannot: it starts a
 * few times slower on nearly every pattern, and on a regular one it then gets ever faster. This is
 * the ski rental problem. The alternative is charged for the time by which it falls behind the
 * baseline's measured speed, and runs until that passes an allowance: a share of what the baseline
 * would need for the rest, which is the larger the nearer it is to keeping up. It is tried again
 * whenever the allowance has grown enough for a longer try.
 *
 * The choice depends on the clock; the result never does. The constants were fitted to Golly's
 * patterns and to soups, and the fit is not sharp. */
#include "engine/auto.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "pattern/measure.h"

static const double free_seconds = 2e-4; /* less than it takes to start a process */
static const double share_of_the_rest = 0.35, share_of_the_past = 0.3;

/* A forecast is trusted for no more than this many times the run so far, so that the baseline gets
 * a turn even when the end is out of sight. */
static const double forecast_limit = 100;

/* So long an allowance limits nothing. Speeds are cut off to fit a double, and would otherwise
 * keep steps from growing past about 2^700 generations. */
static const double endless_seconds = 1e9;

/* HashLife cannot gain on a caller's step that the baseline takes in less time than this. Reading
 * the clock would then be much of the work, so only one such step in many is timed. */
static const double short_step_seconds = 20e-6;
enum { SHORT_STEPS_UNTIMED = 255 };

/* Over fewer generations than this, HashLife does not show its speed. */
enum { SHORTEST_TRY = 256 };

enum { BASELINE, ALTERNATIVE };

struct chooser {
    const struct engine *engine;
    struct run_state *run;
    struct instance instance;
    bool is_out_of_memory[2];
    unsigned untimed_steps;
    struct estimate estimate; /* of the baseline, at the last store */

    /* Each engine's seconds for a generation, in its last sample or else as a guess. */
    double speeds[2];
    double sample_seconds, sample_generations;
    double turn_seconds, seconds; /* since the last switch, and in all */
    double baseline_seconds;      /* that the baseline took, or would have, for the run so far */
    double seconds_lost;          /* by the alternative; below 0 while that is ahead */

    /* While chaos burns out, the baseline only gets faster, and HashLife has nothing to reuse. */
    bool is_burning_out;
    double soup_generations; /* that a random start needs for that to show */
};

static unsigned running(const struct chooser *chooser) {
    return chooser->instance.engine == chooser->engine->parts[BASELINE] ? BASELINE : ALTERNATIVE;
}

static double seconds_needed(const struct chooser *chooser, unsigned part) {
    return chooser->speeds[part] * run_distance(chooser->run);
}

/* What the alternative may still lose. Switching costs time too, so it is not done for less. */
static double allowance(const struct chooser *chooser) {
    double past = chooser->baseline_seconds + chooser->estimate.seconds_to_open;
    double rest = MIN(seconds_needed(chooser, BASELINE), forecast_limit * (past + free_seconds));
    double nearness = MIN(chooser->speeds[BASELINE] / chooser->speeds[ALTERNATIVE], 1);
    return free_seconds + share_of_the_rest * nearness * rest + share_of_the_past * past +
           chooser->estimate.seconds_to_open - chooser->seconds_lost;
}

static bool baseline_fits(const struct chooser *chooser) {
    return !chooser->is_out_of_memory[BASELINE] &&
           chooser->estimate.bytes < (double)chooser->run->job->budget.limit / 2;
}

static bool step_is_short(const struct chooser *chooser) {
    return chooser->speeds[BASELINE] * chooser->run->step < short_step_seconds;
}

static moore_status estimate_again(struct chooser *chooser) {
    TRY(instance_store(&chooser->instance));
    return chooser->engine->parts[BASELINE]->estimate(chooser->run, &chooser->estimate);
}

static moore_status switch_to(struct chooser *chooser, unsigned part) {
    instance_close(&chooser->instance);
    chooser->sample_seconds = chooser->sample_generations = chooser->turn_seconds = 0;
    moore_status status =
        instance_open(&chooser->instance, chooser->engine->parts[part], chooser->run);
    bool is_too_large = status == MOORE_OUT_OF_MEMORY || status == MOORE_BAD_ARGUMENT;
    chooser->is_out_of_memory[part] |= is_too_large;
    return is_too_large && !chooser->is_out_of_memory[!part] ? switch_to(chooser, !part) : status;
}

/* Whether the alternative has a floor on its time, for the stored pattern, that rules it out. */
static moore_status find_if_hopeless(const struct chooser *chooser, bool *is_hopeless) {
    const struct engine *alternative = chooser->engine->parts[ALTERNATIVE];
    struct estimate at_best = {0};
    if (alternative->estimate)
        TRY(alternative->estimate(chooser->run, &at_best));
    *is_hopeless =
        step_is_short(chooser) || at_best.seconds_per_generation > chooser->speeds[BASELINE];
    return MOORE_OK;
}

/* The baseline goes first, to have its speed measured, unless the pattern repeats itself so much
 * that HashLife may be done in less time than that takes. Under a rule that no circuit steps, the
 * baseline looks squares up too, so HashLife is seldom behind it. */
static moore_status open_auto(void *state, const struct engine *engine, struct run_state *run) {
    static const double seconds_per_distinct_leaf = 40e-9, cells_per_leaf_of_a_soup = 50;
    struct chooser *chooser = state;
    chooser->engine = engine;
    chooser->run = run;
    TRY(estimate_again(chooser));
    double speed = MIN(chooser->estimate.seconds_per_generation, 1e100);
    chooser->speeds[BASELINE] = speed;
    chooser->speeds[ALTERNATIVE] = run->fine ? speed : 2 * speed;
    bool is_hopeless = false;
    TRY(find_if_hopeless(chooser, &is_hopeless));
    double distinct_leaves = (double)run->pattern->tree.leaf_store.count;
    if (!baseline_fits(chooser) ||
        (!is_hopeless && (run->fine || distinct_leaves * seconds_per_distinct_leaf < speed)))
        return switch_to(chooser, ALTERNATIVE);
    struct big population;
    TRY(pattern_population(run->pattern, &population, run->job));
    if (big_to_double(&population) > cells_per_leaf_of_a_soup * MAX(distinct_leaves, 64))
        chooser->soup_generations = 1024;
    return switch_to(chooser, BASELINE);
}

static void close_auto(void *state) {
    instance_close(&((struct chooser *)state)->instance);
}

/* Books time to the engine that is running. */
static void charge(struct chooser *chooser, double seconds, double generations) {
    double expected =
        running(chooser) == BASELINE ? seconds : generations * chooser->speeds[BASELINE];
    chooser->baseline_seconds += expected;
    chooser->seconds_lost += seconds - expected;
    chooser->sample_seconds += seconds;
    chooser->sample_generations += generations;
    chooser->turn_seconds += seconds;
    chooser->seconds += seconds;
    chooser->soup_generations -= generations;
}

static void end_sample(struct chooser *chooser) {
    double *speed = &chooser->speeds[running(chooser)];
    /* A sample that is cut short says only that a step was abandoned. */
    bool is_whole = running(chooser) == BASELINE ||
                    chooser->sample_generations >= MIN(chooser->run->step, SHORTEST_TRY);
    *speed = is_whole ? MAX(chooser->sample_seconds / chooser->sample_generations, 1e-300)
                      : MAX(*speed, 3 * chooser->speeds[BASELINE]);
    chooser->sample_seconds = chooser->sample_generations = 0;
}

/* The baseline's speed may have changed since it was measured. It is worth another look once the
 * time has doubled, if the look is cheap and the alternative is not far ahead. */
static bool baseline_is_due(const struct chooser *chooser) {
    double worth_a_look = 30 * (chooser->estimate.seconds_to_open + free_seconds);
    return baseline_fits(chooser) &&
           (allowance(chooser) <= 0 ||
            (!chooser->run->fine &&
             chooser->turn_seconds > MAX(worth_a_look, 0.75 * chooser->seconds) &&
             seconds_needed(chooser, ALTERNATIVE) > MAX(worth_a_look, chooser->seconds) &&
             chooser->speeds[ALTERNATIVE] > chooser->speeds[BASELINE] / 4));
}

static moore_status consider_baseline(struct chooser *chooser) {
    if (chooser->sample_generations >= MIN(chooser->run->step, SHORTEST_TRY))
        end_sample(chooser);
    if (!baseline_is_due(chooser))
        return MOORE_OK;
    TRY(estimate_again(chooser)); /* the pattern may have grown */
    if (!baseline_is_due(chooser))
        return MOORE_OK;
    if (chooser->sample_seconds > 0)
        end_sample(chooser);
    return switch_to(chooser, BASELINE);
}

static bool alternative_is_due(const struct chooser *chooser) {
    const double *speeds = chooser->speeds;
    double first_step = 2 * speeds[BASELINE] * MIN(chooser->run->step, SHORTEST_TRY);
    if (chooser->is_out_of_memory[ALTERNATIVE] || step_is_short(chooser) ||
        chooser->soup_generations > 0)
        return false;
    return speeds[ALTERNATIVE] < speeds[BASELINE]
               ? allowance(chooser) > 0
               : !chooser->is_burning_out && seconds_needed(chooser, BASELINE) > chooser->seconds &&
                     allowance(chooser) > MAX(first_step, chooser->seconds_lost);
}

/* Each of the baseline's samples is as long as the rest of its turn, and ends where HashLife's
 * first steps would not be very short. */
static moore_status consider_alternative(struct chooser *chooser) {
    if (chooser->sample_generations == 0 ||
        chooser->sample_seconds <
            MAX(chooser->turn_seconds / 2, chooser->estimate.seconds_to_open) ||
        (run_distance_to_aligned(chooser->run) && chooser->run->step > RUN_ALIGNMENT))
        return MOORE_OK;
    bool is_first = chooser->sample_seconds == chooser->turn_seconds;
    bool is_untried = chooser->seconds == chooser->turn_seconds, is_hopeless = false;
    double before = chooser->speeds[BASELINE];
    end_sample(chooser);
    chooser->is_burning_out = !is_first && chooser->speeds[BASELINE] < 0.85 * before;
    if (is_untried)
        chooser->speeds[ALTERNATIVE] = 2 * chooser->speeds[BASELINE];
    else if (is_first && chooser->speeds[ALTERNATIVE] > chooser->speeds[BASELINE] / 4)
        return MOORE_OK; /* an engine is slow while it starts */
    if (!alternative_is_due(chooser))
        return MOORE_OK;
    TRY(estimate_again(chooser));
    TRY(find_if_hopeless(chooser, &is_hopeless));
    return is_hopeless ? MOORE_OK : switch_to(chooser, ALTERNATIVE);
}

static moore_status advance_timed(struct chooser *chooser) {
    TRY(running(chooser) == BASELINE ? consider_alternative(chooser) : consider_baseline(chooser));
    struct run_state *run = chooser->run;
    struct big covered = run->generation;
    struct time_limit outer = run->time_limit;
    if (running(chooser) == ALTERNATIVE && baseline_fits(chooser) &&
        allowance(chooser) < endless_seconds)
        run->time_limit = (struct time_limit){MIN(outer.seconds, allowance(chooser)),
                                              chooser->speeds[ALTERNATIVE]};
    double start = clock_thread_seconds();
    moore_status status = instance_advance(&chooser->instance);
    run->time_limit = outer;
    big_subtract(&covered, &run->generation, &covered);
    charge(chooser, clock_thread_seconds() - start, MIN(big_to_double(&covered), 1e100));
    return status;
}

static moore_status advance(void *state) {
    struct chooser *chooser = state;
    struct run_state *run = chooser->run;
    bool is_untimed = running(chooser) == BASELINE && step_is_short(chooser) &&
                      chooser->untimed_steps < SHORT_STEPS_UNTIMED;
    chooser->untimed_steps = is_untimed ? chooser->untimed_steps + 1 : 0;
    moore_status status =
        is_untimed ? instance_advance(&chooser->instance) : advance_timed(chooser);
    if (status != MOORE_OUT_OF_MEMORY || !chooser->instance.state)
        return status;

    /* The other engine goes on from here, or from the last store if even storing fails. */
    unsigned failed = running(chooser);
    if (chooser->is_out_of_memory[!failed])
        return status;
    chooser->is_out_of_memory[failed] = true;
    if (instance_store(&chooser->instance) != MOORE_OK && run->has_edits)
        return status;
    instance_close(&chooser->instance);
    TRY(tree_collect(&run->pattern->tree, &run->pattern->root, 1, false, run->job->error));
    return switch_to(chooser, !failed);
}

/* What the caller looks at between steps is part of an engine's cost. */
static moore_status observe(struct chooser *chooser, struct big *population) {
    bool is_timed = chooser->untimed_steps == 0 && chooser->instance.state;
    double start = is_timed ? clock_thread_seconds() : 0;
    TRY(population ? instance_count(&chooser->instance, chooser->run, population)
                   : instance_store(&chooser->instance));
    if (is_timed)
        charge(chooser, clock_thread_seconds() - start, 0);
    return MOORE_OK;
}

static moore_status store(void *state) {
    struct chooser *chooser = state;
    return chooser->instance.state ? observe(chooser, NULL) : MOORE_OUT_OF_MEMORY;
}

static moore_status count(void *state, struct big *population) {
    return observe(state, population);
}

static struct instance *delegate(void *state) {
    return &((struct chooser *)state)->instance;
}

struct engine auto_engine(const struct engine *baseline, const struct engine *alternative) {
    return (struct engine){.state_size = sizeof(struct chooser),
                           .open = open_auto,
                           .close = close_auto,
                           .advance = advance,
                           .store = store,
                           .count = count,
                           .parts = {[BASELINE] = baseline, [ALTERNATIVE] = alternative},
                           .delegate = delegate};
}
