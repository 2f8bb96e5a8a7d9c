#include "reference/track.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <assert.h>

static moore_status measure_phases(struct stepper *stepper, struct cell_set *phase,
                                   struct track *track) {
    cell_set_fronts(phase, track->fronts);
    for (int64_t age = 1; age < track->period; age++) {
        int64_t fronts[DIRECTION_COUNT];
        TRY(cell_set_step(stepper, phase));
        cell_set_fronts(phase, fronts);
        for (int d = 0; d < DIRECTION_COUNT; d++) {
            int64_t drift = age * dot(directions[d], track->shift);
            int64_t rounded_down = (drift - wrap(drift, track->period)) / track->period;
            track->fronts[d] = MAX(track->fronts[d], fronts[d] - rounded_down);
        }
    }
    return MOORE_OK;
}

moore_status track_measure(struct stepper *stepper, const struct cell_set *cells, int64_t period,
                           struct point shift, struct track *track) {
    assert(period > 0);
    *track = (struct track){.period = period, .shift = shift};
    struct cell_set phase = {0};
    moore_status status = cell_set_copy(stepper, &phase, cells);
    if (status == MOORE_OK)
        status = measure_phases(stepper, &phase, track);
    cell_set_release(stepper, &phase);
    return status;
}

/* The least dot product of direction `d` and a cell. */
static int64_t rear(const struct track *track, int d) {
    return -track->fronts[(d + DIRECTION_COUNT / 2) % DIRECTION_COUNT];
}

/* INTERACTION_RANGE, as a difference of dot products. */
static int64_t range_along(int d) {
    return INTERACTION_RANGE * dot(directions[d], directions[d]);
}

/* Positive if `a` is the faster in that direction. */
static int64_t gain(const struct track *a, const struct track *b, struct point direction) {
    return dot(direction, a->shift) * b->period - dot(direction, b->shift) * a->period;
}

int track_compare(const struct track *a, const struct track *b) {
    int64_t across = gain(a, b, (struct point){1, 0}), down = gain(a, b, (struct point){0, 1});
    int64_t order = across ? across : down;
    return (order > 0) - (order < 0);
}

bool tracks_stay_apart(const struct track *a, const struct track *b) {
    for (int d = 0; d < DIRECTION_COUNT; d++)
        if (rear(a, d) - b->fronts[d] > range_along(d) && gain(a, b, directions[d]) >= 0)
            return true;
    return false;
}

static unsigned block_bit(int x, int y) {
    return (unsigned)BLOCK_NW >> (3 * (y + 1) + x + 1);
}

/* Whether the front on a diagonal advances by at most one in two generations. A cell just beyond
 * the front has three neighbours behind it. If it takes all three to be born, two such births side
 * by side mean that the cell behind both had four neighbours; if it dies of that, the cell ahead of
 * both lacks its third. */
static bool has_speed_limit(const struct rule *rule, struct point diagonal) {
    int x = diagonal.x, y = diagonal.y;
    unsigned corner = block_bit(-x, -y), behind = corner | block_bit(-x, 0) | block_bit(0, -y);
    for (unsigned some = (behind - 1) & behind; some; some = (some - 1) & behind)
        if (rule->next[some])
            return false;
    unsigned overcrowded = BLOCK_CENTRE | (behind ^ corner) | block_bit(x, -y) | block_bit(-x, y);
    return !rule->next[overcrowded] && !rule->next[overcrowded | corner];
}

/* The other cells are up to half a step ahead of their steady speed. Whole numbers that differ by
 * 4.5 or more differ by 5, so that costs no margin. */
bool track_escapes(const struct track *ship, const struct rule *rule,
                   const int64_t fronts[DIRECTION_COUNT]) {
    for (int d = 1; d < DIRECTION_COUNT; d += 2)
        if (2 * dot(directions[d], ship->shift) >= ship->period &&
            fronts[d] < rear(ship, d) - range_along(d) && has_speed_limit(rule, directions[d]))
            return true;
    return false;
}

uint64_t track_leaves(const struct track *track, const int64_t fronts[DIRECTION_COUNT]) {
    uint64_t soonest = UINT64_MAX;
    for (int d = 0; d < DIRECTION_COUNT; d++) {
        int64_t speed = dot(directions[d], track->shift), behind = fronts[d] - rear(track, d);
        if (behind < 0 && speed >= 0)
            return 0;
        if (speed > 0)
            soonest = MIN(soonest, (uint64_t)(behind * track->period / speed + 1));
    }
    return soonest;
}
