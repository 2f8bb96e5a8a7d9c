/* A hash map from pairs of integers to values of one size, charged to a budget. Entries stay in the
 * order in which they were added. */
#ifndef MOORE_BASE_MAP_H
#define MOORE_BASE_MAP_H

#include "base/memory.h"

struct map_key {
    int64_t a, b;
};

struct map {
    size_t count;
    size_t entry_size, capacity;
    uint8_t *entries; /* each a key and then its value */
    uint32_t *slots;  /* an entry's index plus 1, or 0 */
    size_t slot_count;
    struct budget *budget;
};

void map_init(struct map *map, size_t value_size, struct budget *budget);

/* Leaves an empty map, which may be used again. */
void map_release(struct map *map);

/* A pointer to a value is aligned to 8, and lasts until an entry is added. */

/* The key's value, or NULL. */
void *map_find(const struct map *map, struct map_key key);

/* The key's value, which is added as zeros if need be; NULL, with `error` set, if memory ran out.
 */
void *map_obtain(struct map *map, struct map_key key, moore_error *error);

/* Removes the entries for which `is_kept` is false, which gives the later ones new indices. */
void map_keep(struct map *map, bool (*is_kept)(void *context, size_t index), void *context);

static inline struct map_key *map_key_at(const struct map *map, size_t index) {
    return (struct map_key *)(void *)(map->entries + index * map->entry_size);
}

static inline void *map_value_at(const struct map *map, size_t index) {
    return map_key_at(map, index) + 1;
}

static inline size_t map_index_of(const struct map *map, const void *value) {
    return (size_t)((const uint8_t *)value - map->entries) / map->entry_size;
}

/* Mixes two words into a hash whose every bit depends on both. */
static inline uint64_t hash_pair(uint64_t a, uint64_t b) {
    uint64_t hash = a * 0x9E3779B97F4A7C15;
    hash = ((hash ^ hash >> 32) + b) * 0xD6E8FEB86659FD93;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93;
    return hash ^ hash >> 32;
}

#endif
