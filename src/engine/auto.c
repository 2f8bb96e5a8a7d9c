/* The baseline's time can be foreseen: so much for each generation. HashLife's cannot: it may be
 * slow for a while and then finish at once. This is the ski rental problem. The alternative gets an
 * allowance, a small share of what the baseline would need for the whole run, and is charged only
 * for the time by which it falls behind the baseline's speed. While it keeps up it stays. When the
 * allowance is spent, the baseline goes on from where it got to, and looks now and then whether the
 * pattern has stopped making new shapes. The choice depends on the clock; the result never does. */
#include "engine/auto.h"

#include "base/arithmetic.h"
#include "base/error.h"

static const double allowance_share = 0.2;
static const double free_seconds = 3e-4; /* less than it takes to start a process */

/* A forecast is trusted for no more than this many times the baseline's time so far, so that it
 * gets a turn even when the end is out of sight. */
static const double forecast_limit = 40;

/* HashLife saves nothing on shapes that were never seen before. While they make it look slower, it
 * is tried only if the end is this many times as far off as the start. */
static const double seconds_per_new_leaf = 40e-9, very_far = 500;

/* HashLife cannot gain on a caller's step that the baseline takes in less time than this. Reading
 * the clock would then be much of the work, so only one such step in many is timed. */
static const double short_step_seconds = 20e-6;
enum { SHORT_STEPS_UNTIMED = 255 };

enum { BASELINE, ALTERNATIVE };

struct chooser {
    const struct engine *engine;
    struct run_state *run;
    struct instance instance;
    bool is_out_of_memory[2];
    unsigned untimed_steps;

    struct estimate estimate;      /* of the baseline, at the last store */
    double seconds_per_generation; /* likewise, but measured */
    double baseline_seconds;
    double seconds_lost;   /* by the alternative; below 0 while that is ahead */
    double switch_seconds; /* what a change of engine costs */

    /* The baseline's speed is measured over samples, each half as long as all its time before. */
    double sample_seconds, sample_generations;
};

static bool is_on_baseline(const struct chooser *chooser) {
    return chooser->instance.engine == chooser->engine->parts[BASELINE];
}

static double baseline_spent(const struct chooser *chooser) {
    return chooser->baseline_seconds + chooser->estimate.seconds_to_open;
}

static double baseline_needs(const struct chooser *chooser) {
    return chooser->seconds_per_generation * run_distance(chooser->run);
}

static double allowance(const struct chooser *chooser) {
    double spent = baseline_spent(chooser);
    double forecast = MIN(spent + baseline_needs(chooser), forecast_limit * spent);
    return free_seconds + allowance_share * forecast - chooser->seconds_lost;
}

static bool baseline_fits(const struct chooser *chooser) {
    return !chooser->is_out_of_memory[BASELINE] &&
           chooser->estimate.bytes < (double)chooser->run->job->budget.limit / 2;
}

static bool step_is_short(const struct chooser *chooser) {
    return chooser->seconds_per_generation * chooser->run->step < short_step_seconds;
}

/* The speed follows the estimate, as the pattern has grown or shrunk since it was measured. */
static moore_status estimate_again(struct chooser *chooser) {
    struct estimate *estimate = &chooser->estimate;
    double before = estimate->seconds_per_generation;
    TRY(chooser->engine->parts[BASELINE]->estimate(chooser->run, estimate));
    double now = estimate->seconds_per_generation = MIN(estimate->seconds_per_generation, 1e100);
    chooser->switch_seconds = MAX(chooser->switch_seconds, estimate->seconds_to_open);
    chooser->seconds_per_generation =
        before > 0 ? chooser->seconds_per_generation * now / before : now;
    return MOORE_OK;
}

static moore_status switch_to(struct chooser *chooser, unsigned part) {
    instance_close(&chooser->instance);
    chooser->sample_seconds = chooser->sample_generations = 0;
    moore_status status =
        instance_open(&chooser->instance, chooser->engine->parts[part], chooser->run);
    bool is_too_large = status == MOORE_OUT_OF_MEMORY || status == MOORE_BAD_ARGUMENT;
    chooser->is_out_of_memory[part] |= is_too_large;
    return is_too_large && !chooser->is_out_of_memory[!part] ? switch_to(chooser, !part) : status;
}

/* Guesses from the stored pattern, of which `new_leaves` are new. */
static moore_status guess_alternative_is_slower(const struct chooser *chooser, double new_leaves,
                                                bool *is_slower) {
    const struct engine *alternative = chooser->engine->parts[ALTERNATIVE];
    struct estimate at_best = {0};
    if (alternative->estimate)
        TRY(alternative->estimate(chooser->run, &at_best));
    double speed = chooser->seconds_per_generation;
    bool is_very_far = baseline_needs(chooser) >
                       very_far * MAX(baseline_spent(chooser), speed * (1 << ALIGNMENT_EXPONENT));
    *is_slower = step_is_short(chooser) || at_best.seconds_per_generation > speed ||
                 (new_leaves * seconds_per_new_leaf > speed && !is_very_far);
    return MOORE_OK;
}

