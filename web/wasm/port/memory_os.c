/* base/memory_os.c for WebAssembly, which has no mmap. */
#include "base/arithmetic.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

uint64_t memory_default_limit(void) {
    return UINT64_C(1) << 30;
}

void *block_new(size_t size) {
    if (size > SIZE_MAX / 2)
        return NULL;
    void *block = aligned_alloc(MEMORY_ALIGNMENT, round_up(size ? size : 1, MEMORY_ALIGNMENT));
    return block ? memset(block, 0, size) : NULL;
}

void block_free(void *block, size_t size) {
    (void)size;
    free(block);
}

void *block_grow(void *block, size_t size, size_t new_size) {
    void *grown = block_new(new_size);
    if (grown && block) {
        memcpy(grown, block, size);
        free(block);
    }
    return grown;
}
