#include "moore/identify.h"

#include "identify/census.h"
#include "identify/cycle.h"
#include "reference/fate.h"
#include "reference/load.h"

#include <stdlib.h>

/* The identity comes first, so that one pointer stands for both. */
struct result {
    moore_identity identity;
    char *apgcode;
    struct census census;
    moore_error reason;
};

/* A run on the reference stepper. */
struct analysis {
    struct stepper stepper;
    struct fate fate;
    struct part whole;
    struct census_frame *frame; /* NULL unless the objects are to be listed */
};

static bool move_as_one(const struct parts *parts) {
    for (size_t i = 1; i < parts->count; i++)
        if (track_compare(&parts->at[0].track, &parts->at[i].track) != 0)
            return false;
    return true;
}

/* The pattern repeats as a whole from the start. */
static moore_status describe_object(struct analysis *analysis, struct result *result) {
    moore_identity *identity = &result->identity;
    const struct track *first = &analysis->fate.parts.at[0].track;
    int64_t periods = (int64_t)identity->period / first->period;
    /* Only whether it moves matters to the code. */
    analysis->whole.track =
        (struct track){.period = (int64_t)identity->period, .shift = first->shift};
    identity->kind = track_kind(&analysis->whole.track);
    identity->dx = periods * first->shift.x;
    identity->dy = periods * first->shift.y;
    identity->final_population = 0;
    TRY(cell_set_copy(&analysis->stepper, &analysis->whole.cells,
                      &analysis->fate.snapshots.at[0].cells));
    TRY(part_apgcode(&analysis->stepper, &analysis->whole, apgcode_ways(analysis->stepper.rule),
                     &result->apgcode));
    identity->apgcode = apgcode_is_oversized(result->apgcode) ? NULL : result->apgcode;
    identity->name = common_name(analysis->stepper.rule, result->apgcode);
    return MOORE_OK;
}

static moore_status describe_settled(struct analysis *analysis, struct result *result) {
    moore_identity *identity = &result->identity;
    const struct parts *parts = &analysis->fate.parts;
    if (parts->count == 0) {
        identity->kind = MOORE_KIND_DIES;
        identity->lifespan = analysis->fate.examined;
        return MOORE_OK;
    }
    TRY(fate_lifespan(&analysis->fate, &identity->lifespan, &identity->final_population));
    identity->period = (uint64_t)parts_period(parts);
    bool is_periodic = identity->lifespan == 0 && identity->period && move_as_one(parts);
    if (analysis->frame)
        analysis->frame->age = (int64_t)identity->lifespan - (int64_t)analysis->fate.examined;
    if (analysis->frame || !is_periodic)
        TRY(census_take(&analysis->stepper, parts, analysis->frame, &result->census));
    identity->objects = result->census.objects;
    if (is_periodic)
        return describe_object(analysis, result);
    identity->kind = MOORE_KIND_SETTLES;
    identity->census = result->census.tallies;
    return MOORE_OK;
}

static moore_status analyse(struct analysis *analysis, const moore_pattern *pattern,
                            const struct big_box *box, uint64_t max_generations,
                            struct result *result) {
    struct fate *fate = &analysis->fate;
    moore_identity *identity = &result->identity;
    TRY(cell_set_load(&analysis->stepper, &analysis->whole.cells, pattern, box));
    TRY(fate_start(fate, &analysis->stepper, &analysis->whole.cells, max_generations, false));
    while (fate->kind == FATE_UNKNOWN) {
        TRY(fate_step(fate));
        identity->generation = fate->generation;
    }
    if (fate->kind == FATE_GROWS) {
        identity->kind = MOORE_KIND_GROWS;
        identity->period = (uint64_t)fate->growth.period;
        identity->growth = fate->growth.cells;
        return MOORE_OK;
    }
    job_limit_work(analysis->stepper.job, UINT64_MAX, NULL); /* what is left to do is sure to end */
    return describe_settled(analysis, result);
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
                                struct result *result) {
    struct big population;
    TRY(pattern_live_population(pattern, &population, job));
    int64_t count = 0;
    if (!big_to_int64(&population, &count))
        return FAIL(job->error, MOORE_BAD_ARGUMENT,
                    "the pattern has more than 2^63 cells, which is too many to identify");
    result->identity.population = (uint64_t)count;
    return MOORE_OK;
}

