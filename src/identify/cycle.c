#include "identify/cycle.h"

#include "base/error.h"
#include "pattern/measure.h"
#include "pattern/walk.h"
#include "universe/universe.h"

/* Starting an engine for one generation, and listing one run, in the units of stepper_spend. */
enum { WORK_OF_A_STEP = 4000, WORK_OF_A_RUN = 16 };

/* A pattern at one generation. */
struct portrait {
    struct stepper *stepper;
    struct big x, y; /* of the corner of its box */
    struct run *at;
    size_t count, capacity;
    uint64_t generation, population;
};

struct watch {
    struct stepper *stepper;
    const moore_pattern *original;
    moore_pattern *copy;
    struct portrait start, earlier, now;
};

static moore_status add_run(void *context, struct run run) {
    struct portrait *portrait = context;
    TRY(ARRAY_RESERVE(portrait->stepper->job, *portrait, portrait->count + 1));
    portrait->at[portrait->count++] = run;
    portrait->population += (uint64_t)run.length;
    return stepper_spend(portrait->stepper, WORK_OF_A_RUN);
}

static moore_status portray(const moore_pattern *pattern, uint64_t generation,
                            struct portrait *portrait) {
    struct big_box box;
    TRY(pattern_box(pattern, &box, portrait->stepper->job));
    portrait->x = box.x;
    portrait->y = box.y;
    portrait->count = 0;
    portrait->generation = generation;
    portrait->population = 0;
    return pattern_walk_runs(pattern, &box.x, &box.y, add_run, portrait, portrait->stepper->job);
}

static int64_t distance(const struct big *from, const struct big *to) {
    struct big difference;
    int64_t value = 0;
    big_subtract(&difference, to, from);
    big_to_int64(&difference, &value);
    return value;
}

/* Whether `b` is `a` again, on the same background, and moved only where the surface is endless. */
static bool recurs(const struct rule *rule, const struct portrait *a, const struct portrait *b) {
    bool blinks = rule_background(rule) == BACKGROUND_ALTERNATES;
    if (a->count != b->count || (blinks && (b->generation - a->generation) % 2) ||
        (rule->surface.width && distance(&a->x, &b->x)) ||
        (rule->surface.height && distance(&a->y, &b->y)))
        return false;
    for (size_t i = 0; i < a->count; i++) {
        struct run p = a->at[i], q = b->at[i];
        if (p.x != q.x || p.y != q.y || p.length != q.length || p.state != q.state)
            return false;
    }
    return true;
}

static moore_status paint(struct watch *watch, struct tree_builder *builder) {
    const struct portrait *start = &watch->start;
    for (size_t i = 0; i < start->count; i++) {
        const struct run *run = &start->at[i];
        TRY(builder_paint(builder, run->x, run->y, (uint64_t)run->length, run->state));
    }
    return pattern_set_cells(watch->copy, builder, &start->x, &start->y);
}

/* Makes the copy equal to the original. */
static moore_status rewind_copy(struct watch *watch) {
    struct job *job = watch->stepper->job;
    struct tree_builder builder;
    builder_init(&builder, planes_for_states(watch->original->rule.states), &job->budget,
                 job->error);
    moore_status status = paint(watch, &builder);
    builder_release(&builder);
    watch->copy->generation = watch->original->generation;
    return status;
}

/* Advances the copy from one generation to another, in a job of its own: a run would report its
 * progress as if it were the whole. */
static moore_status advance(struct watch *watch, uint64_t from, uint64_t to,
                            struct portrait *portrait) {
    struct job *job = watch->stepper->job;
    const struct kernel *kernel = NULL;
    const moore_pattern *present = NULL;
    moore_universe *universe = NULL;
    struct big count;
    big_set_unsigned(&count, to - from);
    TRY(kernel_choose(&kernel, job->error));
    TRY(stepper_spend(watch->stepper, WORK_OF_A_STEP));
    TRY(universe_on_pattern(watch->copy, NULL, kernel, &universe, job->error));
    moore_status status = universe_advance(universe, &count, job);
    if (status == MOORE_OK)
        status = universe_pattern(universe, job, &present);
    moore_universe_free(universe);
    TRY(status);
    return portray(watch->copy, to, portrait);
}

