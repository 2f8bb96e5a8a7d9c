/* The part of memory.h that asks the operating system. */
#include "base/memory.h"

#include "base/arithmetic.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifndef __has_feature            /* clang's way to tell of a sanitizer */
#define __has_feature(feature) 0 // NOLINT(bugprone-reserved-identifier,cert-dcl*)
#endif

/* AddressSanitizer watches only what malloc hands out. ThreadSanitizer does not follow mremap. */
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer) ||                           \
    defined(__SANITIZE_THREAD__) || __has_feature(thread_sanitizer)
static const size_t smallest_mapping = (size_t)1 << 26;
#else
static const size_t smallest_mapping = (size_t)1 << 16;
#endif
static const size_t huge_page = (size_t)1 << 21;

uint64_t memory_default_limit(void) {
    long pages = sysconf(_SC_PHYS_PAGES), page_size = sysconf(_SC_PAGESIZE);
    uint64_t size = pages > 0 && page_size > 0 ? (uint64_t)pages * (uint64_t)page_size : UINT64_MAX;
    struct rlimit cap; /* as ulimit -v, judges and batch systems set */
    if (getrlimit(RLIMIT_AS, &cap) == 0)
        size = MIN(size, (uint64_t)cap.rlim_cur);
    return MIN(size / 4 * 3, SIZE_MAX / 2);
}

static void *map(size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS;
#ifdef MAP_NORESERVE
    flags |= MAP_NORESERVE;
#endif
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    return block == MAP_FAILED ? NULL : block; // NOLINT(performance-no-int-to-ptr): libc's macro
}

/* Huge pages save most page faults and TLB misses, but only at aligned addresses. */
static void *map_huge(size_t size) {
    size = round_up(size, (size_t)sysconf(_SC_PAGESIZE));
    uint8_t *mapping = map(size + huge_page);
    if (!mapping)
        return NULL;
    size_t before = -(uintptr_t)mapping % huge_page;
    if (before)
        munmap(mapping, before);
    munmap(mapping + before + size, huge_page - before);
#ifdef MADV_HUGEPAGE
    madvise(mapping + before, size, MADV_HUGEPAGE);
#endif
    return mapping + before;
}

void *block_new(size_t size) {
    if (size > SIZE_MAX / 2)
        return NULL;
    if (size >= smallest_mapping)
        return size >= huge_page ? map_huge(size) : map(size);
    void *block = aligned_alloc(MEMORY_ALIGNMENT, round_up(size ? size : 1, MEMORY_ALIGNMENT));
    return block ? memset(block, 0, size) : NULL;
}

void block_free(void *block, size_t size) {
    if (block && size >= smallest_mapping)
        munmap(block, size);
    else
        free(block);
}

void *block_grow(void *block, size_t size, size_t new_size) {
    assert(new_size >= size);
    void *grown = block_new(new_size);
    if (!grown || !block)
        return grown;
#ifdef MREMAP_FIXED
    /* Moving the pages needs no copy, nor the memory for one. */
    if (size >= smallest_mapping &&
        mremap(block, size, new_size, MREMAP_MAYMOVE | MREMAP_FIXED, grown) == grown) {
        if (new_size >= huge_page)
            madvise(grown, new_size, MADV_HUGEPAGE);
        return grown;
    }
    if (size >= smallest_mapping)
        return NULL; /* and a failed move has unmapped its target */
#endif
    memcpy(grown, block, size);
    block_free(block, size);
    return grown;
}
