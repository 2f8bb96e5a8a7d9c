/* From a rule's function to the lookup that the kernels run. */
#include "kernel/lookup.h"
#include "base/error.h"
#include "rule/compiled.h"
#include "rule/function.h"

#include <stdlib.h>

static unsigned ask_function(const void *context, const uint8_t block[BLOCK_SIZE]) {
    const struct rule *rule = context;
    return rule->function->next(rule, block);
}

moore_status rule_open_lookup(const struct rule *rule, struct compiled_rule *compiled,
                              moore_error *error) {
    if (!rule->function || rule->states == 2)
        return MOORE_OK;
    struct lookup *lookup = compiled->sliced.lookup = calloc(1, sizeof *lookup);
    if (!lookup)
        return FAIL_MEMORY(error);
    lookup->next = ask_function;
    lookup->context = rule;
    for (unsigned place = 0; place < BLOCK_SIZE; place++)
        if ((rule->neighbours | BLOCK_CENTRE) & block_bit(place))
            lookup->seen[place / 3] |= 0xFFu << 8 * (place % 3);
    lookup_start(lookup);
    return MOORE_OK;
}

void rule_close_lookup(struct compiled_rule *compiled) {
    free(compiled->sliced.lookup);
    compiled->sliced.lookup = NULL;
}
