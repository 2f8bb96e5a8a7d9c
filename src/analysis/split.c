/* Finding a world's parts, and what each does alone. */
#include "analysis/parts.h"

/* Ships leave long trails, so generations are gathered in batches before they join the rest. */
enum { BATCH = 32 };

struct splitter {
    struct physics *physics;
    struct world phase, batch, trace, spare;
    struct listing traced;
    struct sets sets;
};

void parts_release(struct physics *physics, struct parts *parts) {
    for (size_t i = 0; i < parts->count; i++)
        world_release(physics, &parts->at[i].cells);
    RELEASE(physics, parts->at, parts->capacity);
    *parts = (struct parts){0};
}

moore_status parts_add(struct physics *physics, struct parts *parts) {
    TRY(RESERVE(physics, parts->at, parts->capacity, parts->count + 1));
    parts->count++;
    return MOORE_OK;
}

static moore_status absorb(struct splitter *splitter, struct world *whole,
                           const struct world *more) {
    TRY(world_blend(splitter->physics, &splitter->spare, whole, BLEND_UNION, more));
    world_swap(whole, &splitter->spare);
    return physics_spend(splitter->physics, whole->count / 2);
}

/* Lists every cell that is alive at some time in the window. */
static moore_status trace(struct splitter *splitter, const struct world *world, int64_t window) {
    TRY(world_copy(splitter->physics, &splitter->phase, world));
    for (int64_t age = 0;; age++) {
        TRY(absorb(splitter, &splitter->batch, &splitter->phase));
        if (age % BATCH == BATCH - 1 || age == window) {
            TRY(absorb(splitter, &splitter->trace, &splitter->batch));
            splitter->batch.count = 0;
        }
        if (age == window)
            return world_list(splitter->physics, &splitter->trace, &splitter->traced);
        TRY(world_step(splitter->physics, &splitter->phase));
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

static moore_status deal(struct physics *physics, const struct world *world, struct points listed,
                         struct sets *sets, size_t *owners, struct parts *parts) {
    struct tour tour = {.world = world};
    struct point cell;
    for (size_t i = 0; tour_next(&tour, &cell);) {
        while (comes_before(listed.at[i], cell))
            i++;
        size_t *owner = &owners[sets_root(sets, i)];
        if (!*owner) {
            TRY(parts_add(physics, parts));
            *owner = parts->count;
        }
        TRY(world_append(physics, &parts->at[*owner - 1].cells, cell));
    }
    return physics_spend(physics, 2 * listed.count);
}

moore_status parts_deal(struct physics *physics, const struct world *world, struct points listed,
                        struct sets *sets, struct parts *parts) {
    size_t *owners = NULL, capacity = 0; /* for the root of each set, its part's index plus 1 */
    TRY(RESERVE(physics, owners, capacity, listed.count));
    moore_status status = deal(physics, world, listed, sets, owners, parts);
    RELEASE(physics, owners, capacity);
    return status;
}

static moore_status split(struct splitter *splitter, const struct world *world,
                          struct parts *parts) {
    TRY(trace(splitter, world, parts->window));
    struct points traced = splitter->traced.cells;
    TRY(sets_reset(splitter->physics, &splitter->sets, traced.count));
    join_cells_in_range(&splitter->sets, traced);
    return parts_deal(splitter->physics, world, traced, &splitter->sets, parts);
}

moore_status parts_split(struct physics *physics, const struct world *world, int64_t window,
                         struct parts *parts) {
    parts_release(physics, parts);
    parts->window = window;
    struct splitter splitter = {.physics = physics};
    moore_status status = split(&splitter, world, parts);
    world_release(physics, &splitter.phase);
    world_release(physics, &splitter.batch);
    world_release(physics, &splitter.trace);
    world_release(physics, &splitter.spare);
    listing_release(physics, &splitter.traced);
    sets_release(physics, &splitter.sets);
    return status;
}

static moore_status observe(struct physics *physics, struct part *part, int64_t window,
                            struct world *phase) {
    TRY(world_copy(physics, phase, &part->cells));
    for (int64_t age = 1; age <= window && phase->count; age++) {
        struct point shift;
        TRY(world_step(physics, phase));
        if (world_matches(&part->cells, phase, &shift))
            return track_plot(physics, &part->cells, age, shift, &part->track);
    }
    part->is_restless = true;
    world_fronts(&part->cells, part->track.fronts);
    return MOORE_OK;
}

moore_status part_observe(struct physics *physics, struct part *part, int64_t window) {
    struct world phase = {0};
    moore_status status = observe(physics, part, window, &phase);
    world_release(physics, &phase);
    return status;
}
