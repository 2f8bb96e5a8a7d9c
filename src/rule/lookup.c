/* From a rule's function to the lookup that the kernels run. */
#include "kernel/lookup.h"
#include "base/error.h"
#include "rule/compiled.h"
#include "rule/function.h"
#include "rule/planes.h"

#include <stdlib.h>

/* Whether every block of these states keeps its centre. It gives up once it has tried as many as
 * `tries` allows. The last state comes first, since the others are known to be quiet together. */
static bool are_quiet(const struct rule *rule, const uint8_t *states, unsigned count,
                      unsigned *tries) {
    unsigned digits[BLOCK_SIZE] = {0}, seen = rule->neighbours | BLOCK_CENTRE;
    for (; *tries > 0; --*tries) {
        uint8_t block[BLOCK_SIZE];
        for (unsigned place = 0; place < BLOCK_SIZE; place++)
            block[place] = seen & block_bit(place) ? states[count - 1 - digits[place]] : 0;
        if (rule->function->next(rule, block) != block[AT_CENTRE])
            return false;
        unsigned place = 0;
        for (; place < BLOCK_SIZE && (!(seen & block_bit(place)) || ++digits[place] == count);)
            digits[place++] = 0;
        if (place == BLOCK_SIZE)
            return true;
    }
    return false;
}

/* Greedily, and in less time than it takes to start a process. */
static void find_quiet_states(const struct rule *rule, struct lookup *lookup) {
    uint8_t states[MOST_QUIET_STATES] = {0};
    unsigned count = 1, tries = 4096;
    for (unsigned state = 1; state < rule->states && count < MOST_QUIET_STATES; state++) {
        states[count] = (uint8_t)state;
        if (are_quiet(rule, states, count + 1, &tries))
            lookup->quiet[count++] = state_to_bits(state);
    }
    lookup->quiet_count = count;
}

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
    find_quiet_states(rule, lookup);
    return MOORE_OK;
}

void rule_close_lookup(struct compiled_rule *compiled) {
    free(compiled->sliced.lookup);
    compiled->sliced.lookup = NULL;
}
