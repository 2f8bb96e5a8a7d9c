#include "soup/ash.h"

#include "identify/object.h"
#include "identify/separate.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CACHED_PARTS = 1 << 15 };

/* A part as it was first met, and the range of the ash's `entries` that has its objects. */
struct cached_part {
    struct part part;
    size_t first, end;
};

void ash_init(struct ash *ash, struct stepper *stepper, struct soup_census *census) {
    *ash = (struct ash){.stepper = stepper, .census = census};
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
}

static uint64_t hash_shape(const struct cell_set *cells) {
    struct cell_cursor cursor = {.set = cells};
    struct point first = {0, 0}, cell;
    uint64_t hash = cell_cursor_next(&cursor, &first);
    while (cell_cursor_next(&cursor, &cell))
        hash = hash_pair(hash, (uint64_t)(cell.y - first.y) << 32 ^ (uint32_t)(cell.x - first.x));
    return hash;
}

/* The cached part that `cells` are a `shift` away from, or else NULL and the key for a new one. */
static struct cached_part *look_up(const struct ash *ash, const struct cell_set *cells,
                                   struct map_key *key, struct point *shift) {
    for (*key = (struct map_key){(int64_t)hash_shape(cells), 0};; key->b++) {
        struct cached_part *cached = map_find(&ash->cache, *key);
        if (!cached || cell_set_matches(&cached->part.cells, cells, shift))
            return cached;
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

static moore_status add_to_cache(struct ash *ash, const struct part *part, struct map_key key,
                                 struct cached_part **cached) {
    size_t first = ash->entries.count;
    TRY(part_separate(ash->stepper, part, &ash->objects));
    for (size_t i = 0; i < ash->objects.count; i++)
        TRY(add_entry(ash, &ash->objects.at[i]));
    *cached = map_obtain(&ash->cache, key, ash->stepper->job->error);
    if (!*cached)
        return MOORE_OUT_OF_MEMORY;
    **cached = (struct cached_part){{.track = part->track}, first, ash->entries.count};
    return cell_set_copy(ash->stepper, &(*cached)->part.cells, &part->cells);
}

moore_status ash_count(struct ash *ash, const struct parts *parts, uint64_t soup) {
    const struct budget *budget = &ash->stepper->job->budget;
    if (ash->cache.count > MOST_CACHED_PARTS || budget->used > budget->limit / 2)
        clear_cache(ash);
    for (size_t next = 0; next < parts->count; next++) {
        const struct part *part = &parts->at[next];
        struct map_key key;
        struct point shift;
        struct cached_part *cached = look_up(ash, &part->cells, &key, &shift);
        if (!cached)
            TRY(add_to_cache(ash, part, key, &cached));
        for (size_t i = cached->first; i < cached->end; i++)
            soup_census_count(ash->census, ash->entries.at[i], 1, soup);
    }
    return MOORE_OK;
}

/* Does what part_observe would. */
static moore_status observe(struct ash *ash, struct part *part, int64_t window) {
    struct map_key key;
    struct point shift;
    const struct cached_part *cached = look_up(ash, &part->cells, &key, &shift);
    if (!cached || cached->part.track.period > window)
        return part_observe(ash->stepper, part, window);
    part->track = cached->part.track;
    track_move(&part->track, shift);
    return MOORE_OK;
}

moore_status ash_count_if_settled(struct ash *ash, const struct cell_set *set, int64_t window,
                                  uint64_t soup, bool *is_settled) {
    struct parts *parts = &ash->parts;
    *is_settled = false;
    TRY(parts_split(ash->stepper, set, window, parts));
    for (size_t i = 0; i < parts->count; i++) {
        TRY(observe(ash, &parts->at[i], window));
        if (parts->at[i].is_active)
            return MOORE_OK;
    }
    TRY(parts_prove_settled(ash->stepper, parts, is_settled));
    return *is_settled ? ash_count(ash, parts, soup) : MOORE_OK;
}
