#include "soup/cook.h"

#include "analysis/census.h"
#include "analysis/fate.h"

#include <stdlib.h>

enum { WORK_FOR_A_SOUP = 1 << 27 };

struct cook {
    struct physics physics;
    struct soup_census *census;
};

moore_status cook_new(const struct rule *rule, const struct kernel *kernel, struct job *job,
                      struct soup_census *census, struct cook **cook) {
    (void)kernel;
    *cook = calloc(1, sizeof **cook);
    if (!*cook)
        return FAIL_MEMORY(job->error);
    physics_init(&(*cook)->physics, rule, job);
    (*cook)->census = census;
    return MOORE_OK;
}

void cook_free(struct cook *cook) {
    if (cook)
        physics_release(&cook->physics);
    free(cook);
}

static moore_status count_parts(struct cook *cook, const struct parts *parts, uint64_t number) {
    moore_tally *tallies = NULL;
    moore_status status = MOORE_OK;
    for (size_t i = 0; i < parts->count && status == MOORE_OK; i++)
        status = census_add(&cook->physics, &tallies, &parts->at[i]);
    for (const moore_tally *tally = tallies; tally && status == MOORE_OK; tally = tally->next) {
        size_t index = 0;
        status = soup_census_find(cook->census, tally->apgcode, &index, cook->physics.job->error);
        if (status == MOORE_OK)
            soup_census_count(cook->census, index, tally->count, number);
    }
    census_free(tallies);
    return status;
}

moore_status cook_soup(struct cook *cook, struct points cells, uint64_t number) {
    struct physics *physics = &cook->physics;
    struct world start = {0};
    struct fate fate = {0};
    physics->work = physics->next_check = 0;
    physics->work_limit = WORK_FOR_A_SOUP;
    moore_status status = world_set(physics, &start, cells, (struct point){0, 0});
    if (status == MOORE_OK)
        status = fate_start(&fate, physics, &start, WORLD_AGE, false);
    while (status == MOORE_OK && fate.outlook == OUTLOOK_OPEN)
        status = fate_step(&fate);
    physics->work_limit = UINT64_MAX;
    struct stray stray = {number, 0, 0};
    if (status == MOORE_OK && fate.outlook == OUTLOOK_GROWING)
        stray = (struct stray){number, fate.growth.cells, (uint64_t)fate.growth.period};
    if (status == MOORE_TIMED_OUT || stray.period)
        status = soup_census_add_stray(cook->census, stray, physics->job->error);
    else if (status == MOORE_OK)
        status = count_parts(cook, &fate.parts, number);
    cook->census->soups++;
    fate_release(&fate);
    world_release(physics, &start);
    return status;
}
