/* Finding a cell set's parts, and what each does alone. */
#include "reference/parts.h"

#include <assert.h>

/* Ships leave long trails, so generations are gathered in batches before they join the rest. */
enum { BATCH = 32 };

struct splitter {
    struct stepper *stepper;
    struct cell_set phase, batch, envelope, spare;
    struct cell_list listed;
    struct union_find groups;
};

void parts_release(struct stepper *stepper, struct parts *parts) {
    for (size_t i = 0; i < parts->count; i++)
        cell_set_release(stepper, &parts->at[i].cells);
    ARRAY_RELEASE(stepper->job, *parts);
}

moore_status parts_add(struct stepper *stepper, struct parts *parts) {
    return ARRAY_APPEND(stepper->job, *parts, (struct part){0});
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
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

static void join_cells_in_range(struct union_find *groups, struct points cells) {
    size_t cursors[INTERACTION_RANGE + 1] = {0};
    for (size_t i = 0; i < cells.count; i++)
        for (int up = 0; up <= INTERACTION_RANGE; up++) {
            struct point first = {cells.at[i].x - INTERACTION_RANGE, cells.at[i].y - up};
            struct point last = {cells.at[i].x + INTERACTION_RANGE, first.y};
            while (comes_before(cells.at[cursors[up]], first))
                cursors[up]++;
            for (size_t j = cursors[up]; j < i && !comes_before(last, cells.at[j]); j++)
                union_find_join(groups, i, j);
        }
}

static moore_status add_groups(struct stepper *stepper, const struct cell_set *set,
                               struct points listed, struct union_find *groups, size_t *owners,
                               struct parts *parts) {
    struct cell_cursor cursor = {.set = set};
    struct point cell;
    for (size_t i = 0; cell_cursor_next(&cursor, &cell);) {
        while (comes_before(listed.at[i], cell))
            i++;
        size_t *owner = &owners[union_find_root(groups, i)];
        if (!*owner) {
            TRY(parts_add(stepper, parts));
            *owner = parts->count;
        }
        TRY(cell_set_append(stepper, &parts->at[*owner - 1].cells, cell));
    }
    return stepper_spend(stepper, 2 * listed.count);
}

moore_status parts_add_groups(struct stepper *stepper, const struct cell_set *set,
                              struct points listed, struct union_find *groups,
                              struct parts *parts) {
    ARRAY(size_t) owners = {0}; /* for the root of each group, its part's index plus 1 */
    TRY(ARRAY_RESERVE(stepper->job, owners, listed.count + 1));
    moore_status status = add_groups(stepper, set, listed, groups, owners.at, parts);
    ARRAY_RELEASE(stepper->job, owners);
    return status;
}

static moore_status split(struct splitter *splitter, const struct cell_set *set,
                          struct parts *parts) {
    TRY(list_envelope(splitter, set, parts->window));
    struct points listed = cell_list_points(&splitter->listed);
    TRY(union_find_reset(splitter->stepper, &splitter->groups, listed.count));
    join_cells_in_range(&splitter->groups, listed);
    return parts_add_groups(splitter->stepper, set, listed, &splitter->groups, parts);
}

moore_status parts_split(struct stepper *stepper, const struct cell_set *set, int64_t window,
                         struct parts *parts) {
    parts_release(stepper, parts);
    parts->window = window;
    struct splitter splitter = {.stepper = stepper};
    moore_status status = split(&splitter, set, parts);
    cell_set_release(stepper, &splitter.phase);
    cell_set_release(stepper, &splitter.batch);
    cell_set_release(stepper, &splitter.envelope);
    cell_set_release(stepper, &splitter.spare);
    ARRAY_RELEASE(stepper->job, splitter.listed);
    union_find_release(stepper, &splitter.groups);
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
