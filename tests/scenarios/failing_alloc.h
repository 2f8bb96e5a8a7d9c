/* Failing allocations on purpose. The linker's --wrap sends our calls of the malloc family, mmap,
 * mremap and pthread_create here, so the library needs no hook. */
#ifndef MOORE_TESTS_SCENARIOS_FAILING_ALLOC_H
#define MOORE_TESTS_SCENARIOS_FAILING_ALLOC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* From now on, fails the allocations numbered `first` to `last`, counting from 1. If `first` is
 * UINT64_MAX, none fails. */
void failing_alloc_start(uint64_t first, uint64_t last);

/* Stops that, and returns whether any failed. */
bool failing_alloc_end(void);

/* In the last run in which none was to fail: how many allocations before this one had its call
 * stack. */
size_t failing_alloc_repeats(uint64_t number);

/* The blocks and the mapped pages that have not been given back. */
int64_t failing_alloc_outstanding(void);

#endif
