#include "soup/scales.h"

enum { RHYTHM_INTERVAL = 16, EXPLOSION_BASE = 8192, EXPLOSION_PER_GENERATION = 16 };

/* Whether the later half of the weighings all gained the same over `lag` of them. */
static bool gains_evenly(const struct scales *scales, size_t lag) {
    const uint32_t *populations = scales->populations;
    size_t last = scales->count - 1;
    for (size_t i = scales->count / 2 + lag; i < last; i++)
        if (populations[i] - populations[i - lag] != populations[last] - populations[last - lag])
            return false;
    return true;
}

static bool has_rhythm(const struct scales *scales) {
    for (size_t lag = 1; lag <= scales->count / 4; lag++)
        if (gains_evenly(scales, lag))
            return true;
    return false;
}

enum trend scales_weigh(struct scales *scales, uint64_t population) {
    uint64_t generation = (scales->count + 1) * WEIGHING_INTERVAL;
    if (population > EXPLOSION_BASE + EXPLOSION_PER_GENERATION * generation)
        return TREND_EXPLOSIVE;
    bool is_same = scales->count && population == scales->populations[scales->count - 1];
    scales->repeats = is_same ? scales->repeats + 1 : 0;
    scales->populations[scales->count++] = (uint32_t)population;
    if (scales->repeats >= 2 && (scales->repeats & (scales->repeats - 1)) == 0)
        return TREND_STEADY;
    return scales->count % RHYTHM_INTERVAL == 0 && has_rhythm(scales) ? TREND_RHYTHMIC : TREND_NONE;
}