static moore_status open_auto(void *state, const struct engine *engine, struct run_state *run) {
    struct chooser *chooser = state;
    chooser->engine = engine;
    chooser->run = run;
    TRY(estimate_again(chooser));
    bool is_slower = false;
    TRY(guess_alternative_is_slower(chooser, (double)run->pattern->tree.leaf_store.count,
                                    &is_slower));
    return switch_to(chooser, is_slower && baseline_fits(chooser) ? BASELINE : ALTERNATIVE);
}

static void close_auto(void *state) {
    instance_close(&((struct chooser *)state)->instance);
}

/* Books time to the engine that is running. */
static void charge(struct chooser *chooser, double seconds, double generations) {
    if (!is_on_baseline(chooser)) {
        chooser->seconds_lost += seconds - generations * chooser->seconds_per_generation;
        return;
    }
    chooser->baseline_seconds += seconds;
    chooser->sample_seconds += seconds;
    chooser->sample_generations += generations;
}

static moore_status consider_baseline(struct chooser *chooser) {
    if (allowance(chooser) > 0 || !baseline_fits(chooser))
        return MOORE_OK;
    double start = clock_thread_seconds();
    TRY(instance_store(&chooser->instance));
    TRY(estimate_again(chooser));
    if (!baseline_fits(chooser) || allowance(chooser) > clock_thread_seconds() - start)
        return MOORE_OK;
    return switch_to(chooser, BASELINE);
}

static moore_status try_alternative(struct chooser *chooser) {
    const struct tree_store *seen = &chooser->run->pattern->tree.leaf_store;
    double seen_before = (double)seen->count, measured = chooser->seconds_per_generation;
    double start = clock_thread_seconds();
    TRY(instance_store(&chooser->instance));
    chooser->switch_seconds = clock_thread_seconds() - start;
    TRY(estimate_again(chooser));
    chooser->seconds_per_generation = measured;
    bool is_slower = false;
    TRY(guess_alternative_is_slower(chooser, (double)seen->count - seen_before, &is_slower));
    if (is_slower)
        return MOORE_OK;
    chooser->seconds_lost += chooser->switch_seconds;
    return switch_to(chooser, ALTERNATIVE);
}

static moore_status consider_alternative(struct chooser *chooser) {
    if (chooser->sample_generations == 0 ||
        chooser->sample_seconds < MAX(chooser->baseline_seconds / 3, 8 * chooser->switch_seconds))
        return MOORE_OK;
    chooser->seconds_per_generation = chooser->sample_seconds / chooser->sample_generations;
    double seconds_to_aligned =
        chooser->seconds_per_generation * (double)run_distance_to_aligned(chooser->run);
    if (seconds_to_aligned > 0 && seconds_to_aligned < 16 * chooser->switch_seconds &&
        chooser->run->step > 1 << ALIGNMENT_EXPONENT)
        return MOORE_OK;
    chooser->sample_seconds = chooser->sample_generations = 0;
    /* A try must be long enough to show something, and have much to win. */
    if (chooser->is_out_of_memory[ALTERNATIVE] || step_is_short(chooser) ||
        baseline_needs(chooser) < baseline_spent(chooser) ||
        allowance(chooser) < MAX(4 * chooser->switch_seconds, chooser->baseline_seconds / 10))
        return MOORE_OK;
    return try_alternative(chooser);
}

static moore_status advance_timed(struct chooser *chooser) {
    TRY(is_on_baseline(chooser) ? consider_alternative(chooser) : consider_baseline(chooser));
    struct run_state *run = chooser->run;
    struct big covered = run->generation;
    double spare_seconds = run->spare_seconds, speed = run->seconds_per_generation;
    if (!is_on_baseline(chooser) && baseline_fits(chooser)) {
        run->spare_seconds = MIN(spare_seconds, allowance(chooser));
        run->seconds_per_generation = chooser->seconds_per_generation;
    }
    double start = clock_thread_seconds();
    moore_status status = instance_advance(&chooser->instance);
    run->spare_seconds = spare_seconds;
    run->seconds_per_generation = speed;
    big_subtract(&covered, &run->generation, &covered);
    charge(chooser, clock_thread_seconds() - start, big_to_double(&covered));
    return status;
}

static moore_status advance(void *state) {
    struct chooser *chooser = state;
    struct run_state *run = chooser->run;
    unsigned running = is_on_baseline(chooser) ? BASELINE : ALTERNATIVE;
    bool is_untimed = running == BASELINE && step_is_short(chooser) &&
                      chooser->untimed_steps < SHORT_STEPS_UNTIMED;
    chooser->untimed_steps = is_untimed ? chooser->untimed_steps + 1 : 0;
    moore_status status =
        is_untimed ? instance_advance(&chooser->instance) : advance_timed(chooser);
    if (status != MOORE_OUT_OF_MEMORY || !chooser->instance.state)
        return status;

    /* The other engine goes on from here, or from the last store if even storing fails. */
    running = is_on_baseline(chooser) ? BASELINE : ALTERNATIVE;
    if (chooser->is_out_of_memory[!running])
        return status;
    chooser->is_out_of_memory[running] = true;
    if (instance_store(&chooser->instance) != MOORE_OK && run->has_edits)
        return status;
    instance_close(&chooser->instance);
    TRY(tree_collect(&run->pattern->tree, &run->pattern->root, 1, false, run->job->error));
    return switch_to(chooser, !running);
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
