#include "reference/fate.h"

#include "base/arithmetic.h"
#include "base/error.h"

/* Brief examinations come often, and see the commonest periods. At each power of two comes a
 * thorough one, which looks further ahead as the cell set gets older, so any period is seen in the
 * end and the cost stays a fixed share of the run's. */
enum { BRIEF_WINDOW = 6, SHORTEST_GAP = 32, POPULATIONS_KEPT = 1 << 18 };

static moore_status take_snapshot(struct fate *fate) {
    TRY(RESERVE(fate->stepper, fate->snapshots, fate->snapshot_capacity, fate->snapshot_count + 1));
    if (fate->generation == fate->milestone) {
        fate->anchor = fate->snapshot_count;
        fate->milestone = MIN(MAX(2 * fate->generation, (uint64_t)SHORTEST_GAP), fate->last);
    }
    struct snapshot *snapshot = &fate->snapshots[fate->snapshot_count++];
    snapshot->generation = fate->generation;
    snapshot->population = cell_set_population(&fate->now);
    fate->next_examination =
        MIN(fate->generation + SHORTEST_GAP + fate->generation / 8, fate->milestone);
    return cell_set_copy(fate->stepper, &snapshot->cells, &fate->now);
}

moore_status fate_start(struct fate *fate, struct stepper *stepper, struct cell_set *start,
                        uint64_t last, bool seeks_escapes) {
    *fate = (struct fate){.stepper = stepper,
                          .last = MIN(last, (uint64_t)CELL_SET_AGE),
                          .seeks_escapes = seeks_escapes,
                          .outlook = start->count ? OUTLOOK_OPEN : OUTLOOK_SETTLED};
    cell_set_swap(&fate->now, start);
    return take_snapshot(fate);
}

void fate_release(struct fate *fate) {
    struct stepper *stepper = fate->stepper;
    if (!stepper)
        return;
    cell_set_release(stepper, &fate->now);
    parts_release(stepper, &fate->parts);
    for (size_t i = 0; i < fate->snapshot_count; i++)
        cell_set_release(stepper, &fate->snapshots[i].cells);
    RELEASE(stepper, fate->snapshots, fate->snapshot_capacity);
    RELEASE(stepper, fate->populations, fate->population_capacity);
}

static moore_status survey(struct fate *fate, int64_t window, bool seeks_escapes) {
    struct stepper *stepper = fate->stepper;
    struct parts *parts = &fate->parts;
    TRY(parts_split(stepper, &fate->now, window, parts));
    for (size_t i = 0; i < parts->count; i++) {
        TRY(part_observe(stepper, &parts->at[i], window));
        if (parts->at[i].is_restless && !seeks_escapes)
            return MOORE_OK;
    }
    bool is_settled = false;
    TRY(parts_prove_settled(stepper, parts, &is_settled));
    if (is_settled)
        fate->outlook = OUTLOOK_SETTLED;
    return !is_settled && seeks_escapes ? parts_prove_escapes(stepper, parts) : MOORE_OK;
}

/* The shortest step at which each of the latest populations goes on in a straight line from the two
 * before it, or 0. The lines may differ in slope, since the ships of a stream swell together. */
static size_t find_rhythm(const uint64_t *counts, size_t length) {
    for (size_t step = 1; step <= length / 4; step++) {
        size_t i = length - 1;
        while (i >= length / 2 && counts[i] + counts[i - 2 * step] == 2 * counts[i - step])
            i--;
        if (i < length / 2)
            return counts[length - 1] > counts[length - 1 - step] ? step : 0;
    }
    return 0;
}

/* The true period is a multiple of the rhythm: a glider's or a blinker's does not show in it. */
static moore_status seek_growth(struct fate *fate) {
    static const size_t multiples[] = {1, 2, 4, 3, 5, 6, 7, 8, 10, 12};
    size_t rhythm = find_rhythm(fate->populations, fate->population_count);
    if (rhythm == 0)
        return MOORE_OK;
    for (size_t i = 0; i < LENGTH(multiples); i++) {
        struct growth growth = {0};
        if (multiples[i] * rhythm <= fate->generation / 8)
            TRY(growth_prove(fate->stepper, &fate->now, (int64_t)(multiples[i] * rhythm), &growth));
        if (!(fate->seeks_escapes ? growth.scout.period : growth.period))
            continue;
        /* The same rate, in the terms by which the gun is known. */
        if (growth.cells % multiples[i] == 0) {
            growth.cells /= multiples[i];
            growth.period = (int64_t)rhythm;
        }
        fate->growth = growth;
        fate->outlook = OUTLOOK_GROWING;
        break;
    }
    return MOORE_OK;
}

static moore_status examine(struct fate *fate) {
    fate->examined = fate->generation;
    bool is_thorough = fate->generation == fate->milestone;
    TRY(take_snapshot(fate));
    if (is_thorough) {
        int64_t window = (int64_t)fate->generation / 16;
        TRY(seek_growth(fate));
        fate->population_count = 0;
        if (fate->outlook == OUTLOOK_OPEN && window > BRIEF_WINDOW)
            TRY(survey(fate, window, false));
    }
    return fate->outlook == OUTLOOK_SETTLED ? MOORE_OK
                                            : survey(fate, BRIEF_WINDOW, fate->seeks_escapes);
}

/* If the whole cell set is an earlier one again, it is one free part. */
static moore_status notice_return(struct fate *fate, const struct snapshot *earlier,
                                  uint64_t population) {
    struct point shift = {0, 0};
    if (fate->outlook != OUTLOOK_OPEN ||
        (population && (population != earlier->population ||
                        !cell_set_matches(&earlier->cells, &fate->now, &shift))))
        return MOORE_OK;
    parts_release(fate->stepper, &fate->parts);
    fate->examined = population ? earlier->generation : fate->generation;
    if (population) {
        TRY(parts_add(fate->stepper, &fate->parts));
        struct part *whole = fate->parts.at;
        whole->is_free = true;
        TRY(cell_set_copy(fate->stepper, &whole->cells, &earlier->cells));
        TRY(track_plot(fate->stepper, &whole->cells,
                       (int64_t)(fate->generation - earlier->generation), shift, &whole->track));
    }
    fate->outlook = OUTLOOK_SETTLED;
    return MOORE_OK;
}

moore_status fate_step(struct fate *fate) {
    struct job *job = fate->stepper->job;
    if (fate->generation == fate->last)
        return FAIL(job->error, MOORE_TIMED_OUT, "the limit on generations was reached");
    TRY(cell_set_step(fate->stepper, &fate->now));
    fate->generation++;
    if (fate->stepper->counts_generations)
        job->progress.done = (double)fate->generation;
    if (fate->outlook != OUTLOOK_OPEN)
        return MOORE_OK;
    uint64_t population = cell_set_population(&fate->now);
    TRY(notice_return(fate, &fate->snapshots[0], population));
    TRY(notice_return(fate, &fate->snapshots[fate->anchor], population));
    if (fate->milestone - fate->generation <= POPULATIONS_KEPT) {
        TRY(RESERVE(fate->stepper, fate->populations, fate->population_capacity,
                    fate->population_count + 1));
        fate->populations[fate->population_count++] = population;
    }
    bool is_due = fate->outlook == OUTLOOK_OPEN && fate->generation == fate->next_examination;
    return is_due ? examine(fate) : MOORE_OK;
}
