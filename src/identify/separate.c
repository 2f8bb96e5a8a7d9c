/* Cells that touch, or that have a child together, form an island. Islands can affect each other in
 * only one way: by overcrowding a dead cell that some of them alone would bring to life. The
 * objects are the most groups of islands that can be made with no such birth in any group. */
#include "identify/separate.h"

#include "base/map.h"
#include "reference/union_find.h"

#include <assert.h>

/* A component of more islands than this is left as one object. */
enum { COMPONENT_MAX = 12 };

/* The live cells around one cell. Islands are named by the index of a cell of the first phase. */
struct vicinity {
    size_t islands[9];
    uint16_t blocks[9]; /* where each island's cells are */
    uint16_t count;
};

struct separator {
    struct stepper *stepper;
    struct cell_list first;
    struct union_find islands, components;
    struct map cells, around;          /* a phase's islands by cell, and its vicinities */
    ARRAY(struct vicinity) vicinities; /* those that prevent a birth */
};

static void vicinity_add(struct vicinity *vicinity, size_t island, unsigned block) {
    unsigned i = 0;
    while (i < vicinity->count && vicinity->islands[i] != island)
        i++;
    vicinity->count = (uint16_t)MAX(vicinity->count, i + 1);
    vicinity->islands[i] = island;
    vicinity->blocks[i] |= (uint16_t)block;
}

/* Brings the names of the islands up to date. */
static void vicinity_rename(struct separator *separator, struct vicinity *vicinity) {
    struct vicinity old = *vicinity;
    *vicinity = (struct vicinity){0};
    for (unsigned i = 0; i < old.count; i++)
        vicinity_add(vicinity, union_find_root(&separator->islands, old.islands[i]), old.blocks[i]);
}

/* The block that the vicinity's islands in the bit set `chosen` make alone. */
static unsigned vicinity_block(const struct vicinity *vicinity, unsigned chosen) {
    unsigned block = 0;
    for (unsigned i = 0; i < vicinity->count; i++)
        block |= chosen >> i & 1 ? vicinity->blocks[i] : 0u;
    return block;
}

