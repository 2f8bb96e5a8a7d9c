/* Seeded random numbers that are the same on every machine. */
#ifndef MOORE_BASE_RANDOM_H
#define MOORE_BASE_RANDOM_H

#include "base/map.h"

/* A stream is the hashes of its key with 0, 1, 2 and so on. */
struct random {
    uint64_t key, drawn;
};

/* Stream `number` of those that `seed` names. */
static inline struct random random_stream(const char *seed, uint64_t number) {
    uint64_t key = hash_pair(1, number);
    for (; *seed; seed++)
        key = hash_pair(key, (uint8_t)*seed);
    return (struct random){key, 0};
}

/* From 0 to `count` - 1, each equally likely. Lemire's method: of the 2^32 draws, those that would
 * favour some results are drawn again. */
static inline uint32_t random_below(struct random *random, uint32_t count) {
    for (;;) {
        uint64_t scaled = (hash_pair(random->key, random->drawn++) >> 32) * count;
        if ((uint32_t)scaled >= count || (uint32_t)scaled >= -count % count)
            return (uint32_t)(scaled >> 32);
    }
}

#endif
