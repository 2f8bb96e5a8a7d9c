/* Seeded random numbers for property tests (SplitMix64). */
#ifndef MOORE_TESTS_SUPPORT_RANDOM_H
#define MOORE_TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

static inline uint64_t random_bits(uint64_t *seed) {
    uint64_t bits = *seed += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/* From `low` to `high`, both included. */
static inline int random_between(uint64_t *seed, int low, int high) {
    return low + (int)(random_bits(seed) % (uint64_t)(high - low + 1));
}

#endif
