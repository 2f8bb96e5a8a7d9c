/* Nearly every soup comes to rest in the pan. The few that hold a pulsar, a larger ship or the like
 * show it by a steady population, and are surveyed. Whatever is left starts again on the plain
 * stepper of `identify`, which knows every period and can prove growth.
 *
 * Guesses only choose among these three; each counts objects only after a proof. All the limits are
 * counts, so a soup's result is the same on every machine. */
#include "soup/cook.h"

#include "analysis/fate.h"
#include "soup/ash.h"
#include "soup/pan.h"
#include "soup/scales.h"

#include <stdlib.h>

enum {
    SKIM_INTERVAL = 40, /* a multiple of PAN_STRIDE that divides WEIGHING_INTERVAL */
    MOST_TILES_STEPPED = 1 << 21,
    WORK_OF_A_TILE = 8,
    /* For the plain stepper. Without a rhythm a proof is unlikely, and is not sought for long. */
    WORK_WITH_RHYTHM = 1 << 28,
    WORK_WITHOUT_RHYTHM = 1 << 23
};

struct cook {
    struct physics physics;
    struct soup_census *census;
    struct pan pan;
    struct ash ash;
    struct world world;

    /* The soup at hand. */
    uint64_t number;
    bool is_counted;
};

moore_status cook_new(const struct rule *rule, const struct kernel *kernel, struct job *job,
                      struct soup_census *census, struct cook **cook) {
    *cook = calloc(1, sizeof **cook);
    if (!*cook)
        return FAIL_MEMORY(job->error);
    (*cook)->census = census;
    physics_init(&(*cook)->physics, rule, job);
    ash_init(&(*cook)->ash, &(*cook)->physics, census);
    moore_status status = pan_init(&(*cook)->pan, &(*cook)->physics, kernel);
    if (status != MOORE_OK) {
        cook_free(*cook);
        *cook = NULL;
    }
    return status;
}

void cook_free(struct cook *cook) {
    if (!cook)
        return;
    pan_release(&cook->pan);
    ash_release(&cook->ash);
    world_release(&cook->physics, &cook->world);
    physics_release(&cook->physics);
    free(cook);
}

static moore_status count_skimmed(struct cook *cook) {
    if (cook->pan.gliders_skimmed == 0)
        return MOORE_OK;
    size_t sort = 0;
    TRY(soup_census_find(cook->census, GLIDER_APGCODE, &sort, cook->physics.job->error));
    soup_census_count(cook->census, sort, cook->pan.gliders_skimmed, cook->number);
    return MOORE_OK;
}

/* Tries a narrow window first, because it is cheaper and usually enough. */
static moore_status survey(struct cook *cook, int64_t narrow, int64_t wide) {
    TRY(pan_to_world(&cook->pan, &cook->world));
    TRY(ash_survey(&cook->ash, &cook->world, narrow, cook->number, &cook->is_counted));
    if (!cook->is_counted)
        TRY(ash_survey(&cook->ash, &cook->world, wide, cook->number, &cook->is_counted));
    return cook->is_counted ? count_skimmed(cook) : MOORE_OK;
}

/* Runs the pan up to the next weighing, or until it comes to rest. */
static moore_status simmer(struct cook *cook) {
    struct pan *pan = &cook->pan;
    uint64_t stepped = pan->tiles_stepped;
    for (unsigned age = 0; age < WEIGHING_INTERVAL && !pan_is_at_rest(pan); age += SKIM_INTERVAL) {
        TRY(pan_advance(pan, SKIM_INTERVAL));
        TRY(pan_skim(pan));
    }
    return physics_spend(&cook->physics, WORK_OF_A_TILE * (pan->tiles_stepped - stepped));
}

/* Unless the soup gets counted, `trend` becomes its last. */
static moore_status run_in_pan(struct cook *cook, struct points cells, enum trend *trend) {
    struct pan *pan = &cook->pan;
    struct scales scales = {0};
    TRY(pan_pour(pan, cells));
    while (scales.count < MOST_WEIGHINGS && pan->tiles_stepped < MOST_TILES_STEPPED) {
        TRY(simmer(cook));
        if (pan_is_at_rest(pan))
            return survey(cook, 2, PAN_STRIDE);
        *trend = scales_weigh(&scales, pan_population(pan));
        if (*trend == TREND_STEADY)
            TRY(survey(cook, 6, 30));
        if (cook->is_counted || *trend == TREND_RHYTHMIC || *trend == TREND_EXPLOSIVE)
            break;
    }
    return MOORE_OK;
}

/* Running out of work leaves the outlook open. */
static moore_status seek_fate(struct cook *cook, struct points cells, uint64_t work,
                              struct fate *fate) {
    struct physics *physics = &cook->physics;
    TRY(world_set(physics, &cook->world, cells, (struct point){0, 0}));
    TRY(fate_start(fate, physics, &cook->world, WORLD_AGE, false));
    physics->work = physics->next_check = 0;
    physics->work_limit = work;
    moore_status status = MOORE_OK;
    while (status == MOORE_OK && fate->outlook == OUTLOOK_OPEN)
        status = fate_step(fate);
    physics->work_limit = UINT64_MAX;
    return status == MOORE_TIMED_OUT ? MOORE_OK : status;
}

static moore_status run_plainly(struct cook *cook, struct points cells, uint64_t work,
                                struct stray *stray) {
    struct fate fate = {0};
    moore_status status = seek_fate(cook, cells, work, &fate);
    if (status == MOORE_OK && fate.outlook == OUTLOOK_SETTLED) {
        status = ash_count(&cook->ash, &fate.parts, cook->number);
        cook->is_counted = true;
    } else if (fate.outlook == OUTLOOK_GROWING) {
        stray->growth = fate.growth.cells;
        stray->period = (uint64_t)fate.growth.period;
    }
    fate_release(&fate);
    return status;
}

moore_status cook_soup(struct cook *cook, struct points cells, uint64_t number) {
    enum trend trend = TREND_NONE;
    struct stray stray = {number, 0, 0};
    cook->number = number;
    cook->is_counted = false;
    TRY(run_in_pan(cook, cells, &trend));
    if (!cook->is_counted && trend != TREND_EXPLOSIVE)
        TRY(run_plainly(cook, cells, trend == TREND_NONE ? WORK_WITHOUT_RHYTHM : WORK_WITH_RHYTHM,
                        &stray));
    if (!cook->is_counted)
        TRY(soup_census_add_stray(cook->census, stray, cook->physics.job->error));
    cook->census->soups++;
    return MOORE_OK;
}
