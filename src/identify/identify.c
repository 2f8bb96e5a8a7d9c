#include "moore/identify.h"

#include "identify/census.h"
#include "identify/cycle.h"
#include "reference/fate.h"
#include "reference/load.h"

#include <stdlib.h>

/* The identity comes first, so that one pointer stands for both. */
struct dossier {
    moore_identity identity;
    char *apgcode;
    moore_tally *census;
    moore_error reason;
};

struct inquiry {
    struct stepper stepper;
    struct fate fate;
    struct part whole;
};

static bool move_as_one(const struct parts *parts) {
    for (size_t i = 1; i < parts->count; i++)
        if (track_compare(&parts->at[0].track, &parts->at[i].track) != 0)
            return false;
    return true;
}

/* The pattern repeats as a whole from the start. */
static moore_status describe_object(struct inquiry *inquiry, struct dossier *dossier) {
    moore_identity *identity = &dossier->identity;
    const struct track *first = &inquiry->fate.parts.at[0].track;
    int64_t laps = (int64_t)identity->period / first->period;
    /* Only whether it moves matters to the code. */
    inquiry->whole.track =
        (struct track){.period = (int64_t)identity->period, .shift = first->shift};
    identity->kind = track_kind(&inquiry->whole.track);
    identity->dx = laps * first->shift.x;
    identity->dy = laps * first->shift.y;
    identity->final_population = 0;
    TRY(cell_set_copy(&inquiry->stepper, &inquiry->whole.cells, &inquiry->fate.snapshots[0].cells));
    TRY(part_apgcode(&inquiry->stepper, &inquiry->whole, &dossier->apgcode));
    identity->apgcode = dossier->apgcode;
    identity->name = dossier->apgcode ? common_name(inquiry->stepper.rule, dossier->apgcode) : NULL;
    return MOORE_OK;
}

static moore_status describe_settled(struct inquiry *inquiry, struct dossier *dossier) {
    moore_identity *identity = &dossier->identity;
    const struct parts *parts = &inquiry->fate.parts;
    if (parts->count == 0) {
        identity->kind = MOORE_KIND_DIES;
        identity->lifespan = inquiry->fate.examined;
        return MOORE_OK;
    }
    TRY(fate_lifespan(&inquiry->fate, &identity->lifespan, &identity->final_population));
    identity->period = (uint64_t)parts_period(parts);
    if (identity->lifespan == 0 && identity->period && move_as_one(parts))
        return describe_object(inquiry, dossier);
    identity->kind = MOORE_KIND_SETTLES;
    for (size_t i = 0; i < parts->count; i++)
        TRY(census_add(&inquiry->stepper, &dossier->census, &parts->at[i]));
    identity->census = dossier->census;
    return MOORE_OK;
}

static moore_status inquire(struct inquiry *inquiry, const moore_pattern *pattern,
                            const struct big_box *box, uint64_t max_generations,
                            struct dossier *dossier) {
    struct fate *fate = &inquiry->fate;
    moore_identity *identity = &dossier->identity;
    TRY(cell_set_load(&inquiry->stepper, &inquiry->whole.cells, pattern, box));
    TRY(fate_start(fate, &inquiry->stepper, &inquiry->whole.cells, max_generations, false));
    while (fate->outlook == OUTLOOK_OPEN) {
        TRY(fate_step(fate));
        identity->generation = fate->generation;
    }
    if (fate->outlook == OUTLOOK_GROWING) {
        identity->kind = MOORE_KIND_GROWS;
        identity->period = (uint64_t)fate->growth.period;
        identity->growth = fate->growth.cells;
        return MOORE_OK;
    }
    inquiry->stepper.work_limit = UINT64_MAX; /* what is left to do is sure to end */
    return describe_settled(inquiry, dossier);
}

/* Where the background is alive for good, the pattern's cells are the dead ones. */
static struct rule rule_of_cells(const struct rule *rule) {
    struct rule own = *rule;
    if (rule->states == 2 && rule_background(rule) == BACKGROUND_ALIVE)
        for (unsigned block = 0; block < BLOCK_COUNT; block++)
            own.next[block] = !rule->next[BLOCK_COUNT - 1 - block];
    return own;
}

static moore_status count_cells(const moore_pattern *pattern, struct job *job,
                                struct dossier *dossier) {
    struct big population;
    TRY(pattern_population(pattern, &population, job));
    int64_t count = 0;
    if (!big_to_int64(&population, &count))
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "the pattern has more than 2^63 cells, which is too many to identify");
    dossier->identity.population = (uint64_t)count;
    return MOORE_OK;
}

static moore_status identify(const moore_pattern *pattern, uint64_t max_generations,
                             struct job *job, struct dossier *dossier) {
    struct big_box box;
    TRY(pattern_box(pattern, &box, job));
    if (!box_is_in_reach(&box))
        return FAIL(job->error, MOORE_OUT_OF_MEMORY, "it is more than %d cells across",
                    CELL_SET_REACH);
    struct rule rule = rule_of_cells(&pattern->rule);
    bool is_plain = rule.states == 2 && rule_background(&rule) == BACKGROUND_DEAD &&
                    surface_is_infinite_plane(&rule.surface);
    struct inquiry inquiry = {0};
    stepper_init(&inquiry.stepper, &rule, job);
    uint64_t last = stepper_take_charge(&inquiry.stepper, max_generations);
    moore_status status = is_plain
                              ? inquire(&inquiry, pattern, &box, last, dossier)
                              : cycle_identify(&inquiry.stepper, pattern, last, &dossier->identity);
    fate_release(&inquiry.fate);
    cell_set_release(&inquiry.stepper, &inquiry.whole.cells);
    stepper_release(&inquiry.stepper);
    return status;
}

moore_status moore_identify(const moore_pattern *pattern, uint64_t max_generations,
                            const moore_limits *limits, moore_identity **identity,
                            moore_error *error) {
    *identity = NULL;
    TRY(OPTIONS_CHECK(limits, error));
    struct dossier *dossier = calloc(1, sizeof *dossier);
    if (!dossier)
        return FAIL_MEMORY(error);
    struct job job;
    job_start(&job, limits, &dossier->reason);
    moore_status status = count_cells(pattern, &job, dossier);
    bool is_counted = status == MOORE_OK;
    if (is_counted)
        status = identify(pattern, max_generations, &job, dossier);
    if (status != MOORE_OK && !(is_counted && status_is_limit(status))) {
        if (error)
            *error = dossier->reason;
        moore_identity_free(&dossier->identity);
        return status;
    }
    if (status != MOORE_OK)
        dossier->identity = (moore_identity){.population = dossier->identity.population,
                                             .generation = dossier->identity.generation,
                                             .reason = dossier->reason.message};
    *identity = &dossier->identity;
    return MOORE_OK;
}

void moore_identity_free(moore_identity *identity) {
    struct dossier *dossier = (struct dossier *)identity;
    if (!dossier)
        return;
    free(dossier->apgcode);
    census_free(dossier->census);
    free(dossier);
}