/* Half of the range is left for the cells to move in. */
static bool to_coordinate(const struct big *big, int64_t *value) {
    const int64_t most = INT64_C(1) << 62;
    return big_to_int64(big, value) && *value >= -most && *value <= most;
}

static moore_status run(const moore_pattern *pattern, uint64_t max_generations, bool lists_objects,
                        struct job *job, struct result *result) {
    struct big_box box;
    TRY(pattern_box(pattern, &box, job));
    if (!box_is_in_reach(&box))
        return FAIL(job->error, MOORE_OUT_OF_MEMORY, "it is more than %d cells across",
                    CELL_SET_REACH);
    struct census_frame frame = {0};
    if (lists_objects && !(to_coordinate(&box.x, &frame.x) && to_coordinate(&box.y, &frame.y)))
        return FAIL(
            job->error, MOORE_BAD_ARGUMENT,
            "the pattern lies more than 2^62 cells from 0,0, which is too far to list its objects");
    struct rule rule = rule_of_cells(&pattern->rule);
    bool is_plain = rule.states == 2 && rule_background(&rule) == BACKGROUND_DEAD &&
                    surface_is_infinite_plane(&rule.surface);
    struct analysis analysis = {.frame = lists_objects ? &frame : NULL};
    stepper_init(&analysis.stepper, &rule, job);
    uint64_t last = stepper_limit_run(&analysis.stepper, max_generations);
    moore_status status = is_plain ? analyse(&analysis, pattern, &box, last, result)
                                   : cycle_identify(pattern, last, job, &result->identity);
    fate_release(&analysis.fate);
    cell_set_release(&analysis.stepper, &analysis.whole.cells);
    stepper_release(&analysis.stepper);
    return status;
}

static moore_status identify(const moore_pattern *pattern, uint64_t max_generations,
                             bool lists_objects, const moore_limits *limits,
                             moore_identity **identity, moore_error *error) {
    *identity = NULL;
    TRY(OPTIONS_CHECK(limits, error));
    struct result *result = calloc(1, sizeof *result);
    if (!result)
        return FAIL_MEMORY(error);
    struct job job;
    job_start(&job, limits, &result->reason);
    moore_status status = count_cells(pattern, &job, result);
    bool is_counted = status == MOORE_OK;
    if (is_counted)
        status = run(pattern, max_generations, lists_objects, &job, result);
    if (status != MOORE_OK && !(is_counted && status_is_limit(status))) {
        if (error)
            *error = result->reason;
        moore_identity_free(&result->identity);
        return status;
    }
    if (status != MOORE_OK)
        result->identity = (moore_identity){.population = result->identity.population,
                                            .generation = result->identity.generation,
                                            .reason = result->reason.message};
    *identity = &result->identity;
    return MOORE_OK;
}

moore_status moore_identify(const moore_pattern *pattern, uint64_t max_generations,
                            const moore_limits *limits, moore_identity **identity,
                            moore_error *error) {
    return identify(pattern, max_generations, false, limits, identity, error);
}

moore_status moore_identify_objects(const moore_pattern *pattern, uint64_t max_generations,
                                    const moore_limits *limits, moore_identity **identity,
                                    moore_error *error) {
    return identify(pattern, max_generations, true, limits, identity, error);
}

void moore_identity_free(moore_identity *identity) {
    struct result *result = (struct result *)identity;
    if (!result)
        return;
    free(result->apgcode);
    census_release(&result->census);
    free(result);
}
