#include "reference/fate.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <assert.h>

/* Brief examinations come often, and see the commonest periods. At each power of two comes a
 * thorough one, which looks further ahead as the cell set gets older, so any period is seen in the
 * end and the cost stays a fixed share of the run's. */
enum { BRIEF_WINDOW = 6, SHORTEST_GAP = 32, POPULATIONS_KEPT = 1 << 18 };

static moore_status take_snapshot(struct fate *fate) {
    TRY(ARRAY_RESERVE(fate->stepper->job, fate->snapshots, fate->snapshots.count + 1));
    if (fate->generation == fate->next_thorough) {
        fate->last_thorough = fate->snapshots.count;
        fate->next_thorough = MIN(MAX(2 * fate->generation, (uint64_t)SHORTEST_GAP), fate->last);
    }
    struct snapshot *snapshot = &fate->snapshots.at[fate->snapshots.count++];
    snapshot->generation = fate->generation;
    snapshot->population = cell_set_population(&fate->now);
    fate->next_examination =
        MIN(fate->generation + SHORTEST_GAP + fate->generation / 8, fate->next_thorough);
    return cell_set_copy(fate->stepper, &snapshot->cells, &fate->now);
}

moore_status fate_start(struct fate *fate, struct stepper *stepper, struct cell_set *start,
                        uint64_t last, bool seeks_escapes) {
    *fate = (struct fate){.stepper = stepper,
                          .last = MIN(last, (uint64_t)CELL_SET_MAX_STEPS),
                          .seeks_escapes = seeks_escapes,
                          .kind = start->count ? FATE_UNKNOWN : FATE_SETTLED};
    cell_set_swap(&fate->now, start);
    return take_snapshot(fate);
}

void fate_release(struct fate *fate) {
    struct stepper *stepper = fate->stepper;
    if (!stepper)
        return;
    cell_set_release(stepper, &fate->now);
    parts_release(stepper, &fate->parts);
    for (size_t i = 0; i < fate->snapshots.count; i++)
        cell_set_release(stepper, &fate->snapshots.at[i].cells);
    ARRAY_RELEASE(stepper->job, fate->snapshots);
    ARRAY_RELEASE(stepper->job, fate->populations);
}

static moore_status prove_by_parts(struct fate *fate, int64_t window, bool seeks_escapes) {
    struct stepper *stepper = fate->stepper;
    struct parts *parts = &fate->parts;
    TRY(parts_split(stepper, &fate->now, window, parts));
    for (size_t i = 0; i < parts->count; i++) {
        TRY(part_observe(stepper, &parts->at[i], window));
        if (parts->at[i].is_active && !seeks_escapes)
            return MOORE_OK;
    }
    bool is_settled = false;
    TRY(parts_prove_settled(stepper, parts, &is_settled));
    if (is_settled)
        fate->kind = FATE_SETTLED;
    return !is_settled && seeks_escapes ? parts_prove_escapes(stepper, parts) : MOORE_OK;
}

/* The shortest step at which each of the latest populations goes on in a straight line from the two
 * before it, or 0. The lines may differ in slope, since the ships of a stream gain cells together.
 */
static size_t population_period(const uint64_t *counts, size_t length) {
    for (size_t step = 1; step <= length / 4; step++) {
        size_t i = length - 1;
        while (i >= length / 2 && counts[i] + counts[i - 2 * step] == 2 * counts[i - step])
            i--;
        if (i < length / 2)
            return counts[length - 1] > counts[length - 1 - step] ? step : 0;
    }
    return 0;
}

/* The true period is a multiple of the population's: a glider's or a blinker's does not show. */
static moore_status try_to_prove_growth(struct fate *fate) {
    static const size_t multiples[] = {1, 2, 4, 3, 5, 6, 7, 8, 10, 12};
    size_t period = population_period(fate->populations.at, fate->populations.count);
    if (period == 0)
        return MOORE_OK;
    for (size_t i = 0; i < LENGTH(multiples); i++) {
        struct growth growth = {0};
        if (multiples[i] * period <= fate->generation / 8)
            TRY(growth_prove(fate->stepper, &fate->now, (int64_t)(multiples[i] * period), &growth));
        if (!(fate->seeks_escapes ? growth.witness.period : growth.period))
            continue;
        /* The same rate, over the population's period, as Catagolue gives it. */
        if (growth.cells % multiples[i] == 0) {
            growth.cells /= multiples[i];
            growth.period = (int64_t)period;
        }
        fate->growth = growth;
        fate->kind = FATE_GROWS;
        break;
    }
    return MOORE_OK;
}

static moore_status examine(struct fate *fate) {
    fate->examined = fate->generation;
    bool is_thorough = fate->generation == fate->next_thorough;
    TRY(take_snapshot(fate));
    if (is_thorough) {
        int64_t window = (int64_t)fate->generation / 16;
        TRY(try_to_prove_growth(fate));
        fate->populations.count = 0;
        if (fate->kind == FATE_UNKNOWN && window > BRIEF_WINDOW)
            TRY(prove_by_parts(fate, window, false));
    }
    return fate->kind == FATE_SETTLED ? MOORE_OK
                                      : prove_by_parts(fate, BRIEF_WINDOW, fate->seeks_escapes);
}

/* If the whole set is an earlier one again, perhaps moved, it is one isolated part. The comparison
 * with the last thorough snapshot is Brent's cycle finding. base/cycle.h would keep a second copy
 * of that snapshot, and compares bytes, which change when a set moves. */
static moore_status check_for_repeat(struct fate *fate, const struct snapshot *earlier,
                                     uint64_t population) {
    struct point shift = {0, 0};
    if (fate->kind != FATE_UNKNOWN ||
        (population && (population != earlier->population ||
                        !cell_set_matches(&earlier->cells, &fate->now, &shift))))
        return MOORE_OK;
    parts_release(fate->stepper, &fate->parts);
    fate->examined = population ? earlier->generation : fate->generation;
    if (population) {
        TRY(parts_add(fate->stepper, &fate->parts));
        struct part *whole = fate->parts.at;
        whole->is_isolated = true;
        TRY(cell_set_copy(fate->stepper, &whole->cells, &earlier->cells));
        TRY(track_measure(fate->stepper, &whole->cells,
                          (int64_t)(fate->generation - earlier->generation), shift, &whole->track));
    }
    fate->kind = FATE_SETTLED;
    return MOORE_OK;
}

moore_status fate_step(struct fate *fate) {
    struct job *job = fate->stepper->job;
    assert(fate->generation <= fate->last);
    if (fate->generation == fate->last)
        return FAIL(job->error, MOORE_TIMED_OUT, "the limit on generations was reached");
    TRY(cell_set_step(fate->stepper, &fate->now));
    fate->generation++;
    if (fate->stepper->reports_progress)
        job->progress.done = (double)fate->generation;
    if (fate->kind != FATE_UNKNOWN)
        return MOORE_OK;
    uint64_t population = cell_set_population(&fate->now);
    TRY(check_for_repeat(fate, &fate->snapshots.at[0], population));
    TRY(check_for_repeat(fate, &fate->snapshots.at[fate->last_thorough], population));
    if (fate->next_thorough - fate->generation <= POPULATIONS_KEPT)
        TRY(ARRAY_APPEND(job, fate->populations, population));
    bool is_due = fate->kind == FATE_UNKNOWN && fate->generation == fate->next_examination;
    return is_due ? examine(fate) : MOORE_OK;
}
