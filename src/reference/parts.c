#include "reference/parts.h"

#include "base/arithmetic.h"
#include "base/error.h"

/* The least common multiple, by Euclid's algorithm. It is 0 if it overflows, or if `a` is 0. */
static int64_t common_multiple(int64_t a, int64_t b) {
    int64_t divisor = b, multiple = 0;
    for (int64_t rest = a; rest;) {
        int64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return __builtin_mul_overflow(a / divisor, b, &multiple) ? 0 : multiple;
}

int64_t parts_period(const struct parts *parts) {
    int64_t period = 1;
    for (size_t i = 0; i < parts->count; i++)
        period = common_multiple(period, parts->at[i].track.period);
    return period;
}

/* Two parts of one velocity that kept apart through a common period do so for ever. */
static bool never_meet(const struct parts *parts, const struct track *a, const struct track *b) {
    return tracks_stay_apart(a, b) ||
           (track_compare(a, b) == 0 && common_multiple(a->period, b->period) <= parts->window);
}

/* Whether a ship never meets another part that is marked as isolated. */
static bool has_clear_way(const struct parts *parts, const struct part *ship) {
    for (const struct part *other = parts->at; other < parts->at + parts->count; other++)
        if (other != ship && other->is_isolated && !never_meet(parts, &ship->track, &other->track))
            return false;
    return true;
}

/* Parts that stay in place need no test against each other: the window saw all their phases. */
moore_status parts_prove_settled(struct stepper *stepper, struct parts *parts, bool *is_settled) {
    bool holds = true;
    for (size_t i = 0; i < parts->count; i++) {
        parts->at[i].is_isolated = true;
        holds &= !parts->at[i].is_active;
    }
    for (size_t i = 0; i < parts->count && holds; i++)
        if (track_moves(&parts->at[i].track)) {
            TRY(stepper_spend(stepper, parts->count));
            holds = has_clear_way(parts, &parts->at[i]);
        }
    for (size_t i = 0; i < parts->count; i++)
        parts->at[i].is_isolated = holds;
    *is_settled = holds;
    return MOORE_OK;
}

static void join_the_rest(struct part *part, int64_t fronts[DIRECTION_COUNT]) {
    part->is_isolated = false;
    for (int d = 0; d < DIRECTION_COUNT; d++)
        fronts[d] = MAX(fronts[d], part->track.fronts[d]);
}

/* Every ship starts as isolated. One that fails joins the rest, which may then catch another. */
moore_status parts_prove_escapes(struct stepper *stepper, struct parts *parts) {
    int64_t fronts[DIRECTION_COUNT];
    for (int d = 0; d < DIRECTION_COUNT; d++)
        fronts[d] = INT64_MIN;
    struct part *end = parts->at + parts->count;
    for (struct part *part = parts->at; part < end; part++) {
        part->is_isolated = true;
        if (part->is_active || !track_moves(&part->track))
            join_the_rest(part, fronts);
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (struct part *ship = parts->at; ship < end; ship++) {
            if (!ship->is_isolated)
                continue;
            TRY(stepper_spend(stepper, parts->count));
            if (!track_escapes(&ship->track, stepper->rule, fronts) ||
                !has_clear_way(parts, ship)) {
                join_the_rest(ship, fronts);
                has_changed = true;
            }
        }
    }
    return MOORE_OK;
}
