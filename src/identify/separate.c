/* Cells that touch, or that have a child together, form an island. Islands can affect each other in
 * only one way: by crowding a dead cell that some of them alone would bring to life. The objects
 * are the most groups of islands that can be made with no such birth in any group. */
#include "identify/separate.h"

#include "base/map.h"
#include "reference/sets.h"

/* A knot of more islands than this is left as one object. */
enum { KNOT_MAX = 12 };

/* The live cells around one cell. Islands are named by the index of a cell of the first phase. */
struct crowd {
    size_t islands[9];
    uint16_t blocks[9]; /* where each island's cells are */
    uint16_t count;
};

struct separator {
    struct stepper *stepper;
    struct listing first;
    struct sets islands, knots;
    struct map cells, around; /* a phase's islands by cell, and its crowds */
    struct crowd *crowds;     /* those that prevent a birth */
    size_t crowd_count, crowd_capacity;
};

static void crowd_add(struct crowd *crowd, size_t island, unsigned block) {
    unsigned i = 0;
    while (i < crowd->count && crowd->islands[i] != island)
        i++;
    crowd->count = (uint16_t)MAX(crowd->count, i + 1);
    crowd->islands[i] = island;
    crowd->blocks[i] |= (uint16_t)block;
}

/* Brings the names of the islands up to date. */
static void crowd_renew(struct separator *separator, struct crowd *crowd) {
    struct crowd old = *crowd;
    *crowd = (struct crowd){0};
    for (unsigned i = 0; i < old.count; i++)
        crowd_add(crowd, sets_root(&separator->islands, old.islands[i]), old.blocks[i]);
}

/* The block that the crowd's islands in the bit set `chosen` make alone. */
static unsigned crowd_block(const struct crowd *crowd, unsigned chosen) {
    unsigned block = 0;
    for (unsigned i = 0; i < crowd->count; i++)
        block |= chosen >> i & 1 ? crowd->blocks[i] : 0u;
    return block;
}

static bool prevents_birth(const struct separator *separator, const struct crowd *crowd) {
    for (unsigned chosen = 1; chosen < 1u << crowd->count; chosen++)
        if (separator->stepper->rule->next[crowd_block(crowd, chosen)])
            return true;
    return false;
}

static moore_status put_cell(struct separator *separator, struct map_key cell, size_t island) {
    size_t *value = map_obtain(&separator->cells, cell, separator->stepper->job->error);
    if (!value)
        return MOORE_OUT_OF_MEMORY;
    *value = island;
    return MOORE_OK;
}

static moore_status gather_crowds(struct separator *separator) {
    map_release(&separator->around);
    for (size_t i = 0; i < separator->cells.count; i++) {
        struct map_key cell = *map_key_at(&separator->cells, i);
        size_t island =
            sets_root(&separator->islands, *(size_t *)map_value_at(&separator->cells, i));
        for (int bit = 0; bit < 9; bit++) {
            struct map_key centre = {cell.a + bit % 3 - 1, cell.b + bit / 3 - 1};
            struct crowd *crowd =
                map_obtain(&separator->around, centre, separator->stepper->job->error);
            if (!crowd)
                return MOORE_OUT_OF_MEMORY;
            crowd_add(crowd, island, 1u << bit);
        }
    }
    return stepper_spend(separator->stepper, 4 * separator->around.count);
}

/* Steps the cells a generation, with their islands. */
static moore_status advance(struct separator *separator) {
    TRY(gather_crowds(separator));
    map_release(&separator->cells);
    for (size_t i = 0; i < separator->around.count; i++) {
        struct crowd *crowd = map_value_at(&separator->around, i);
        unsigned block = crowd_block(crowd, ~0u);
        bool will_live = separator->stepper->rule->next[block];
        if (will_live)
            TRY(put_cell(separator, *map_key_at(&separator->around, i), crowd->islands[0]));
        if (will_live || (block & BLOCK_CENTRE)) {
            for (unsigned j = 1; j < crowd->count; j++)
                sets_join(&separator->islands, crowd->islands[0], crowd->islands[j]);
        } else if (prevents_birth(separator, crowd)) {
            TRY(RESERVE(separator->stepper, separator->crowds, separator->crowd_capacity,
                        separator->crowd_count + 1));
            separator->crowds[separator->crowd_count++] = *crowd;
        }
    }
    return MOORE_OK;
}

static moore_status find_islands(struct separator *separator, const struct part *part) {
    TRY(cell_set_list(separator->stepper, &part->cells, &separator->first));
    struct points first = separator->first.cells;
    TRY(sets_reset(separator->stepper, &separator->islands, first.count));
    for (size_t i = 0; i < first.count; i++)
        TRY(put_cell(separator, (struct map_key){first.at[i].x, first.at[i].y}, i));
    for (int64_t age = 0; age < part->track.period; age++)
        TRY(advance(separator));
    struct point shift = part->track.shift;
    for (size_t i = 0; i < first.count; i++) {
        struct map_key again = {first.at[i].x + shift.x, first.at[i].y + shift.y};
        sets_join(&separator->islands, i, *(size_t *)map_find(&separator->cells, again));
    }
    return MOORE_OK;
}

