#include "reference/track.h"

#include "base/arithmetic.h"
#include "base/error.h"

static moore_status plot_phases(struct stepper *stepper, struct cell_set *phase,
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

moore_status track_plot(struct stepper *stepper, const struct cell_set *cells, int64_t period,
                        struct point shift, struct track *track) {
    *track = (struct track){.period = period, .shift = shift};
    struct cell_set phase = {0};
    moore_status status = cell_set_copy(stepper, &phase, cells);
    if (status == MOORE_OK)
        status = plot_phases(stepper, &phase, track);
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

/* The pursuers are up to half a step ahead of their steady pace. Whole numbers that differ by 4.5
 * or more differ by 5, so that costs no margin. */
bool track_outruns(const struct track *ship, int d, int64_t front) {
    return 2 * dot(directions[d], ship->shift) >= ship->period &&
           front < rear(ship, d) - range_along(d);
}

uint64_t track_leaves(const struct track *track, const int64_t fronts[DIRECTION_COUNT]) {
    uint64_t soonest = UINT64_MAX;
    for (int d = 0; d < DIRECTION_COUNT; d++) {
        int64_t pace = dot(directions[d], track->shift), behind = fronts[d] - rear(track, d);
        if (behind < 0 && pace >= 0)
            return 0;
        if (pace > 0)
            soonest = MIN(soonest, (uint64_t)(behind * track->period / pace + 1));
    }
    return soonest;
}
