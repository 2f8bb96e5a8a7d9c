/* A proof comes some time after the event. To date the event, the free parts are wound back along
 * their tracks, and compared with what really was, from one snapshot to the next. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "reference/fate.h"

struct replay {
    const struct fate *fate;
    struct stepper *stepper;
    bool is_whole; /* whether the parts must be all that lives */
    const struct part *parts;
    size_t part_count;

    /* Parts of one velocity never meet, in the past either, so they can be stepped as one. */
    struct parts fleets;
    struct cell_set real, ideal, halo, spare;
    uint64_t since, population;
};

static moore_status find_fleet(struct replay *replay, const struct track *track,
                               struct cell_set **cells) {
    struct parts *fleets = &replay->fleets;
    size_t i = 0;
    while (i < fleets->count && track_compare(&fleets->at[i].track, track) != 0)
        i++;
    if (i == fleets->count) {
        TRY(parts_add(replay->stepper, fleets));
        fleets->at[i].track = *track;
    }
    *cells = &fleets->at[i].cells;
    return MOORE_OK;
}

static moore_status wind_back(struct replay *replay, uint64_t generation) {
    int64_t age = -(int64_t)(replay->fate->examined - generation);
    parts_release(replay->stepper, &replay->fleets);
    for (size_t i = 0; i < replay->part_count; i++) {
        const struct part *part = &replay->parts[i];
        int64_t phase = wrap(age, part->track.period);
        int32_t laps = (int32_t)((age - phase) / part->track.period);
        struct cell_set *fleet = NULL;
        TRY(find_fleet(replay, &part->track, &fleet));
        TRY(cell_set_copy(replay->stepper, &replay->spare, &part->cells));
        while (phase--)
            TRY(cell_set_step(replay->stepper, &replay->spare));
        TRY(cell_set_pile(replay->stepper, fleet, &replay->spare,
                          (struct point){laps * part->track.shift.x, laps * part->track.shift.y}));
    }
    for (size_t i = 0; i < replay->fleets.count; i++)
        cell_set_tidy(&replay->fleets.at[i].cells);
    return MOORE_OK;
}

/* Keeps in `spare` the real cells that are ideal ones or touch them. */
static moore_status crop_to_ideal(struct replay *replay) {
    replay->halo.count = 0;
    for (int i = 0; i < 9; i++)
        TRY(cell_set_pile(replay->stepper, &replay->halo, &replay->ideal,
                          (struct point){i % 3 - 1, i / 3 - 1}));
    cell_set_tidy(&replay->halo);
    return cell_set_blend(replay->stepper, &replay->spare, &replay->real, BLEND_COMMON,
                          &replay->halo);
}

/* Compares one generation, and moves on to the next. */
static moore_status compare_and_step(struct replay *replay, bool *agrees) {
    replay->ideal.count = 0;
    for (size_t i = 0; i < replay->fleets.count; i++) {
        struct cell_set *fleet = &replay->fleets.at[i].cells;
        TRY(cell_set_blend(replay->stepper, &replay->spare, &replay->ideal, BLEND_UNION, fleet));
        cell_set_swap(&replay->ideal, &replay->spare);
        TRY(cell_set_step(replay->stepper, fleet));
    }
    if (!replay->is_whole)
        TRY(crop_to_ideal(replay));
    *agrees = cell_set_equals(replay->is_whole ? &replay->real : &replay->spare, &replay->ideal);
    return cell_set_step(replay->stepper, &replay->real);
}

static moore_status search(struct replay *replay) {
    const struct fate *fate = replay->fate;
    uint64_t end = fate->examined;
    replay->population = fate->snapshots[0].population;
    for (size_t i = fate->snapshot_count; i-- > 0 && replay->since == 0;) {
        const struct snapshot *snapshot = &fate->snapshots[i];
        if (snapshot->generation >= end)
            continue;
        TRY(cell_set_copy(replay->stepper, &replay->real, &snapshot->cells));
        TRY(wind_back(replay, snapshot->generation));
        for (uint64_t generation = snapshot->generation; generation < end; generation++) {
            bool agrees = false;
            TRY(compare_and_step(replay, &agrees));
            if (!agrees) {
                replay->since = generation + 1;
                replay->population = cell_set_population(&replay->real);
            }
        }
        end = snapshot->generation;
    }
    return MOORE_OK;
}

static moore_status run_replay(struct replay *replay) {
    moore_status status = search(replay);
    parts_release(replay->stepper, &replay->fleets);
    cell_set_release(replay->stepper, &replay->real);
    cell_set_release(replay->stepper, &replay->ideal);
    cell_set_release(replay->stepper, &replay->halo);
    cell_set_release(replay->stepper, &replay->spare);
    return status;
}

moore_status fate_lifespan(const struct fate *fate, uint64_t *lifespan, uint64_t *population) {
    struct replay replay = {fate, fate->stepper, .is_whole = true, .parts = fate->parts.at,
                            .part_count = fate->parts.count};
    TRY(run_replay(&replay));
    *lifespan = replay.since;
    *population = replay.population;
    return MOORE_OK;
}

moore_status fate_departure(const struct fate *fate, const struct part *part, uint64_t *departure) {
    struct replay replay = {fate, fate->stepper, .parts = part, .part_count = 1};
    TRY(run_replay(&replay));
    *departure = replay.since;
    return MOORE_OK;
}
