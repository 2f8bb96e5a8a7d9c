#include "base/memory.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <assert.h>
#include <string.h>

moore_status budget_take(struct budget *budget, uint64_t size, moore_error *error) {
    if (size > budget->limit - budget->used)
        return FAIL(error, MOORE_OUT_OF_MEMORY, "the memory limit of %s was reached",
                    memory_size_name(budget_named(budget)).text);
    budget->used += size;
    return MOORE_OK;
}

void budget_return(struct budget *budget, uint64_t size) {
    assert(size <= budget->used);
    budget->used -= size;
}

moore_status array_reserve(void *block_pointer, size_t *capacity, size_t needed, size_t item_size,
                           struct budget *budget, moore_error *error) {
    if (needed <= *capacity)
        return MOORE_OK;
    if (needed > SIZE_MAX / 4 / item_size)
        return FAIL_MEMORY(error);
    /* Near the limit, leave half of what remains to the budget's other users. */
    uint64_t affordable = (budget->limit - budget->used) / 2 / item_size;
    size_t added = MAX(needed - *capacity, (size_t)MIN(*capacity + 8, affordable));
    TRY(budget_take(budget, added * item_size, error));
    void *block = NULL;
    memcpy(&block, block_pointer, sizeof block);
    block = block_grow(block, *capacity * item_size, (*capacity + added) * item_size);
    if (!block) {
        budget_return(budget, added * item_size);
        return FAIL_MEMORY(error);
    }
    memcpy(block_pointer, &block, sizeof block);
    *capacity += added;
    return MOORE_OK;
}

void array_free(void *block, size_t capacity, size_t item_size, struct budget *budget) {
    block_free(block, capacity * item_size);
    budget_return(budget, capacity * item_size);
}

struct size_name memory_size_name(double bytes) {
    static const char *const units[] = {" bytes", "K", "M", "G", "T", "P", "E"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < LENGTH(units); unit++)
        bytes /= 1024;
    struct size_name name;
    snprintf(name.text, sizeof name.text, bytes < 100 ? "%.3g%s" : "%.4g%s", bytes,
             bytes == 1 && !unit ? " byte" : units[unit]);
    return name;
}
