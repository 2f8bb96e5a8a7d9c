#include "puzzle/search/goal.h"

#include "base/error.h"

#include <stdlib.h>

void watch_release(struct watch *watch) {
    struct sheet *sheets[] = {&watch->alive, &watch->guess, &watch->phase, &watch->next,
                              &watch->start, &watch->first, &watch->rival, NULL};
    for (struct sheet **sheet = sheets; *sheet; sheet++)
        sheet_release(watch->desk, *sheet);
}

static bool is_within(const struct sheet *sheet, struct bounds zone, int64_t slack) {
    struct bounds bounds = sheet_bounds(sheet);
    return sheet_is_empty(sheet) ||
           (bounds.left + slack >= zone.left && bounds.right - slack <= zone.right &&
            bounds.top + slack >= zone.top && bounds.bottom - slack <= zone.bottom);
}

static size_t count_shared(struct points cells, struct points others) {
    size_t count = 0;
    for (size_t i = 0; i < cells.count; i++)
        count += points_hold(others, cells.at[i]);
    return count;
}

moore_status watch_move_back(struct watch *watch, const struct sheet *state, struct points *cells) {
    struct sheet moved = *state;
    moved.left -= watch->quest->puzzle->shift.x;
    moved.top -= watch->quest->puzzle->shift.y;
    TRY(sheet_list(watch->desk, &moved, cells));
    qsort(cells->at, cells->count, sizeof *cells->at, point_compare);
    return MOORE_OK;
}

static moore_status first_generation(struct watch *watch, struct points cells,
                                     struct sheet *first) {
    TRY(sheet_set(watch->desk, &watch->start, &watch->alive, cells));
    return sheet_advance(watch->desk, &watch->start, 1, first);
}

static moore_status report(struct watch *watch, struct points answer, uint64_t generation) {
    return record_answer(watch->quest->record, watch->quest->puzzle,
                         (struct entry){answer, generation}, watch->desk->job);
}

static moore_status try_guess(struct watch *watch, const struct sheet *state, uint64_t generation) {
    struct points guess;
    watch->has_guess = true;
    TRY(sheet_set(watch->desk, &watch->guess, state, (struct points){0}));
    TRY(watch_move_back(watch, state, &guess));
    TRY(first_generation(watch, watch->candidate, &watch->first));
    TRY(first_generation(watch, guess, &watch->rival));
    return sheet_equals(&watch->first, &watch->rival) ? report(watch, guess, generation) : MOORE_OK;
}

static moore_status look_at(struct watch *watch, const struct sheet *state, uint64_t generation) {
    const struct quest *quest = watch->quest;
    if (!is_within(state, quest->zone_bounds, 0))
        return MOORE_OK;
    struct points cells, target = quest->puzzle->target;
    TRY(sheet_list(watch->desk, state, &cells));
    bool is_transport = quest->puzzle->goal == GOAL_TRANSPORT;
    if (is_transport && (cells.count == 0 || cells.count > quest->max_population))
        return MOORE_OK;
    if (count_shared(cells, quest->zone) < cells.count)
        return MOORE_OK;
    if (is_transport)
        return try_guess(watch, state, generation);
    watch->has_met = count_shared(cells, target) == target.count;
    return watch->has_met ? report(watch, watch->candidate, generation) : MOORE_OK;
}

moore_status watch_leap(struct watch *watch, const struct sheet *before, uint64_t generation,
                        unsigned length, const struct sheet *after) {
    /* Nothing spreads faster than a cell a generation, so most leaps need no closer look. */
    if (!is_within(after, watch->quest->zone_bounds, length - 1))
        return MOORE_OK;
    for (unsigned i = 1; i <= length && !watch->has_met; i++) {
        TRY(sheet_advance(watch->desk, i == 1 ? before : &watch->phase, 1, &watch->next));
        sheet_swap(&watch->phase, &watch->next);
        TRY(look_at(watch, &watch->phase, generation + i));
    }
    return MOORE_OK;
}