static bool prevents_birth(const struct separator *separator, const struct vicinity *vicinity) {
    for (unsigned chosen = 1; chosen < 1u << vicinity->count; chosen++)
        if (separator->stepper->rule->next[vicinity_block(vicinity, chosen)])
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

/* Empties a map, but keeps its memory for the next generation. */
static bool is_never_kept(void *context, size_t index) {
    (void)context, (void)index;
    return false;
}

static moore_status gather_vicinities(struct separator *separator) {
    map_keep(&separator->around, is_never_kept, NULL);
    for (size_t i = 0; i < separator->cells.count; i++) {
        struct map_key cell = *map_key_at(&separator->cells, i);
        size_t island =
            union_find_root(&separator->islands, *(size_t *)map_value_at(&separator->cells, i));
        for (int bit = 0; bit < 9; bit++) {
            struct map_key centre = {cell.a + bit % 3 - 1, cell.b + bit / 3 - 1};
            struct vicinity *vicinity =
                map_obtain(&separator->around, centre, separator->stepper->job->error);
            if (!vicinity)
                return MOORE_OUT_OF_MEMORY;
            vicinity_add(vicinity, island, 1u << bit);
        }
    }
    return stepper_spend(separator->stepper, 4 * separator->around.count);
}

/* Steps the cells a generation, with their islands. */
static moore_status advance(struct separator *separator) {
    TRY(gather_vicinities(separator));
    map_keep(&separator->cells, is_never_kept, NULL);
    for (size_t i = 0; i < separator->around.count; i++) {
        struct vicinity *vicinity = map_value_at(&separator->around, i);
        unsigned block = vicinity_block(vicinity, ~0u);
        bool will_live = separator->stepper->rule->next[block];
        if (will_live)
            TRY(put_cell(separator, *map_key_at(&separator->around, i), vicinity->islands[0]));
        if (will_live || (block & BLOCK_CENTRE)) {
            for (unsigned j = 1; j < vicinity->count; j++)
                union_find_join(&separator->islands, vicinity->islands[0], vicinity->islands[j]);
        } else if (prevents_birth(separator, vicinity)) {
            TRY(ARRAY_APPEND(separator->stepper->job, separator->vicinities, *vicinity));
        }
    }
    return MOORE_OK;
}

static moore_status find_islands(struct separator *separator, const struct part *part) {
    TRY(cell_set_list(separator->stepper, &part->cells, &separator->first));
    struct points first = cell_list_points(&separator->first);
    TRY(union_find_reset(separator->stepper, &separator->islands, first.count));
    for (size_t i = 0; i < first.count; i++)
        TRY(put_cell(separator, (struct map_key){first.at[i].x, first.at[i].y}, i));
    for (int64_t age = 0; age < part->track.period; age++)
        TRY(advance(separator));
    struct point shift = part->track.shift;
    for (size_t i = 0; i < first.count; i++) {
        struct map_key again = {first.at[i].x + shift.x, first.at[i].y + shift.y};
        union_find_join(&separator->islands, i, *(size_t *)map_find(&separator->cells, again));
    }
    return MOORE_OK;
}

/* Where just two islands prevent a birth, they belong together. Only the other vicinities are kept.
 */
static void join_pairs(struct separator *separator) {
    for (size_t before = 0; before != separator->vicinities.count;) {
        before = separator->vicinities.count;
        separator->vicinities.count = 0;
        for (size_t i = 0; i < before; i++) {
            struct vicinity vicinity = separator->vicinities.at[i];
            vicinity_rename(separator, &vicinity);
            if (!prevents_birth(separator, &vicinity))
                continue;
            if (vicinity.count == 2)
                union_find_join(&separator->islands, vicinity.islands[0], vicinity.islands[1]);
            else
                separator->vicinities.at[separator->vicinities.count++] = vicinity;
        }
    }
}

/* Islands that are connected through shared vicinities, and which of their subsets, as bit sets,
 * would cause a birth. */
struct component {
    size_t islands[COMPONENT_MAX];
    unsigned count;
    bool is_unstable[1 << COMPONENT_MAX];
};

/* Returns false if the component gets too large. */
static bool component_add(struct component *component, const struct vicinity *vicinity,
                          const struct rule *rule) {
    unsigned places[9] = {0};
    for (unsigned i = 0; i < vicinity->count; i++) {
        while (places[i] < component->count &&
               component->islands[places[i]] != vicinity->islands[i])
            places[i]++;
        if (places[i] == COMPONENT_MAX)
            return false;
        component->islands[places[i]] = vicinity->islands[i];
        component->count = MAX(component->count, places[i] + 1);
    }
    for (unsigned subset = 0; subset < 1u << COMPONENT_MAX; subset++) {
        unsigned chosen = 0;
        for (unsigned i = 0; i < vicinity->count; i++)
            chosen |= (subset >> places[i] & 1) << i;
        component->is_unstable[subset] |= rule->next[vicinity_block(vicinity, chosen)];
    }
    return true;
}

/* Splits a component into as many stable groups as it can have, by dynamic programming over its
 * subsets. */
static void component_split(const struct component *component, struct union_find *islands) {
    uint8_t most[1 << COMPONENT_MAX] = {
        1}; /* the number of groups plus 1, or 0 if there is no way */
    uint16_t first[1 << COMPONENT_MAX] = {0}; /* the group that holds the subset's lowest island */
    unsigned all = (1u << component->count) - 1;
    for (unsigned subset = 1; subset <= all; subset++)
        for (unsigned group = subset; group; group = (group - 1) & subset) {
            unsigned rest = most[subset ^ group];
            if ((group & subset & -subset) && !component->is_unstable[group] && rest &&
                rest >= most[subset]) {
                most[subset] = (uint8_t)(rest + 1);
                first[subset] = (uint16_t)group;
            }
        }
    for (unsigned left = all; left; left ^= first[left])
        for (unsigned i = 0; i < component->count; i++)
            if (first[left] >> i & 1)
                union_find_join(islands, component->islands[__builtin_ctz(left)],
                                component->islands[i]);
}

static moore_status split_components(struct separator *separator) {
    struct union_find *components = &separator->components;
    struct vicinity *vicinities = separator->vicinities.at,
                    *end = vicinities + separator->vicinities.count;
    TRY(union_find_reset(separator->stepper, components, separator->first.count));
    for (struct vicinity *vicinity = vicinities; vicinity < end; vicinity++)
        for (unsigned i = 1; i < vicinity->count; i++)
            union_find_join(components, vicinity->islands[0], vicinity->islands[i]);
    while (vicinities < end) {
        TRY(stepper_spend(separator->stepper, (uint64_t)(end - vicinities) + (1 << COMPONENT_MAX)));
        size_t root = union_find_root(components, vicinities->islands[0]);
        struct vicinity *mine = vicinities;
        for (struct vicinity *vicinity = vicinities; vicinity < end; vicinity++)
            if (union_find_root(components, vicinity->islands[0]) == root) {
                struct vicinity held = *vicinity;
                *vicinity = *vicinities;
                *vicinities++ = held;
            }
        struct component component = {0};
        bool fits = true;
        for (struct vicinity *vicinity = mine; vicinity < vicinities && fits; vicinity++)
            fits = component_add(&component, vicinity, separator->stepper->rule);
        if (fits)
            component_split(&component, &separator->islands);
        for (struct vicinity *vicinity = mine; vicinity < vicinities && !fits; vicinity++)
            for (unsigned i = 0; i < vicinity->count; i++)
                union_find_join(&separator->islands, root, vicinity->islands[i]);
    }
    return MOORE_OK;
}

static moore_status separate(struct separator *separator, const struct part *part,
                             struct parts *objects) {
    struct stepper *stepper = separator->stepper;
    TRY(find_islands(separator, part));
    join_pairs(separator);
    if (separator->vicinities.count)
        TRY(split_components(separator));
    TRY(parts_add_groups(stepper, &part->cells, cell_list_points(&separator->first),
                         &separator->islands, objects));
    for (size_t i = 0; i < objects->count; i++)
        TRY(part_observe(stepper, &objects->at[i], part->track.period));
    return MOORE_OK;
}

moore_status part_separate(struct stepper *stepper, const struct part *part,
                           struct parts *objects) {
    assert(!part->is_active);
    struct separator separator = {.stepper = stepper};
    map_init(&separator.cells, sizeof(size_t), &stepper->job->budget);
    map_init(&separator.around, sizeof(struct vicinity), &stepper->job->budget);
    objects->count = 0;
    moore_status status = separate(&separator, part, objects);
    ARRAY_RELEASE(stepper->job, separator.first);
    union_find_release(stepper, &separator.islands);
    union_find_release(stepper, &separator.components);
    map_release(&separator.cells);
    map_release(&separator.around);
    ARRAY_RELEASE(stepper->job, separator.vicinities);
    return status;
}
