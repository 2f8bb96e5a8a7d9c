/* Finding a cell set's parts, and what each does alone. */
#include "reference/parts.h"

/* Ships leave long trails, so generations are gathered in batches before they join the rest. */
enum { BATCH = 32 };

struct splitter {
    struct stepper *stepper;
    struct cell_set phase, batch, trace, spare;
    struct listing traced;
    struct sets sets;
};

void parts_release(struct stepper *stepper, struct parts *parts) {
    for (size_t i = 0; i < parts->count; i++)
        cell_set_release(stepper, &parts->at[i].cells);
    RELEASE(stepper, parts->at, parts->capacity);
    *parts = (struct parts){0};
}

moore_status parts_add(struct stepper *stepper, struct parts *parts) {
    TRY(RESERVE(stepper, parts->at, parts->capacity, parts->count + 1));
    parts->count++;
    return MOORE_OK;
}

static moore_status absorb(struct splitter *splitter, struct cell_set *whole,
                           const struct cell_set *more) {
    TRY(cell_set_blend(splitter->stepper, &splitter->spare, whole, BLEND_UNION, more));
    cell_set_swap(whole, &splitter->spare);
    return stepper_spend(splitter->stepper, whole->count / 2);
}

/* Lists every cell that is alive at some time in the window. */
static moore_status trace(struct splitter *splitter, const struct cell_set *set, int64_t window) {
    TRY(cell_set_copy(splitter->stepper, &splitter->phase, set));
    for (int64_t age = 0;; age++) {
        TRY(absorb(splitter, &splitter->batch, &splitter->phase));
        if (age % BATCH == BATCH - 1 || age == window) {
            TRY(absorb(splitter, &splitter->trace, &splitter->batch));
            splitter->batch.count = 0;
        }
        if (age == window)
            return cell_set_list(splitter->stepper, &splitter->trace, &splitter->traced);
        TRY(cell_set_step(splitter->stepper, &splitter->phase));
    }
}

static bool comes_before(struct point a, struct point b) {
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

static void join_cells_in_range(struct sets *sets, struct points cells) {
    size_t cursors[INTERACTION_RANGE + 1] = {0};
    for (size_t i = 0; i < cells.count; i++)
        for (int up = 0; up <= INTERACTION_RANGE; up++) {
            struct point first = {cells.at[i].x - INTERACTION_RANGE, cells.at[i].y - up};
            struct point last = {cells.at[i].x + INTERACTION_RANGE, first.y};
            while (comes_before(cells.at[cursors[up]], first))
                cursors[up]++;
            for (size_t j = cursors[up]; j < i && !comes_before(last, cells.at[j]); j++)
                sets_join(sets, i, j);
        }
}

static moore_status deal(struct stepper *stepper, const struct cell_set *set, struct points listed,
                         struct sets *sets, size_t *owners, struct parts *parts) {
    struct cell_cursor cursor = {.set = set};
    struct point cell;
    for (size_t i = 0; cell_cursor_next(&cursor, &cell);) {
        while (comes_before(listed.at[i], cell))
            i++;
        size_t *owner = &owners[sets_root(sets, i)];
        if (!*owner) {
            TRY(parts_add(stepper, parts));
            *owner = parts->count;
        }
        TRY(cell_set_append(stepper, &parts->at[*owner - 1].cells, cell));
    }
    return stepper_spend(stepper, 2 * listed.count);
}

moore_status parts_deal(struct stepper *stepper, const struct cell_set *set, struct points listed,
                        struct sets *sets, struct parts *parts) {
    size_t *owners = NULL, capacity = 0; /* for the root of each set, its part's index plus 1 */
    TRY(RESERVE(stepper, owners, capacity, listed.count));
    moore_status status = deal(stepper, set, listed, sets, owners, parts);
    RELEASE(stepper, owners, capacity);
    return status;
}

static moore_status split(struct splitter *splitter, const struct cell_set *set,
                          struct parts *parts) {
    TRY(trace(splitter, set, parts->window));
    struct points traced = splitter->traced.cells;
    TRY(sets_reset(splitter->stepper, &splitter->sets, traced.count));
    join_cells_in_range(&splitter->sets, traced);
    return parts_deal(splitter->stepper, set, traced, &splitter->sets, parts);
}

moore_status parts_split(struct stepper *stepper, const struct cell_set *set, int64_t window,
                         struct parts *parts) {
    parts_release(stepper, parts);
    parts->window = window;
    struct splitter splitter = {.stepper = stepper};
    moore_status status = split(&splitter, set, parts);
    cell_set_release(stepper, &splitter.phase);
    cell_set_release(stepper, &splitter.batch);
    cell_set_release(stepper, &splitter.trace);
    cell_set_release(stepper, &splitter.spare);
    listing_release(stepper, &splitter.traced);
    sets_release(stepper, &splitter.sets);
    return status;
}

static moore_status observe(struct stepper *stepper, struct part *part, int64_t window,
                            struct cell_set *phase) {
    TRY(cell_set_copy(stepper, phase, &part->cells));
    for (int64_t age = 1; age <= window && phase->count; age++) {
        struct point shift;
        TRY(cell_set_step(stepper, phase));
        if (cell_set_matches(&part->cells, phase, &shift))
            return track_plot(stepper, &part->cells, age, shift, &part->track);
    }
    part->is_restless = true;
    cell_set_fronts(&part->cells, part->track.fronts);
    return MOORE_OK;
}

moore_status part_observe(struct stepper *stepper, struct part *part, int64_t window) {
    struct cell_set phase = {0};
    moore_status status = observe(stepper, part, window, &phase);
    cell_set_release(stepper, &phase);
    return status;
}
