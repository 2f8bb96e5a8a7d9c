/* Large blocks of memory, and the budget that --max-memory sets for them. Small, bounded
 * allocations use malloc directly. */
#ifndef MOORE_BASE_MEMORY_H
#define MOORE_BASE_MEMORY_H

#include "moore/base.h"

enum { MEMORY_ALIGNMENT = 64 };

/* Three quarters of the machine's memory, or of the process's address space if that is less. It
 * takes two quick system calls and reads no file, since every job asks. */
uint64_t memory_default_limit(void);

/* A zeroed block, aligned to MEMORY_ALIGNMENT, or NULL. Pages cost nothing until they are used. */
void *block_new(size_t size);
void block_free(void *block, size_t size);

/* Moves a block, which may be NULL, into a larger one. NULL means that it stays as it was. */
void *block_grow(void *block, size_t size, size_t new_size);

/* One thread at a time may use a budget. */
struct budget {
    uint64_t limit, used;
    uint64_t whole; /* if this is one thread's share, the user's limit; otherwise 0 */
};

/* The limit that a message should name. */
static inline double budget_named(const struct budget *budget) {
    return (double)(budget->whole ? budget->whole : budget->limit);
}

/* Counts `size` more bytes as used, or fails with a message that names the limit. */
moore_status budget_take(struct budget *budget, uint64_t size, moore_error *error);
void budget_return(struct budget *budget, uint64_t size);

/* Makes room in a block that is charged to `budget`, for at least `needed` items of `item_size`.
 * `block_pointer` is the address of the pointer to it; that and `*capacity` start from zero. New
 * items are zero. */
moore_status array_reserve(void *block_pointer, size_t *capacity, size_t needed, size_t item_size,
                           struct budget *budget, moore_error *error);
void array_free(void *block, size_t capacity, size_t item_size, struct budget *budget);

/* A size as people write it: "512M". */
struct size_name {
    char text[32];
};
struct size_name memory_size_name(double bytes);

#endif
