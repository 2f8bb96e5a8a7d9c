#include "engine/engine.h"

#include "base/error.h"
#include "pattern/measure.h"

#include <assert.h>
#include <stdlib.h>

moore_status instance_open(struct instance *instance, const struct engine *engine,
                           struct run_state *run) {
    assert(!instance->state && !run->has_edits);
    run_match_pattern(run);
    void *state = calloc(1, engine->state_size);
    if (!state)
        return FAIL_MEMORY(run->job->error);
    *instance = (struct instance){engine, run, state};
    moore_status status = engine->open(state, engine, run);
    if (status != MOORE_OK)
        instance_close(instance);
    return status;
}

void instance_close(struct instance *instance) {
    if (instance->state && instance->engine->close)
        instance->engine->close(instance->state);
    free(instance->state);
    *instance = (struct instance){0};
}

moore_status instance_store(struct instance *instance) {
    struct run_state *run = instance->run;
    if (!instance->state ||
        (!run->has_edits && big_compare(&run->generation, &run->pattern->generation) == 0))
        return MOORE_OK;
    if (instance->engine->store)
        TRY(instance->engine->store(instance->state));
    run->pattern->generation = run->generation;
    run->has_edits = false;
    return MOORE_OK;
}

moore_status instance_count(struct instance *instance, struct run_state *run,
                            struct big *population) {
    if (instance->state && instance->engine->count && !rule_has_marks(&run->pattern->rule))
        return instance->engine->count(instance->state, population);
    TRY(instance_store(instance));
    return pattern_live_population(run->pattern, population, run->job);
}

/* The instance that has the cells, or NULL if the pattern has them. */
static struct instance *innermost(struct instance *instance) {
    while (instance->state && instance->engine->delegate)
        instance = instance->engine->delegate(instance->state);
    return instance->state ? instance : NULL;
}

void instance_suspend(struct instance *instance) {
    instance = innermost(instance);
    if (instance && instance->engine->suspend)
        instance->engine->suspend(instance->state);
}

static bool may_pass_cells(const struct instance *instance, moore_window window) {
    return instance && rule_has_two_states(instance->run->rule) && window.width && window.height;
}

static bool are_dead_or_alive(moore_window window, const uint8_t *states, size_t stride) {
    uint8_t any = 0;
    for (size_t y = 0; y < window.height; y++)
        for (size_t x = 0; x < window.width; x++)
            any |= states[y * stride + x];
    return any <= 1;
}

bool instance_get_cells(struct instance *instance, moore_window window, uint8_t *states,
                        size_t stride) {
    instance = innermost(instance);
    return may_pass_cells(instance, window) && instance->engine->get_cells &&
           instance->engine->get_cells(instance->state, window, states, stride);
}

bool instance_set_cells(struct instance *instance, moore_window window, const uint8_t *states,
                        size_t stride) {
    instance = innermost(instance);
    if (!may_pass_cells(instance, window) || !instance->engine->set_cells ||
        !are_dead_or_alive(window, states, stride) ||
        !instance->engine->set_cells(instance->state, window, states, stride))
        return false;
    instance->run->has_edits = true;
    return true;
}
