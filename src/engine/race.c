/* The steady engine's time can be foreseen: so much for each generation. The leaping one's cannot:
 * it may crawl for a while and then finish at a stroke. So the leaping engine gets an allowance, a
 * small share of what the steady one would need for the whole run, and is charged only for the time
 * by which it falls behind the steady one's pace. While it keeps up it stays. When the allowance is
 * spent, the steady engine goes on from where it got to, and looks now and then whether the pattern
 * has stopped making new shapes. The choice depends on the clock; the result never does. */
#include "engine/race.h"

#include "base/arithmetic.h"
#include "base/error.h"

static const double allowance_share = 0.2;
static const double grace_seconds = 3e-4; /* less than it takes to start a process */

/* A forecast is trusted for no more than this many times the steady engine's time so far, so that
 * it gets a turn even when the end is out of sight. */
static const double horizon = 40;

/* Leaping saves nothing on shapes that were never seen before. While they make it look slower, it
 * is tried only if the end is this many times as far off as the start. */
static const double seconds_per_new_leaf = 40e-9, very_far = 500;

enum { STEADY, LEAPING };

struct race {
    const struct engine *engine;
    struct course *course;
    struct runner runner;
    bool is_out[2]; /* of memory */

    struct estimate estimate; /* of the steady engine, at the last store */
    double pace;              /* its seconds for each generation */
    double steady_seconds;
    double seconds_lost;   /* by leaping; below 0 while that is ahead */
    double switch_seconds; /* what a change of hands costs */

    /* Its pace is measured over laps, each half as long as all its time before. */
    double lap_seconds, lap_generations;
};

static bool is_leaping(const struct race *race) {
    return race->runner.engine == race->engine->parts[LEAPING];
}

static double steady_spent(const struct race *race) {
    return race->steady_seconds + race->estimate.seconds_to_open;
}

static double steady_needs(const struct race *race) {
    return race->pace * course_distance(race->course);
}

static double allowance(const struct race *race) {
    double forecast = MIN(steady_spent(race) + steady_needs(race), horizon * steady_spent(race));
    return grace_seconds + allowance_share * forecast - race->seconds_lost;
}

static bool steady_fits(const struct race *race) {
    return !race->is_out[STEADY] &&
           race->estimate.bytes < (double)race->course->job->budget.limit / 2;
}

/* The pace follows the estimate, as the pattern has grown or shrunk since it was measured. */
static moore_status estimate_again(struct race *race) {
    double before = race->estimate.seconds_per_generation;
    TRY(race->engine->parts[STEADY]->estimate(race->course, &race->estimate));
    double now = MIN(race->estimate.seconds_per_generation, 1e100);
    race->estimate.seconds_per_generation = now;
    race->switch_seconds = MAX(race->switch_seconds, race->estimate.seconds_to_open);
    race->pace = before > 0 ? race->pace * now / before : now;
    return MOORE_OK;
}

static moore_status hand_over(struct race *race, unsigned to) {
    runner_close(&race->runner);
    race->lap_seconds = race->lap_generations = 0;
    moore_status status = runner_open(&race->runner, race->engine->parts[to], race->course);
    bool is_too_large = status == MOORE_OUT_OF_MEMORY || status == MOORE_BAD_ARGUMENT;
    race->is_out[to] |= is_too_large;
    return is_too_large && !race->is_out[!to] ? hand_over(race, !to) : status;
}

/* Guesses from the stored pattern, of which `new_leaves` are new. */
static moore_status guess_leaping_is_slower(const struct race *race, double new_leaves,
                                            bool *is_slower) {
    const struct engine *leaping = race->engine->parts[LEAPING];
    struct estimate at_best = {0};
    if (leaping->estimate)
        TRY(leaping->estimate(race->course, &at_best));
    bool is_very_far =
        steady_needs(race) > very_far * MAX(steady_spent(race), race->pace * (1 << ROUND_EXPONENT));
    *is_slower = at_best.seconds_per_generation > race->pace ||
                 (new_leaves * seconds_per_new_leaf > race->pace && !is_very_far);
    return MOORE_OK;
}

