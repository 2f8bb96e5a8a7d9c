#include "soup/trend.h"

#include <assert.h>

enum { SAMPLES_BETWEEN_PERIOD_TESTS = 16, EXPLOSION_BASE = 8192, EXPLOSION_PER_GENERATION = 16 };

/* Whether the later half of the samples all gained the same over `lag` of them. */
static bool gains_evenly(const struct population_samples *samples, size_t lag) {
    const uint32_t *populations = samples->populations;
    size_t last = samples->count - 1;
    for (size_t i = samples->count / 2 + lag; i < last; i++)
        if (populations[i] - populations[i - lag] != populations[last] - populations[last - lag])
            return false;
    return true;
}

static bool is_periodic(const struct population_samples *samples) {
    for (size_t lag = 1; lag <= samples->count / 4; lag++)
        if (gains_evenly(samples, lag))
            return true;
    return false;
}

enum trend trend_after_sample(struct population_samples *samples, uint64_t population) {
    assert(samples->count < MOST_SAMPLES);
    uint64_t generation = (samples->count + 1) * SAMPLE_INTERVAL;
    if (population > EXPLOSION_BASE + EXPLOSION_PER_GENERATION * generation)
        return TREND_EXPLOSIVE;
    bool is_same = samples->count && population == samples->populations[samples->count - 1];
    samples->repeats = is_same ? samples->repeats + 1 : 0;
    samples->populations[samples->count++] = (uint32_t)population;
    if (samples->repeats >= 2 && (samples->repeats & (samples->repeats - 1)) == 0)
        return TREND_STEADY;
    return samples->count % SAMPLES_BETWEEN_PERIOD_TESTS == 0 && is_periodic(samples)
               ? TREND_PERIODIC
               : TREND_NONE;
}
