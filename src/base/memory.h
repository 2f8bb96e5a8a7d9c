/* Large blocks of memory, and the budget that --max-memory sets for them. Small, bounded
 * allocations use malloc directly. */
#ifndef MOORE_BASE_MEMORY_H
#define MOORE_BASE_MEMORY_H

#include "moore/base.h"

enum { MEMORY_ALIGNMENT = 64 };

/* Three quarters of the machine's memory. */
uint64_t memory_default_limit(void);

/* A zeroed block, aligned to MEMORY_ALIGNMENT, or NULL. Pages cost nothing until they are used. */
void *block_new(size_t size);
void block_free(void *block, size_t size);

/* One thread at a time may use a budget. */
struct budget {
    uint64_t limit, used;
};

/* Counts `size` more bytes as used, or fails with a message that names the limit. */
moore_status budget_take(struct budget *budget, uint64_t size, moore_error *error);
void budget_return(struct budget *budget, uint64_t size);

/* A size as people write it: "512M". */
struct size_name {
    char text[32];
};
struct size_name memory_size_name(double bytes);

#endif