/* Where just two islands prevent a birth, they belong together. Only the other crowds are kept. */
static void join_pairs(struct separator *separator) {
    for (size_t before = 0; before != separator->crowd_count;) {
        before = separator->crowd_count;
        separator->crowd_count = 0;
        for (size_t i = 0; i < before; i++) {
            struct crowd crowd = separator->crowds[i];
            crowd_renew(separator, &crowd);
            if (!prevents_birth(separator, &crowd))
                continue;
            if (crowd.count == 2)
                sets_join(&separator->islands, crowd.islands[0], crowd.islands[1]);
            else
                separator->crowds[separator->crowd_count++] = crowd;
        }
    }
}

/* Islands that share crowds, and which of their subsets, as bit sets, would cause a birth. */
struct knot {
    size_t islands[KNOT_MAX];
    unsigned count;
    bool is_unstable[1 << KNOT_MAX];
};

/* Returns false if the knot gets too large. */
static bool knot_add(struct knot *knot, const struct crowd *crowd, const struct rule *rule) {
    unsigned places[9] = {0};
    for (unsigned i = 0; i < crowd->count; i++) {
        while (places[i] < knot->count && knot->islands[places[i]] != crowd->islands[i])
            places[i]++;
        if (places[i] == KNOT_MAX)
            return false;
        knot->islands[places[i]] = crowd->islands[i];
        knot->count = MAX(knot->count, places[i] + 1);
    }
    for (unsigned subset = 0; subset < 1u << KNOT_MAX; subset++) {
        unsigned chosen = 0;
        for (unsigned i = 0; i < crowd->count; i++)
            chosen |= (subset >> places[i] & 1) << i;
        knot->is_unstable[subset] |= rule->next[crowd_block(crowd, chosen)];
    }
    return true;
}

/* Cuts a knot into the most stable groups, by solving each of its subsets in turn. */
static void knot_cut(const struct knot *knot, struct sets *islands) {
    uint8_t most[1 << KNOT_MAX] = {1};   /* the number of groups plus 1, or 0 if there is no way */
    uint16_t first[1 << KNOT_MAX] = {0}; /* the group that holds the subset's lowest island */
    unsigned all = (1u << knot->count) - 1;
    for (unsigned subset = 1; subset <= all; subset++)
        for (unsigned group = subset; group; group = (group - 1) & subset) {
            unsigned rest = most[subset ^ group];
            if ((group & subset & -subset) && !knot->is_unstable[group] && rest &&
                rest >= most[subset]) {
                most[subset] = (uint8_t)(rest + 1);
                first[subset] = (uint16_t)group;
            }
        }
    for (unsigned left = all; left; left ^= first[left])
        for (unsigned i = 0; i < knot->count; i++)
            if (first[left] >> i & 1)
                sets_join(islands, knot->islands[__builtin_ctz(left)], knot->islands[i]);
}

static moore_status cut_knots(struct separator *separator) {
    struct sets *knots = &separator->knots;
    struct crowd *crowds = separator->crowds, *end = crowds + separator->crowd_count;
    TRY(sets_reset(separator->stepper, knots, separator->first.cells.count));
    for (struct crowd *crowd = crowds; crowd < end; crowd++)
        for (unsigned i = 1; i < crowd->count; i++)
            sets_join(knots, crowd->islands[0], crowd->islands[i]);
    while (crowds < end) {
        TRY(stepper_spend(separator->stepper, (uint64_t)(end - crowds) + (1 << KNOT_MAX)));
        size_t root = sets_root(knots, crowds->islands[0]);
        struct crowd *mine = crowds;
        for (struct crowd *crowd = crowds; crowd < end; crowd++)
            if (sets_root(knots, crowd->islands[0]) == root) {
                struct crowd held = *crowd;
                *crowd = *crowds;
                *crowds++ = held;
            }
        struct knot knot = {0};
        bool fits = true;
        for (struct crowd *crowd = mine; crowd < crowds && fits; crowd++)
            fits = knot_add(&knot, crowd, separator->stepper->rule);
        if (fits)
            knot_cut(&knot, &separator->islands);
        for (struct crowd *crowd = mine; crowd < crowds && !fits; crowd++)
            for (unsigned i = 0; i < crowd->count; i++)
                sets_join(&separator->islands, root, crowd->islands[i]);
    }
    return MOORE_OK;
}

static moore_status separate(struct separator *separator, const struct part *part,
                             struct parts *objects) {
    struct stepper *stepper = separator->stepper;
    TRY(find_islands(separator, part));
    join_pairs(separator);
    if (separator->crowd_count)
        TRY(cut_knots(separator));
    TRY(parts_deal(stepper, &part->cells, separator->first.cells, &separator->islands, objects));
    for (size_t i = 0; i < objects->count; i++)
        TRY(part_observe(stepper, &objects->at[i], part->track.period));
    return MOORE_OK;
}

moore_status part_separate(struct stepper *stepper, const struct part *part,
                           struct parts *objects) {
    struct separator separator = {.stepper = stepper};
    map_init(&separator.cells, sizeof(size_t), &stepper->job->budget);
    map_init(&separator.around, sizeof(struct crowd), &stepper->job->budget);
    parts_release(stepper, objects);
    moore_status status = separate(&separator, part, objects);
    listing_release(stepper, &separator.first);
    sets_release(stepper, &separator.islands);
    sets_release(stepper, &separator.knots);
    map_release(&separator.cells);
    map_release(&separator.around);
    RELEASE(stepper, separator.crowds, separator.crowd_capacity);
    return status;
}
