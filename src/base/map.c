#include "base/map.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <string.h>

void map_init(struct map *map, size_t value_size, struct budget *budget) {
    *map =
        (struct map){.entry_size = sizeof(struct map_key) + round_up(value_size, sizeof(int64_t)),
                     .budget = budget};
}

void map_release(struct map *map) {
    array_free(map->entries, map->capacity, map->entry_size, map->budget);
    array_free(map->slots, map->slot_count, sizeof *map->slots, map->budget);
    *map = (struct map){.entry_size = map->entry_size, .budget = map->budget};
}

/* The slot that holds the key, or the empty one where it belongs. */
static uint32_t *slot_for(const struct map *map, struct map_key key) {
    for (uint64_t at = hash_pair((uint64_t)key.a, (uint64_t)key.b);; at++) {
        uint32_t *slot = &map->slots[at & (map->slot_count - 1)];
        if (!*slot)
            return slot;
        const struct map_key *held = map_key_at(map, *slot - 1);
        if (held->a == key.a && held->b == key.b)
            return slot;
    }
}

void *map_find(const struct map *map, struct map_key key) {
    uint32_t slot = map->count ? *slot_for(map, key) : 0;
    return slot ? map_value_at(map, slot - 1) : NULL;
}

static void fill_slots(struct map *map) {
    for (size_t i = 0; i < map->count; i++)
        *slot_for(map, *map_key_at(map, i)) = (uint32_t)i + 1;
}

void map_keep(struct map *map, bool (*is_kept)(void *context, size_t index), void *context) {
    size_t kept = 0;
    for (size_t i = 0; i < map->count; i++)
        if (is_kept(context, i))
            memmove(map_key_at(map, kept++), map_key_at(map, i), map->entry_size);
    if (kept == map->count)
        return;
    memset(map_key_at(map, kept), 0, (map->count - kept) * map->entry_size);
    memset(map->slots, 0, map->slot_count * sizeof *map->slots);
    map->count = kept;
    fill_slots(map);
}

static moore_status make_room(struct map *map, moore_error *error) {
    if (map->count >= INT32_MAX)
        return FAIL_MEMORY(error);
    TRY(array_reserve(&map->entries, &map->capacity, map->count + 1, map->entry_size, map->budget,
                      error));
    if (map->count < map->slot_count / 2)
        return MOORE_OK;
    uint32_t *slots = NULL;
    size_t slot_count = 0;
    TRY(array_reserve(&slots, &slot_count, MAX(2 * map->slot_count, (size_t)64), sizeof *slots,
                      map->budget, error));
    array_free(map->slots, map->slot_count, sizeof *slots, map->budget);
    map->slots = slots;
    map->slot_count = slot_count;
    fill_slots(map);
    return MOORE_OK;
}

void *map_obtain(struct map *map, struct map_key key, moore_error *error) {
    void *value = map_find(map, key);
    if (value || make_room(map, error) != MOORE_OK)
        return value;
    *slot_for(map, key) = (uint32_t)map->count + 1;
    *map_key_at(map, map->count) = key;
    return map_value_at(map, map->count++);
}
