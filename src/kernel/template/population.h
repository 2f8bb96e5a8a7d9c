/* Counting cells. It is here because only a kernel may assume an instruction for it. */
#ifndef MOORE_KERNEL_TEMPLATE_POPULATION_H
#define MOORE_KERNEL_TEMPLATE_POPULATION_H

#include "kernel/template/vector.h"

INLINE uint64_t count_in_planes(const void *const planes[], unsigned count, size_t size) {
    uint64_t population = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t occupied = 0;
        for (unsigned plane = 0; plane < count; plane++) {
            uint64_t word = 0;
            memcpy(&word, (const uint8_t *)planes[plane] + at, sizeof word);
            occupied |= word;
        }
        population += (uint64_t)__builtin_popcountll(occupied);
    }
    return population;
}

static uint64_t count_cells(const void *const planes[], unsigned count, size_t size) {
    return count == 1 ? count_in_planes(planes, 1, size) : count_in_planes(planes, count, size);
}

#endif
