/* The steady engine's time can be foreseen: so much for each generation. The leaping one's cannot:
 * it may crawl for a while and then finish at a stroke. So the leaping engine gets an allowance, a
 * small share of what the steady one would need for the whole run, and is charged only for the time
 * by which it falls behind the steady one's pace. While it keeps up it stays, and when the
 * allowance is spent the steady engine takes over from where it got to. The choice depends on the
 * clock; the result never does. */
#include "engine/race.h"

#include "base/arithmetic.h"
#include "base/error.h"

static const double allowance_share = 0.1;

/* A forecast is trusted for no more than this many times the steady engine's time so far, so that
 * it gets a turn even when the end is out of sight. */
static const double horizon = 100;

/* An estimate takes every cell to be changing, and often few are. */
static const double unmeasured_discount = 8;

enum { STEADY, LEAPING };

struct race {
    const struct engine *engine;
    struct course *course;
    struct runner runner;
    bool is_out[2]; /* of memory */

    struct estimate estimate; /* of the steady engine, when the race last changed hands */
    double pace;              /* its seconds for each generation */
    double steady_seconds, seconds_lost, last_allowance;

    /* Its pace is measured over laps, which grow with the time that it has run. */
    double lap_seconds, lap_generations;
};

static bool is_leaping(const struct race *race) {
    return race->runner.engine == race->engine->parts[LEAPING];
}

static double allowance(const struct race *race) {
    double spent = race->steady_seconds + race->estimate.seconds_to_open;
    double forecast = spent + race->pace * course_distance(race->course);
    return allowance_share * MIN(forecast, horizon * spent) - race->seconds_lost;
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
    race->pace = before > 0 ? race->pace * now / before : now / unmeasured_discount;
    return MOORE_OK;
}

static moore_status hand_over(struct race *race, unsigned to) {
    runner_close(&race->runner);
    race->lap_seconds = race->lap_generations = 0;
    if (to == LEAPING)
        race->last_allowance = allowance(race);
    moore_status status = runner_open(&race->runner, race->engine->parts[to], race->course);
    bool is_too_large = status == MOORE_OUT_OF_MEMORY || status == MOORE_BAD_ARGUMENT;
    race->is_out[to] |= is_too_large;
    return is_too_large && !race->is_out[!to] ? hand_over(race, !to) : status;
}

static moore_status open_race(void *state, const struct engine *engine, struct course *course) {
    struct race *race = state;
    race->engine = engine;
    race->course = course;
    TRY(estimate_again(race));
    return hand_over(race, LEAPING);
}

static void close_race(void *state) {
    runner_close(&((struct race *)state)->runner);
}

static moore_status judge_leap(struct race *race, double seconds, double generations) {
    race->seconds_lost += seconds - MIN(generations * race->pace, seconds);
    if (allowance(race) > 0 || !steady_fits(race))
        return MOORE_OK;
    double start = clock_seconds();
    TRY(runner_store(&race->runner));
    TRY(estimate_again(race));
    if (!steady_fits(race) || allowance(race) > clock_seconds() - start)
        return MOORE_OK;
    return hand_over(race, STEADY);
}

static moore_status judge_stride(struct race *race, double seconds, double generations) {
    race->steady_seconds += seconds;
    race->lap_seconds += seconds;
    race->lap_generations += generations;
    if (race->lap_seconds < race->steady_seconds / 4 || race->lap_generations == 0)
        return MOORE_OK;
    double pace = race->lap_seconds / race->lap_generations;
    bool is_settling = pace < 0.9 * race->pace; /* so the forecast is too long */
    race->pace = pace;
    race->lap_seconds = race->lap_generations = 0;
    /* Changing hands takes time too, so each try must be worth more than the last. */
    double worthwhile = MAX(2 * race->last_allowance, 4 * race->estimate.seconds_to_open);
    if (is_settling || race->is_out[LEAPING] || allowance(race) < worthwhile)
        return MOORE_OK;
    double start = clock_seconds();
    TRY(runner_store(&race->runner));
    TRY(estimate_again(race));
    race->pace = pace;
    race->seconds_lost += 2 * (clock_seconds() - start);
    return hand_over(race, LEAPING);
}

static moore_status take_turn(struct race *race) {
    struct course *course = race->course;
    struct big covered = course->generation;
    double patience = course->patience, pace = course->pace, start = clock_seconds();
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
    return (is_leaping(race) ? judge_leap : judge_stride)(race, clock_seconds() - start,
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
