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

#include <stdlib.h>

enum {
    SKIM_INTERVAL = 48,
    WEIGHING_INTERVAL = 240, /* a multiple of the commonest periods */
    PAN_GENERATIONS = 1 << 16,
    PAN_TILES = 1 << 21,
    WIDEST_WINDOW = 256,
    PLAIN_WORK = 1 << 27
};

enum outcome { COUNTED, OPEN, EXPLODED };

struct cook {
    struct physics physics;
    struct soup_census *census;
    struct pan pan;
    struct ash ash;
    struct world world;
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

/* Far more than the puffers and guns of soups make. */
static bool has_exploded(uint64_t population, uint64_t generation) {
    return population > 8192 + 16 * generation;
}

/* Tries a narrow window first, because it is cheaper and usually enough. */
static moore_status survey(struct cook *cook, int64_t narrow, int64_t wide, uint64_t number,
                           enum outcome *outcome) {
    bool is_settled = false;
    TRY(pan_to_world(&cook->pan, &cook->world));
    TRY(ash_survey(&cook->ash, &cook->world, narrow, number, &is_settled));
    if (!is_settled)
        TRY(ash_survey(&cook->ash, &cook->world, wide, number, &is_settled));
    if (is_settled)
        *outcome = COUNTED;
    return MOORE_OK;
}

/* The population, and at how many weighings in a row it was the same as before. */
struct scales {
    uint64_t population, repeats;
};

static moore_status weigh(struct cook *cook, struct scales *scales, uint64_t number,
                          enum outcome *outcome) {
    uint64_t population = pan_population(&cook->pan);
    uint64_t repeats = population == scales->population ? scales->repeats + 1 : 0;
    *scales = (struct scales){population, repeats};
    if (has_exploded(population, cook->pan.generation))
        *outcome = EXPLODED;
    else if (repeats >= 2 && (repeats & (repeats - 1)) == 0)
        TRY(survey(cook, 6, (int64_t)MIN(8 * repeats, WIDEST_WINDOW), number, outcome));
    return MOORE_OK;
}

static moore_status count_skimmed(struct cook *cook, uint64_t number) {
    if (cook->pan.gliders_skimmed == 0)
        return MOORE_OK;
    size_t sort = 0;
    TRY(soup_census_find(cook->census, GLIDER_APGCODE, &sort, cook->physics.job->error));
    soup_census_count(cook->census, sort, cook->pan.gliders_skimmed, number);
    return MOORE_OK;
}

static moore_status run_in_pan(struct cook *cook, struct points cells, uint64_t number,
                               enum outcome *outcome) {
    struct pan *pan = &cook->pan;
    struct scales scales = {0, 0};
    TRY(pan_pour(pan, cells));
    while (*outcome == OPEN && pan->generation < PAN_GENERATIONS &&
           pan->tiles_stepped < PAN_TILES) {
        uint64_t stepped = pan->tiles_stepped;
        TRY(pan_advance(pan, SKIM_INTERVAL));
        TRY(physics_spend(&cook->physics, 8 * (pan->tiles_stepped - stepped)));
        if (pan_is_at_rest(pan)) {
            TRY(survey(cook, 2, PAN_STRIDE, number, outcome));
            break;
        }
        TRY(pan_skim(pan));
        if (pan->generation % WEIGHING_INTERVAL == 0)
            TRY(weigh(cook, &scales, number, outcome));
    }
    return *outcome == COUNTED ? count_skimmed(cook, number) : MOORE_OK;
}

/* Reaching a limit leaves the outlook open. */
static moore_status seek_fate(struct cook *cook, struct points cells, struct fate *fate) {
    struct physics *physics = &cook->physics;
    TRY(world_set(physics, &cook->world, cells, (struct point){0, 0}));
    TRY(fate_start(fate, physics, &cook->world, WORLD_AGE, false));
    physics->work = physics->next_check = 0;
    physics->work_limit = PLAIN_WORK;
    moore_status status = MOORE_OK;
    while (status == MOORE_OK && fate->outlook == OUTLOOK_OPEN)
        status = fate_step(fate);
    physics->work_limit = UINT64_MAX;
    return status == MOORE_TIMED_OUT ? MOORE_OK : status;
}

static moore_status run_plainly(struct cook *cook, struct points cells, struct stray *stray,
                                enum outcome *outcome) {
    struct fate fate = {0};
    moore_status status = seek_fate(cook, cells, &fate);
    if (status == MOORE_OK && fate.outlook == OUTLOOK_SETTLED) {
        status = ash_count(&cook->ash, &fate.parts, stray->soup);
        *outcome = COUNTED;
    } else if (fate.outlook == OUTLOOK_GROWING) {
        stray->growth = fate.growth.cells;
        stray->period = (uint64_t)fate.growth.period;
    }
    fate_release(&fate);
    return status;
}

moore_status cook_soup(struct cook *cook, struct points cells, uint64_t number) {
    enum outcome outcome = OPEN;
    struct stray stray = {number, 0, 0};
    TRY(run_in_pan(cook, cells, number, &outcome));
    if (outcome == OPEN)
        TRY(run_plainly(cook, cells, &stray, &outcome));
    if (outcome != COUNTED)
        TRY(soup_census_add_stray(cook->census, stray, cook->physics.job->error));
    cook->census->soups++;
    return MOORE_OK;
}
