/* Seen from its engine, a gun or a puffer looks the same a period later, but for the far ends of
 * what it has put out. Each end is a patch of change that moves off at a steady velocity. If the
 * cell set around each end repeats at that velocity, and nothing that fails to lies in its way,
 * then the same holds a period later, and so for ever. docs/identify.md has the induction. */
#include "reference/growth.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <stdlib.h>

enum { ENDS_MAX = 256 };

struct end {
    struct bounds bounds;
    struct point velocity; /* in a period, as seen from the engine */
    bool is_lone;          /* a ship or ash on its own, which leaves no trail */
};

struct prover {
    struct stepper *stepper;
    int32_t period;
    struct cell_set phases[3]; /* now, and one and two periods on */

    /* The rest is for one guess at how far the engine moves in a period. */
    struct point drift;
    int32_t reach; /* how far a change can travel in a period, as seen from the engine */
    struct cell_set seen[3], changes[2];
    struct cell_set spare[3];
    struct end ends[ENDS_MAX];
    size_t end_count;
};

static bool overlap(struct bounds a, struct bounds b) {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static int32_t length_of(struct point step) {
    return MAX(abs(step.x), abs(step.y));
}

static moore_status crop(struct stepper *stepper, struct cell_set *set, const struct cell_set *from,
                         struct bounds bounds) {
    struct cell_cursor cursor = {.set = from};
    set->count = 0;
    for (struct point cell; cell_cursor_next(&cursor, &cell);)
        if (overlap(bounds, point_bounds(cell)))
            TRY(cell_set_append(stepper, set, cell));
    return stepper_spend(stepper, from->count);
}

/* Gathers the changed cells into rectangles more than three reaches apart, unless too many. */
static bool find_ends(struct prover *prover) {
    struct cell_cursor cursor = {.set = &prover->changes[0]};
    prover->end_count = 0;
    for (struct point cell; cell_cursor_next(&cursor, &cell);) {
        struct bounds grown = point_bounds(cell);
        for (size_t i = 0; i < prover->end_count;) {
            struct bounds old = prover->ends[i++].bounds;
            if (!overlap(bounds_widen(grown, 3 * prover->reach), old))
                continue;
            grown = bounds_around(grown, old);
            prover->ends[i - 1] = prover->ends[--prover->end_count];
            i = 0;
        }
        if (prover->end_count == ENDS_MAX)
            return false;
        prover->ends[prover->end_count++] = (struct end){.bounds = grown};
    }
    return true;
}

/* Finds an end's velocity from where its change shows up next. */
static moore_status follow_end(struct prover *prover, struct end *end, bool *holds) {
    struct stepper *stepper = prover->stepper;
    struct cell_set *before = &prover->spare[0], *after = &prover->spare[1];
    TRY(crop(stepper, before, &prover->changes[0], end->bounds));
    TRY(crop(stepper, after, &prover->changes[1], bounds_widen(end->bounds, prover->reach)));
    *holds = cell_set_matches(before, after, &end->velocity) && length_of(end->velocity) > 0 &&
             length_of(end->velocity) <= prover->reach;
    return MOORE_OK;
}

/* If all that changes at an end is that its cells move, removes them from `seen`. */
static moore_status set_aside_if_lone(struct prover *prover, struct end *end) {
    struct stepper *stepper = prover->stepper;
    struct cell_set *cells = prover->spare, *result = &prover->spare[2];
    TRY(crop(stepper, &cells[0], &prover->seen[0], end->bounds));
    TRY(crop(stepper, &cells[1], &prover->seen[1], end->bounds));
    TRY(cell_set_move(stepper, result, &cells[0], end->velocity));
    end->is_lone = cell_set_equals(result, &cells[1]);
    for (int i = 0; i < 2 && end->is_lone; i++) {
        TRY(cell_set_combine(stepper, result, &prover->seen[i], SET_MINUS, &cells[i]));
        cell_set_swap(&prover->seen[i], result);
    }
    return MOORE_OK;
}

static int64_t front_of(struct bounds bounds, struct point way) {
    return dot(way, (struct point){way.x < 0 ? bounds.left : bounds.right,
                                   way.y < 0 ? bounds.top : bounds.bottom});
}

/* Whether an end stays more than `margin` from another, and from the trail that it leaves. */
static bool stays_clear(const struct end *end, const struct end *other, int32_t margin) {
    struct bounds zone = bounds_widen(end->bounds, margin);
    int32_t x = end->velocity.x, y = end->velocity.y;
    struct point ways[] = {{x, y}, {-y, x}, {y, -x}, {-x, -y}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < LENGTH(ways); i++) {
        struct point way = ways[i], back = {-way.x, -way.y};
        int64_t speed = dot(way, end->velocity);
        if (-front_of(zone, back) > front_of(other->bounds, way) &&
            speed >= dot(way, other->velocity) && (other->is_lone || speed >= 0))
            return true;
    }
    return false;
}

/* Whether all that an end will ever come near repeats at the end's own velocity. */
static moore_status check_way(struct prover *prover, const struct end *end, bool *holds) {
    *holds = true;
    for (const struct end *other = prover->ends; other < prover->ends + prover->end_count; other++)
        if (point_compare(&end->velocity, &other->velocity) != 0)
            *holds &= stays_clear(end, other, 3 * prover->reach);
    struct cell_set *moved = &prover->spare[0], *mismatches = &prover->spare[1];
    TRY(cell_set_move(prover->stepper, moved, &prover->seen[0], end->velocity));
    TRY(cell_set_combine(prover->stepper, mismatches, moved, SET_XOR, &prover->seen[1]));
    struct cell_cursor cursor = {.set = mismatches};
    for (struct point cell; *holds && cell_cursor_next(&cursor, &cell);)
        *holds = stays_clear(end, &(struct end){.bounds = point_bounds(cell)}, 2 * prover->reach);
    return stepper_spend(prover->stepper, mismatches->count);
}

static moore_status prove_from_engine(struct prover *prover, struct point drift, bool *holds) {
    struct stepper *stepper = prover->stepper;
    prover->drift = drift;
    prover->reach = prover->period + length_of(drift);
    for (int i = 0; i < 3; i++)
        TRY(cell_set_move(stepper, &prover->seen[i], &prover->phases[i],
                          (struct point){-i * drift.x, -i * drift.y}));
    for (int i = 0; i < 2; i++)
        TRY(cell_set_combine(stepper, &prover->changes[i], &prover->seen[i], SET_XOR,
                             &prover->seen[i + 1]));
    *holds = find_ends(prover);
    for (size_t i = 0; i < prover->end_count && *holds; i++)
        TRY(follow_end(prover, &prover->ends[i], holds));
    for (size_t i = 0; i < prover->end_count && *holds; i++)
        TRY(set_aside_if_lone(prover, &prover->ends[i]));
    for (size_t i = 0; i < prover->end_count && *holds; i++)
        TRY(check_way(prover, &prover->ends[i], holds));
    return MOORE_OK;
}

/* The straight or diagonal move that explains most of the next period. */
static moore_status guess_drift(struct prover *prover, struct point *best) {
    struct cell_set *moved = &prover->spare[0], *kept = &prover->spare[1];
    uint64_t most = 0;
    for (int d = 0; d < DIRECTION_COUNT; d++)
        for (int32_t length = 1; length <= prover->period; length++) {
            struct point drift = {length * directions[d].x, length * directions[d].y};
            TRY(stepper_spend(prover->stepper, prover->phases[0].count));
            TRY(cell_set_move(prover->stepper, moved, &prover->phases[0], drift));
            TRY(cell_set_combine(prover->stepper, kept, moved, SET_AND, &prover->phases[1]));
            uint64_t count = cell_set_population(kept);
            if (count > most) {
                most = count;
                *best = drift;
            }
        }
    return MOORE_OK;
}

/* A live cell beside an end comes back at the end's velocity. Between times it has an ancestor,
 * which is less than a period's travel from where it will be. */
static void find_witness(const struct prover *prover, struct track *witness) {
    struct cell_cursor cursor = {.set = &prover->phases[0]};
    for (struct point cell; cell_cursor_next(&cursor, &cell);)
        for (const struct end *end = prover->ends; end < prover->ends + prover->end_count; end++) {
            struct point shift = point_sum(end->velocity, prover->drift);
            if (!length_of(shift) ||
                !overlap(bounds_widen(end->bounds, prover->reach), point_bounds(cell)))
                continue;
            *witness = (struct track){.period = prover->period, .shift = shift};
            struct bounds around =
                bounds_widen(point_bounds(cell), prover->period + length_of(shift));
            for (int d = 0; d < DIRECTION_COUNT; d++)
                witness->fronts[d] = front_of(around, directions[d]);
            return;
        }
}

static moore_status prove(struct prover *prover, const struct cell_set *set,
                          struct growth *growth) {
    uint64_t populations[3];
    for (int i = 0; i < 3; i++) {
        TRY(cell_set_copy(prover->stepper, &prover->phases[i], i ? &prover->phases[i - 1] : set));
        for (int32_t age = 0; i && age < prover->period; age++)
            TRY(cell_set_step(prover->stepper, &prover->phases[i]));
        populations[i] = cell_set_population(&prover->phases[i]);
    }
    uint64_t gained = populations[1] - populations[0];
    if (populations[1] <= populations[0] || populations[2] != populations[1] + gained)
        return MOORE_OK;
    struct point drift = {0, 0};
    bool holds = false;
    TRY(prove_from_engine(prover, drift, &holds));
    if (!holds) {
        TRY(guess_drift(prover, &drift));
        TRY(prove_from_engine(prover, drift, &holds));
    }
    if (holds) {
        *growth = (struct growth){.period = prover->period, .cells = gained};
        find_witness(prover, &growth->witness);
    }
    return MOORE_OK;
}

moore_status growth_prove(struct stepper *stepper, const struct cell_set *set, int64_t period,
                          struct growth *growth) {
    *growth = (struct growth){0};
    struct prover prover = {.stepper = stepper, .period = (int32_t)period};
    moore_status status = prove(&prover, set, growth);
    for (int i = 0; i < 3; i++) {
        cell_set_release(stepper, &prover.phases[i]);
        cell_set_release(stepper, &prover.seen[i]);
        cell_set_release(stepper, &prover.spare[i]);
    }
    cell_set_release(stepper, &prover.changes[0]);
    cell_set_release(stepper, &prover.changes[1]);
    return status;
}
