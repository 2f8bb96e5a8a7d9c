/* Nearly every soup comes to rest in the pan. The few that hold a pulsar, a larger ship or the like
 * show it by a steady population, and are surveyed. Whatever is left starts again on the plain
 * stepper of `identify`, which knows every period and can prove growth.
 *
 * Guesses only choose among these three; each counts objects only after a proof. All the limits are
 * counts, so a soup's result is the same on every machine. */
#include "soup/cook.h"

#include "reference/fate.h"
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
    struct stepper stepper;
    struct soup_census *census;
    struct pan pan;
    struct ash ash;
    struct cell_set set;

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
    stepper_init(&(*cook)->stepper, rule, job);
    ash_init(&(*cook)->ash, &(*cook)->stepper, census);
    moore_status status = pan_init(&(*cook)->pan, &(*cook)->stepper, kernel);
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
    cell_set_release(&cook->stepper, &cook->set);
    stepper_release(&cook->stepper);
    free(cook);
}

static moore_status count_skimmed(struct cook *cook) {
    if (cook->pan.gliders_skimmed == 0)
        return MOORE_OK;
    size_t sort = 0;
    TRY(soup_census_find(cook->census, GLIDER_APGCODE, &sort, cook->stepper.job->error));
    soup_census_count(cook->census, sort, cook->pan.gliders_skimmed, cook->number);
    return MOORE_OK;
}

/* Tries a narrow window first, because it is cheaper and usually enough. */
static moore_status survey(struct cook *cook, int64_t narrow, int64_t wide) {
    TRY(pan_to_cell_set(&cook->pan, &cook->set));
    TRY(ash_survey(&cook->ash, &cook->set, narrow, cook->number, &cook->is_counted));
    if (!cook->is_counted)
        TRY(ash_survey(&cook->ash, &cook->set, wide, cook->number, &cook->is_counted));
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
    return stepper_spend(&cook->stepper, WORK_OF_A_TILE * (pan->tiles_stepped - stepped));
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
    struct stepper *stepper = &cook->stepper;
    TRY(cell_set_set(stepper, &cook->set, cells, (struct point){0, 0}));
    TRY(fate_start(fate, stepper, &cook->set, CELL_SET_AGE, false));
    stepper->work = stepper->next_check = 0;
    stepper->work_limit = work;
    moore_status status = MOORE_OK;
    while (status == MOORE_OK && fate->outlook == OUTLOOK_OPEN)
        status = fate_step(fate);
    stepper->work_limit = UINT64_MAX;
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
        TRY(soup_census_add_stray(cook->census, stray, cook->stepper.job->error));
    cook->census->soups++;
    return MOORE_OK;
}
