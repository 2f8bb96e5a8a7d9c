/* A proof comes some time after the event. To date the event, the isolated parts are run backwards
 * along their tracks, and compared with a replay of the pattern, from one snapshot to the next. */
#include "reference/fate.h"

#include <assert.h>

struct replay {
    const struct fate *fate;
    struct stepper *stepper;
    bool is_whole; /* whether the parts must be all that lives */
    const struct part *parts;
    size_t part_count;

    /* Parts of one velocity never meet, in the past either, so they can be stepped as one. */
    struct parts groups;
    struct cell_set actual, predicted, surroundings, spare;
    uint64_t since, population;
};

static moore_status find_group(struct replay *replay, const struct track *track,
                               struct cell_set **cells) {
    struct parts *groups = &replay->groups;
    size_t i = 0;
    while (i < groups->count && track_compare(&groups->at[i].track, track) != 0)
        i++;
    if (i == groups->count) {
        TRY(parts_add(replay->stepper, groups));
        groups->at[i].track = *track;
    }
    *cells = &groups->at[i].cells;
    return MOORE_OK;
}

static moore_status rewind_parts(struct replay *replay, uint64_t generation) {
    int64_t age = -(int64_t)(replay->fate->examined - generation);
    parts_release(replay->stepper, &replay->groups);
    for (size_t i = 0; i < replay->part_count; i++) {
        const struct part *part = &replay->parts[i];
        struct cell_set *group = NULL;
        struct point shift;
        TRY(find_group(replay, &part->track, &group));
        TRY(part_at_age(replay->stepper, part, age, &replay->spare, &shift));
        TRY(cell_set_add_unsorted(replay->stepper, group, &replay->spare, shift));
    }
    for (size_t i = 0; i < replay->groups.count; i++)
        cell_set_sort(&replay->groups.at[i].cells);
    return MOORE_OK;
}

/* Keeps in `spare` the actual cells that are predicted ones or touch them. */
static moore_status crop_to_predicted(struct replay *replay) {
    replay->surroundings.count = 0;
    for (int i = 0; i < 9; i++)
        TRY(cell_set_add_unsorted(replay->stepper, &replay->surroundings, &replay->predicted,
                                  (struct point){i % 3 - 1, i / 3 - 1}));
    cell_set_sort(&replay->surroundings);
    return cell_set_combine(replay->stepper, &replay->spare, &replay->actual, SET_AND,
                            &replay->surroundings);
}

/* Compares one generation, and moves on to the next. */
static moore_status compare_and_step(struct replay *replay, bool *agrees) {
    replay->predicted.count = 0;
    for (size_t i = 0; i < replay->groups.count; i++) {
        struct cell_set *group = &replay->groups.at[i].cells;
        TRY(cell_set_combine(replay->stepper, &replay->spare, &replay->predicted, SET_OR, group));
        cell_set_swap(&replay->predicted, &replay->spare);
        TRY(cell_set_step(replay->stepper, group));
    }
    if (!replay->is_whole)
        TRY(crop_to_predicted(replay));
    *agrees =
        cell_set_equals(replay->is_whole ? &replay->actual : &replay->spare, &replay->predicted);
    return cell_set_step(replay->stepper, &replay->actual);
}

static moore_status search(struct replay *replay) {
    const struct fate *fate = replay->fate;
    uint64_t end = fate->examined;
    replay->population = fate->snapshots.at[0].population;
    for (size_t i = fate->snapshots.count; i-- > 0 && replay->since == 0;) {
        const struct snapshot *snapshot = &fate->snapshots.at[i];
        if (snapshot->generation >= end)
            continue;
        TRY(cell_set_copy(replay->stepper, &replay->actual, &snapshot->cells));
        TRY(rewind_parts(replay, snapshot->generation));
        for (uint64_t generation = snapshot->generation; generation < end; generation++) {
            bool agrees = false;
            TRY(compare_and_step(replay, &agrees));
            if (!agrees) {
                replay->since = generation + 1;
                replay->population = cell_set_population(&replay->actual);
            }
        }
        end = snapshot->generation;
    }
    return MOORE_OK;
}

static moore_status run_replay(struct replay *replay) {
    moore_status status = search(replay);
    parts_release(replay->stepper, &replay->groups);
    cell_set_release(replay->stepper, &replay->actual);
    cell_set_release(replay->stepper, &replay->predicted);
    cell_set_release(replay->stepper, &replay->surroundings);
    cell_set_release(replay->stepper, &replay->spare);
    return status;
}

moore_status fate_lifespan(const struct fate *fate, uint64_t *lifespan, uint64_t *population) {
    assert(fate->kind == FATE_SETTLED);
    struct replay replay = {fate, fate->stepper, .is_whole = true, .parts = fate->parts.at,
                            .part_count = fate->parts.count};
    TRY(run_replay(&replay));
    *lifespan = replay.since;
    *population = replay.population;
    return MOORE_OK;
}

moore_status fate_departure(const struct fate *fate, const struct part *part, uint64_t *departure) {
    assert(part->is_isolated);
    struct replay replay = {fate, fate->stepper, .parts = part, .part_count = 1};
    TRY(run_replay(&replay));
    *departure = replay.since;
    return MOORE_OK;
}
