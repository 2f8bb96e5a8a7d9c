/* Seeded random numbers that are the same on every machine. */
#ifndef MOORE_BASE_RANDOM_H
#define MOORE_BASE_RANDOM_H

#include <stdint.h>

/* Users' seeds stand for the numbers that this gives, so it must never change. */
static inline uint64_t random_mix(uint64_t a, uint64_t b) {
    uint64_t mixed = a * 0x9E3779B97F4A7C15;
    mixed = ((mixed ^ mixed >> 32) + b) * 0xD6E8FEB86659FD93;
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
    return mixed ^ mixed >> 32;
}

/* A counter-based generator: a stream is its key mixed with 0, 1, 2 and so on. */
struct random {
    uint64_t key, drawn;
};

/* Stream `number` of those that `seed` names. */
static inline struct random random_stream(const char *seed, uint64_t number) {
    uint64_t key = random_mix(1, number);
    for (; *seed; seed++)
        key = random_mix(key, (uint8_t)*seed);
    return (struct random){key, 0};
}

/* From 0 to `count` - 1, each equally likely. Lemire's method: of the 2^32 draws, those that would
 * favour some results are drawn again. */
static inline uint32_t random_below(struct random *random, uint32_t count) {
    for (;;) {
        uint64_t scaled = (random_mix(random->key, random->drawn++) >> 32) * count;
        if ((uint32_t)scaled >= count || (uint32_t)scaled >= -count % count)
            return (uint32_t)(scaled >> 32);
    }
}

#endif