static moore_status open_race(void *state, const struct engine *engine, struct course *course) {
    struct race *race = state;
    race->engine = engine;
    race->course = course;
    TRY(estimate_again(race));
    bool is_slower = false;
    TRY(guess_leaping_is_slower(race, (double)course->pattern->tree.leaf_store.count, &is_slower));
    return hand_over(race, is_slower && steady_fits(race) ? STEADY : LEAPING);
}

static void close_race(void *state) {
    runner_close(&((struct race *)state)->runner);
}

static moore_status judge_leap(struct race *race, double seconds, double generations) {
    race->seconds_lost += seconds - generations * race->pace;
    if (allowance(race) > 0 || !steady_fits(race))
        return MOORE_OK;
    double start = clock_thread_seconds();
    TRY(runner_store(&race->runner));
    TRY(estimate_again(race));
    if (!steady_fits(race) || allowance(race) > clock_thread_seconds() - start)
        return MOORE_OK;
    return hand_over(race, STEADY);
}

static moore_status consider_leaping(struct race *race) {
    const struct tree_store *seen = &race->course->pattern->tree.leaf_store;
    double seen_before = (double)seen->count, pace = race->pace, start = clock_thread_seconds();
    TRY(runner_store(&race->runner));
    race->switch_seconds = clock_thread_seconds() - start;
    TRY(estimate_again(race));
    race->pace = pace;
    bool is_slower = false;
    TRY(guess_leaping_is_slower(race, (double)seen->count - seen_before, &is_slower));
    if (is_slower)
        return MOORE_OK;
    race->seconds_lost += race->switch_seconds;
    return hand_over(race, LEAPING);
}

static moore_status judge_stride(struct race *race, double seconds, double generations) {
    race->steady_seconds += seconds;
    race->lap_seconds += seconds;
    race->lap_generations += generations;
    if (race->lap_seconds < MAX(race->steady_seconds / 3, 8 * race->switch_seconds))
        return MOORE_OK;
    race->pace = race->lap_seconds / race->lap_generations;
    double seconds_to_round = race->pace * (double)course_distance_to_round(race->course);
    if (seconds_to_round > 0 && seconds_to_round < 16 * race->switch_seconds)
        return MOORE_OK;
    race->lap_seconds = race->lap_generations = 0;
    /* A try must be long enough to show something, and have much to win. */
    if (race->is_out[LEAPING] || steady_needs(race) < steady_spent(race) ||
        allowance(race) < MAX(4 * race->switch_seconds, race->steady_seconds / 10))
        return MOORE_OK;
    return consider_leaping(race);
}

static moore_status take_turn(struct race *race) {
    struct course *course = race->course;
    struct big covered = course->generation;
    double patience = course->patience, pace = course->pace, start = clock_thread_seconds();
    if (is_leaping(race) && steady_fits(race)) {
        course->patience = MIN(patience, allowance(race));
        course->pace = race->pace;
    }
    moore_status status = runner_advance(&race->runner);
    course->patience = patience;
    course->pace = pace;
    if (status != MOORE_OK || course_distance(course) == 0)
        return status;
    big_subtract(&covered, &course->generation, &covered);
    return (is_leaping(race) ? judge_leap : judge_stride)(race, clock_thread_seconds() - start,
                                                          big_to_double(&covered));
}

static moore_status advance(void *state) {
    struct race *race = state;
    unsigned running = is_leaping(race);
    moore_status status = take_turn(race);
    if (status != MOORE_OUT_OF_MEMORY || race->is_out[!running] || !race->runner.state)
        return status;
    /* The other engine goes on from here, or from the last store if even storing fails. */
    race->is_out[running] = true;
    runner_store(&race->runner);
    runner_close(&race->runner);
    moore_pattern *pattern = race->course->pattern;
    TRY(tree_collect(&pattern->tree, &pattern->root, 1, false, race->course->job->error));
    return hand_over(race, !running);
}

static moore_status store(void *state) {
    struct race *race = state;
    return race->runner.state ? runner_store(&race->runner) : MOORE_OUT_OF_MEMORY;
}

static moore_status count(void *state, struct big *population) {
    return runner_count(&((struct race *)state)->runner, population);
}

struct engine race_engine(const struct engine *steady, const struct engine *leaping) {
    return (struct engine){.state_size = sizeof(struct race),
                           .open = open_race,
                           .close = close_race,
                           .advance = advance,
                           .store = store,
                           .count = count,
                           .parts = {steady, leaping}};
}
