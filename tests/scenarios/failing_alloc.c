#include "scenarios/failing_alloc.h"

#include "base/arithmetic.h"
#include "base/map.h"

#include <errno.h>
#include <execinfo.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static uint64_t first_failing, last_failing; /* both 0 between runs */
static _Atomic uint64_t asked;
static _Atomic int64_t outstanding;

/* Of the last run without failures: a hash of each allocation's call stack, by its number. */
static uint64_t stacks[1 << 14], stack_count;

void failing_alloc_start(uint64_t first, uint64_t last) {
    asked = 0;
    first_failing = first;
    last_failing = last;
}

bool failing_alloc_end(void) {
    bool has_failed = asked >= first_failing;
    if (first_failing == UINT64_MAX)
        stack_count = MIN(asked + 1, LENGTH(stacks));
    first_failing = last_failing = 0;
    return has_failed;
}

int64_t failing_alloc_outstanding(void) {
    return outstanding;
}

size_t failing_alloc_repeats(uint64_t number) {
    size_t count = 0;
    for (uint64_t i = 1; i < number && number < stack_count; i++)
        count += stacks[i] == stacks[number];
    return count;
}

static uint64_t stack_hash(void) {
    void *frames[32];
    uint64_t hash = 0;
    for (int i = backtrace(frames, LENGTH(frames)); i > 0; i--)
        hash = hash_pair(hash, (uintptr_t)frames[i - 1]);
    return hash;
}

static bool is_refused(void) {
    uint64_t number = ++asked;
    if (first_failing == UINT64_MAX && number < LENGTH(stacks))
        stacks[number] = stack_hash();
    if (number < first_failing || number > last_failing)
        return false;
    errno = ENOMEM;
    return true;
}

static void *held(void *block) {
    outstanding += block != NULL;
    return block;
}

static int64_t pages(size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return (int64_t)((size + page - 1) / page);
}

/* The linker chooses these names, and libc MAP_FAILED. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,performance-no-int-to-ptr,bugprone-macro-*)
#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size) {
    return is_refused() ? NULL : held(__real_malloc(size));
}

WRAP(void *, calloc, size_t count, size_t size) {
    return is_refused() ? NULL : held(__real_calloc(count, size));
}

WRAP(void *, aligned_alloc, size_t alignment, size_t size) {
    return is_refused() ? NULL : held(__real_aligned_alloc(alignment, size));
}

WRAP(char *, strdup, const char *text) {
    return is_refused() ? NULL : held(__real_strdup(text));
}

WRAP(void *, realloc, void *block, size_t size) {
    if (is_refused())
        return NULL;
    outstanding += block == NULL;
    return __real_realloc(block, size);
}

/* Its caller frees the buffer that libc allocates. */
WRAP(FILE *, open_memstream, char **bytes, size_t *size) {
    return is_refused() ? NULL : held(__real_open_memstream(bytes, size));
}

WRAP(void, free, void *block) {
    outstanding -= block != NULL;
    __real_free(block);
}

WRAP(void *, mmap, void *address, size_t size, int access, int flags, int file, off_t offset) {
    if (is_refused())
        return MAP_FAILED;
    outstanding += pages(size);
    return __real_mmap(address, size, access, flags, file, offset);
}

WRAP(int, munmap, void *address, size_t size) {
    outstanding -= pages(size);
    return __real_munmap(address, size);
}

/* A fixed target is unmapped first, so it is gone even if the move fails. */
WRAP(void *, mremap, void *block, size_t size, size_t new_size, int flags, void *target) {
    if (flags & MREMAP_FIXED)
        __wrap_munmap(target, new_size);
    if (is_refused())
        return MAP_FAILED;
    outstanding += pages(new_size) - pages(size);
    return __real_mremap(block, size, new_size, flags, target);
}

WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes,
     void *(*start)(void *), void *argument) {
    return is_refused() ? EAGAIN : __real_pthread_create(thread, attributes, start, argument);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*,performance-no-int-to-ptr,bugprone-macro-*)
