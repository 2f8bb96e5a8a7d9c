#include "identify/cycle.h"

#include "base/buffer.h"
#include "base/cycle.h"
#include "base/error.h"
#include "pattern/measure.h"
#include "pattern/walk.h"
#include "universe/universe.h"

#include <assert.h>

/* Stepping a generation and reading the cells back, and listing one run of them. The engine's own
 * work is not counted, since the choice of engine depends on the machine. */
enum { WORK_OF_A_STEP = 64000, WORK_OF_A_RUN = 256 };

/* A run, without padding. The first item of a key has the box's corner instead, on the axes that
 * are bounded, and the state of the background. */
struct key_item {
    int64_t x, y, length, state;
};

/* A pattern at one generation. Two have the same future, but for a move across an endless surface,
 * exactly if their keys are equal. */
struct state {
    struct job *job;
    struct big x, y; /* of the corner of its box */
    uint64_t population;
    bool has_marks; /* so only the odd states count */
    ARRAY(struct key_item) key;
};

struct cycle_search {
    struct job *job;
    const moore_pattern *pattern;
    moore_universe *universe;
    uint64_t generation; /* of the universe, counted from the pattern */
    struct state earlier, now;
    struct cycle_finder finder;
};

static moore_span key_of(const struct state *state) {
    return (moore_span){state->key.at, state->key.count * sizeof *state->key.at};
}

static moore_status add_run(void *context, struct run run) {
    struct state *state = context;
    state->population += state->has_marks && run.state % 2 == 0 ? 0 : (uint64_t)run.length;
    TRY(ARRAY_APPEND(state->job, state->key,
                     (struct key_item){run.x, run.y, run.length, run.state}));
    return job_spend(state->job, WORK_OF_A_RUN);
}

/* It is known to be small. */
static int64_t distance(const struct big *from, const struct big *to) {
    struct big difference;
    big_subtract(&difference, to, from);
    return difference.low;
}

static moore_status read_state(const moore_pattern *pattern, uint64_t generation,
                               struct state *state) {
    const struct rule *rule = &pattern->rule;
    struct big_box box;
    TRY(pattern_box(pattern, &box, state->job));
    state->has_marks = rule_has_marks(rule);
    state->x = box.x;
    state->y = box.y;
    state->population = state->key.count = 0;
    struct key_item first = {.x = rule->surface.width ? box.x.low : 0,
                             .y = rule->surface.height ? box.y.low : 0,
                             .state =
                                 rule_background(rule) == BACKGROUND_ALTERNATES && generation % 2};
    TRY(ARRAY_APPEND(state->job, state->key, first));
    struct job unmetered = *state->job; /* the walk's own work depends on the engine too */
    job_limit_work(&unmetered, UINT64_MAX, NULL);
    return pattern_walk_runs(pattern, &box.x, &box.y, add_run, state, &unmetered);
}

static moore_status restart(struct cycle_search *search) {
    moore_universe_free(search->universe);
    search->generation = 0;
    return moore_universe_new(search->pattern, NULL, &search->universe, search->job->error);
}

static moore_status advance(struct cycle_search *search, uint64_t count, struct state *state) {
    const moore_pattern *present = NULL;
    struct big generations;
    big_set_unsigned(&generations, count);
    TRY(job_spend(search->job, WORK_OF_A_STEP));
    TRY(universe_advance(search->universe, &generations, search->job));
    search->generation += count;
    TRY(universe_pattern(search->universe, search->job, &present));
    return read_state(present, search->generation, state);
}

/* Runs until the pattern dies, which leaves the period 0, or repeats. The start, in `earlier`, is
 * compared as well, so that a periodic pattern takes just one period. */
static moore_status find_period(struct cycle_search *search, uint64_t last,
                                moore_identity *identity) {
    while (search->generation < last) {
        TRY(advance(search, 1, &search->now));
        identity->generation = search->generation;
        search->job->progress.done = (double)search->generation;
        if (search->now.population == 0)
            return MOORE_OK;
        moore_span key = key_of(&search->now);
        identity->period =
            span_equals(key, key_of(&search->earlier))
                ? search->generation
                : cycle_finder_see(&search->finder, search->generation, &key, 1, search->job);
        if (identity->period)
            return MOORE_OK;
    }
    return FAIL(search->job->error, MOORE_TIMED_OUT, "the limit on generations was reached");
}

/* A binary search for the first generation in the cycle, from one that is known to be in it. */
static moore_status find_lifespan(struct cycle_search *search, moore_identity *identity) {
    identity->final_population = search->now.population;
    for (uint64_t least = 1; least < identity->lifespan;) {
        uint64_t middle = least + (identity->lifespan - least) / 2;
        TRY(job_check(search->job));
        TRY(restart(search));
        TRY(advance(search, middle, &search->earlier));
        TRY(advance(search, identity->period, &search->now));
        if (span_equals(key_of(&search->earlier), key_of(&search->now))) {
            identity->lifespan = middle;
            identity->final_population = search->now.population;
        } else {
            least = middle + 1;
        }
    }
    return MOORE_OK;
}

static moore_status classify(struct cycle_search *search, uint64_t last, moore_identity *identity) {
    TRY(read_state(search->pattern, 0, &search->earlier));
    if (search->earlier.population) {
        TRY(restart(search));
        TRY(find_period(search, last, identity));
    }
    job_limit_work(search->job, UINT64_MAX, NULL); /* what is left to do is sure to end */
    assert(identity->period <= identity->generation);
    identity->lifespan = identity->generation - identity->period;
    if (identity->period == 0) {
        identity->kind = MOORE_KIND_DIES;
        return MOORE_OK;
    }
    if (identity->lifespan) {
        identity->kind = MOORE_KIND_SETTLES;
        return find_lifespan(search, identity);
    }
    identity->dx = distance(&search->earlier.x, &search->now.x);
    identity->dy = distance(&search->earlier.y, &search->now.y);
    identity->kind = identity->period == 1 ? MOORE_KIND_STILL_LIFE : MOORE_KIND_OSCILLATOR;
    if (identity->dx || identity->dy)
        identity->kind = MOORE_KIND_SPACESHIP;
    return MOORE_OK;
}

moore_status cycle_identify(const moore_pattern *pattern, uint64_t last, struct job *job,
                            moore_identity *identity) {
    struct cycle_search search = {job, pattern, .earlier.job = job, .now.job = job};
    moore_status status = classify(&search, last, identity);
    moore_universe_free(search.universe);
    cycle_finder_release(&search.finder, job);
    ARRAY_RELEASE(job, search.earlier.key);
    ARRAY_RELEASE(job, search.now.key);
    return status;
}
