#include "soup/ash.h"

#include "identify/object.h"
#include "identify/separate.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CACHED_PARTS = 1 << 15 };

/* Where a part's objects are in the ash's `entries`. */
struct entry_range {
    size_t first, end;
};

struct cached_part {
    struct part part; /* moved so that its first cell is at 0,0 */
    struct entry_range objects;
};

void ash_init(struct ash *ash, struct stepper *stepper, struct soup_census *census) {
    *ash = (struct ash){.stepper = stepper, .census = census, .splitter.stepper = stepper};
    map_init(&ash->cache, sizeof(struct cached_part), &stepper->job->budget);
}

static void clear_cache(struct ash *ash) {
    for (size_t i = 0; i < ash->cache.count; i++)
        cell_set_release(ash->stepper,
                         &((struct cached_part *)map_value_at(&ash->cache, i))->part.cells);
    map_release(&ash->cache);
    ash->entries.count = 0;
}

void ash_release(struct ash *ash) {
    clear_cache(ash);
    ARRAY_RELEASE(ash->stepper->job, ash->entries);
    parts_release(ash->stepper, &ash->objects);
    parts_release(ash->stepper, &ash->parts);
    ARRAY_RELEASE(ash->stepper->job, ash->ranges);
    splitter_release(&ash->splitter);
    cell_set_release(ash->stepper, &ash->shape);
}

/* Where a part is in the cache, or belongs. */
struct lookup {
    struct point origin; /* the part's first cell */
    struct map_key key;
    struct cached_part *cached; /* or NULL */
};

/* Leaves the cells, moved as in the cache, in `ash->shape`. */
static moore_status look_up(struct ash *ash, const struct cell_set *cells, struct lookup *lookup) {
    struct cell_set *shape = &ash->shape;
    struct point origin = {0, 0};
    cell_cursor_next(&(struct cell_cursor){.set = cells}, &origin);
    TRY(cell_set_move(ash->stepper, shape, cells, (struct point){-origin.x, -origin.y}));
    uint64_t hash = 0;
    for (size_t i = 0; i < shape->count; i++)
        hash = hash_pair(hash ^ (uint64_t)shape->at[i].place, shape->at[i].bits);
    for (*lookup = (struct lookup){origin, {(int64_t)hash, 0}, NULL};; lookup->key.b++) {
        lookup->cached = map_find(&ash->cache, lookup->key);
        if (!lookup->cached || cell_set_equals(&lookup->cached->part.cells, shape))
            return MOORE_OK;
    }
}

static moore_status add_entry(struct ash *ash, const struct part *object) {
    struct job *job = ash->stepper->job;
    char *apgcode = NULL;
    size_t entry = 0;
    TRY(part_apgcode(ash->stepper, object, APGCODE_ALL_WAYS, &apgcode));
    moore_status status =
        soup_census_find(ash->census, (moore_span){apgcode, strlen(apgcode)}, &entry, job->error);
    free(apgcode);
    TRY(status);
    return ARRAY_APPEND(job, ash->entries, entry);
}

static moore_status add_to_cache(struct ash *ash, const struct part *part, struct lookup *lookup) {
    size_t first = ash->entries.count;
    TRY(part_separate(ash->stepper, part, &ash->objects));
    for (size_t i = 0; i < ash->objects.count; i++)
        TRY(add_entry(ash, &ash->objects.at[i]));
    struct cached_part *cached = map_obtain(&ash->cache, lookup->key, ash->stepper->job->error);
    if (!cached)
        return MOORE_OUT_OF_MEMORY;
    *cached = (struct cached_part){{.track = part->track}, {first, ash->entries.count}};
    track_move(&cached->part.track, (struct point){-lookup->origin.x, -lookup->origin.y});
    lookup->cached = cached;
    return cell_set_copy(ash->stepper, &cached->part.cells, &ash->shape);
}

static void limit_cache(struct ash *ash) {
    const struct budget *budget = &ash->stepper->job->budget;
    if (ash->cache.count > MOST_CACHED_PARTS || budget->used > budget->limit / 2)
        clear_cache(ash);
}

static void count_entries(struct ash *ash, struct entry_range range, uint64_t soup) {
    for (size_t i = range.first; i < range.end; i++)
        soup_census_count(ash->census, ash->entries.at[i], 1, soup);
}

static moore_status count_part(struct ash *ash, const struct part *part, uint64_t soup) {
    struct lookup lookup;
    TRY(look_up(ash, &part->cells, &lookup));
    if (!lookup.cached)
        TRY(add_to_cache(ash, part, &lookup));
    count_entries(ash, lookup.cached->objects, soup);
    return MOORE_OK;
}

moore_status ash_count(struct ash *ash, const struct parts *parts, uint64_t soup) {
    limit_cache(ash);
    for (size_t i = 0; i < parts->count; i++)
        TRY(count_part(ash, &parts->at[i], soup));
    return MOORE_OK;
}

/* Does what part_observe would. `objects` is left empty unless the cache has them. */
static moore_status observe(struct ash *ash, struct part *part, int64_t window,
                            struct entry_range *objects) {
    struct lookup lookup;
    TRY(look_up(ash, &part->cells, &lookup));
    *objects = lookup.cached ? lookup.cached->objects : (struct entry_range){0, 0};
    if (!lookup.cached || lookup.cached->part.track.period > window)
        return part_observe(ash->stepper, part, window);
    part->track = lookup.cached->part.track;
    track_move(&part->track, lookup.origin);
    return MOORE_OK;
}

moore_status ash_count_if_settled(struct ash *ash, const struct cell_set *set, int64_t window,
                                  uint64_t soup, bool *is_settled) {
    struct parts *parts = &ash->parts;
    *is_settled = false;
    limit_cache(ash);
    TRY(splitter_split(&ash->splitter, set, window, parts));
    TRY(ARRAY_RESERVE(ash->stepper->job, ash->ranges, parts->count));
    for (size_t i = 0; i < parts->count; i++) {
        TRY(observe(ash, &parts->at[i], window, &ash->ranges.at[i]));
        if (parts->at[i].is_active)
            return MOORE_OK;
    }
    TRY(parts_prove_settled(ash->stepper, parts, is_settled));
    for (size_t i = 0; *is_settled && i < parts->count; i++) {
        count_entries(ash, ash->ranges.at[i], soup);
        if (ash->ranges.at[i].end == 0)
            TRY(count_part(ash, &parts->at[i], soup));
    }
    return MOORE_OK;
}