/* Brent's method: each generation is compared with the start, and with one whose number doubles. */
static moore_status find_period(struct watch *watch, uint64_t last, moore_identity *identity) {
    const struct rule *rule = &watch->original->rule;
    struct portrait *now = &watch->now;
    for (uint64_t generation = 1; generation <= last; generation++) {
        TRY(advance(watch, generation - 1, generation, now));
        identity->generation = generation;
        watch->stepper->job->progress.done = (double)generation;
        if (now->count == 0)
            return MOORE_OK;
        const struct portrait *old =
            recurs(rule, &watch->start, now) ? &watch->start : &watch->earlier;
        if (recurs(rule, old, now)) {
            identity->period = generation - old->generation;
            identity->lifespan = old->generation;
            identity->final_population = old->population;
            identity->dx = distance(&old->x, &now->x);
            identity->dy = distance(&old->y, &now->y);
            return MOORE_OK;
        }
        if ((generation & (generation - 1)) == 0)
            TRY(portray(watch->copy, generation, &watch->earlier));
    }
    return FAIL(watch->stepper->job->error, MOORE_TIMED_OUT,
                "the limit on generations was reached");
}

/* Halves its way down from a generation in the cycle to the first. */
static moore_status find_lifespan(struct watch *watch, moore_identity *identity) {
    for (uint64_t least = 1; least < identity->lifespan;) {
        uint64_t middle = least + (identity->lifespan - least) / 2;
        TRY(job_check(watch->stepper->job));
        TRY(rewind_copy(watch));
        TRY(advance(watch, 0, middle, &watch->earlier));
        TRY(advance(watch, middle, middle + identity->period, &watch->now));
        if (recurs(&watch->original->rule, &watch->earlier, &watch->now)) {
            identity->lifespan = middle;
            identity->final_population = watch->earlier.population;
        } else {
            least = middle + 1;
        }
    }
    return MOORE_OK;
}

static moore_status follow(struct watch *watch, uint64_t last, moore_identity *identity) {
    TRY(portray(watch->original, 0, &watch->start));
    if (watch->start.count) {
        TRY(pattern_new(&watch->original->rule, &watch->copy, watch->stepper->job->error));
        TRY(rewind_copy(watch));
        TRY(find_period(watch, last, identity));
    }
    job_limit_work(watch->stepper->job, UINT64_MAX, NULL); /* what is left to do is sure to end */
    if (identity->period == 0) {
        identity->kind = MOORE_KIND_DIES;
        identity->lifespan = identity->generation;
    } else if (identity->lifespan) {
        identity->kind = MOORE_KIND_SETTLES;
        identity->dx = identity->dy = 0;
        return find_lifespan(watch, identity);
    } else {
        identity->kind = identity->period == 1 ? MOORE_KIND_STILL_LIFE : MOORE_KIND_OSCILLATOR;
        if (identity->dx || identity->dy)
            identity->kind = MOORE_KIND_SPACESHIP;
        identity->final_population = 0;
    }
    return MOORE_OK;
}

moore_status cycle_identify(struct stepper *stepper, const moore_pattern *pattern, uint64_t last,
                            moore_identity *identity) {
    struct watch watch = {stepper, pattern, .start.stepper = stepper, .earlier.stepper = stepper,
                          .now.stepper = stepper};
    moore_status status = follow(&watch, last, identity);
    pattern_free(watch.copy);
    ARRAY_RELEASE(stepper->job, watch.start);
    ARRAY_RELEASE(stepper->job, watch.earlier);
    ARRAY_RELEASE(stepper->job, watch.now);
    return status;
}
