/* Finding a cell set's parts, and what each does alone. */
#include "reference/parts.h"

#include <assert.h>
#include <string.h>

/* Ships leave long trails, so generations are gathered in batches before they join the rest. */
enum { BATCH = 32 };

void parts_release(struct stepper *stepper, struct parts *parts) {
    for (size_t i = 0; i < parts->capacity; i++)
        cell_set_release(stepper, &parts->at[i].cells);
    ARRAY_RELEASE(stepper->job, parts->owners);
    ARRAY_RELEASE(stepper->job, *parts);
}

moore_status parts_add(struct stepper *stepper, struct parts *parts) {
    TRY(ARRAY_RESERVE(stepper->job, *parts, parts->count + 1));
    struct part *part = &parts->at[parts->count++];
    *part = (struct part){.cells = {.at = part->cells.at, .capacity = part->cells.capacity}};
    return MOORE_OK;
}

static moore_status unite(struct splitter *splitter, struct cell_set *whole,
                          const struct cell_set *more) {
    TRY(cell_set_combine(splitter->stepper, &splitter->spare, whole, SET_OR, more));
    cell_set_swap(whole, &splitter->spare);
    return stepper_spend(splitter->stepper, whole->count / 2);
}

/* Lists the envelope: every cell that is alive at some time in the window. */
static moore_status list_envelope(struct splitter *splitter, const struct cell_set *set,
                                  int64_t window) {
    TRY(cell_set_copy(splitter->stepper, &splitter->phase, set));
    splitter->batch.count = splitter->envelope.count = 0;
    for (int64_t age = 0;; age++) {
        TRY(unite(splitter, &splitter->batch, &splitter->phase));
        if (age % BATCH == BATCH - 1 || age == window) {
            TRY(unite(splitter, &splitter->envelope, &splitter->batch));
            splitter->batch.count = 0;
        }
        if (age == window)
            return cell_set_list(splitter->stepper, &splitter->envelope, &splitter->listed);
        TRY(cell_set_step(splitter->stepper, &splitter->phase));
    }
}

static bool comes_before(struct point a, struct point b) {
    return a.y * (INT64_C(1) << 32) + a.x < b.y * (INT64_C(1) << 32) + b.x;
}

/* The cells of a row that are each in range of the next form a run, which looks up as one. */
static void join_cells_in_range(struct union_find *groups, struct points cells) {
    size_t cursors[INTERACTION_RANGE + 1] = {0};
    for (size_t start = 0, end = 1; start < cells.count; start = end++) {
        struct point first = cells.at[start], last = first;
        for (; end < cells.count && cells.at[end].y == last.y &&
               cells.at[end].x - last.x <= INTERACTION_RANGE;
             last = cells.at[end++])
            union_find_join(groups, start, end);
        for (int up = 1; up <= INTERACTION_RANGE; up++) {
            struct point left = {first.x - INTERACTION_RANGE, first.y - up};
            struct point right = {last.x + INTERACTION_RANGE, left.y};
            while (comes_before(cells.at[cursors[up]], left))
                cursors[up]++;
            for (size_t i = cursors[up]; !comes_before(right, cells.at[i]); i++)
                union_find_join(groups, start, i);
        }
    }
}

moore_status parts_add_groups(struct stepper *stepper, const struct cell_set *set,
                              struct points listed, struct union_find *groups,
                              struct parts *parts) {
    TRY(ARRAY_RESERVE(stepper->job, parts->owners, listed.count + 1));
    memset(parts->owners.at, 0, listed.count * sizeof *parts->owners.at);
    struct cell_cursor cursor = {.set = set};
    struct point cell;
    for (size_t i = 0; cell_cursor_next(&cursor, &cell);) {
        while (comes_before(listed.at[i], cell))
            i++;
        size_t *owner = &parts->owners.at[union_find_root(groups, i)];
        if (!*owner) {
            TRY(parts_add(stepper, parts));
            *owner = parts->count;
        }
        TRY(cell_set_append(stepper, &parts->at[*owner - 1].cells, cell));
    }
    return stepper_spend(stepper, 2 * listed.count);
}

moore_status splitter_split(struct splitter *splitter, const struct cell_set *set, int64_t window,
                            struct parts *parts) {
    parts->count = 0;
    parts->window = window;
    TRY(list_envelope(splitter, set, window));
    struct points listed = cell_list_points(&splitter->listed);
    TRY(union_find_reset(splitter->stepper, &splitter->groups, listed.count));
    join_cells_in_range(&splitter->groups, listed);
    return parts_add_groups(splitter->stepper, set, listed, &splitter->groups, parts);
}

void splitter_release(struct splitter *splitter) {
    struct stepper *stepper = splitter->stepper;
    cell_set_release(stepper, &splitter->phase);
    cell_set_release(stepper, &splitter->batch);
    cell_set_release(stepper, &splitter->envelope);
    cell_set_release(stepper, &splitter->spare);
    ARRAY_RELEASE(stepper->job, splitter->listed);
    union_find_release(stepper, &splitter->groups);
}

moore_status parts_split(struct stepper *stepper, const struct cell_set *set, int64_t window,
                         struct parts *parts) {
    parts_release(stepper, parts);
    struct splitter splitter = {.stepper = stepper};
    moore_status status = splitter_split(&splitter, set, window, parts);
    splitter_release(&splitter);
    return status;
}

static moore_status observe(struct stepper *stepper, struct part *part, int64_t window,
                            struct cell_set *phase) {
    TRY(cell_set_copy(stepper, phase, &part->cells));
    for (int64_t age = 1; age <= window && phase->count; age++) {
        struct point shift;
        TRY(cell_set_step(stepper, phase));
        if (cell_set_matches(&part->cells, phase, &shift))
            return track_measure(stepper, &part->cells, age, shift, &part->track);
    }
    part->is_active = true;
    cell_set_fronts(&part->cells, part->track.fronts);
    return MOORE_OK;
}

moore_status part_observe(struct stepper *stepper, struct part *part, int64_t window) {
    struct cell_set phase = {0};
    moore_status status = observe(stepper, part, window, &phase);
    cell_set_release(stepper, &phase);
    return status;
}

moore_status part_at_age(struct stepper *stepper, const struct part *part, int64_t age,
                         struct cell_set *cells, struct point *shift) {
    assert(!part->is_active);
    int64_t phase = wrap(age, part->track.period);
    int32_t periods = (int32_t)((age - phase) / part->track.period);
    *shift = (struct point){periods * part->track.shift.x, periods * part->track.shift.y};
    TRY(cell_set_copy(stepper, cells, &part->cells));
    while (phase--)
        TRY(cell_set_step(stepper, cells));
    return MOORE_OK;
}
