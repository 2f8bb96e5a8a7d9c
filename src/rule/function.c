#include "rule/function.h"

void rule_set_function(struct rule *rule, const struct rule_function *function) {
    *rule = (struct rule){.states = function->states,
                          .surface = rule->surface,
                          .function = function,
                          .neighbours = function->neighbours};
    for (unsigned bits = 0; bits < BLOCK_COUNT && rule->states == 2; bits++) {
        uint8_t block[BLOCK_SIZE];
        for (unsigned place = 0; place < BLOCK_SIZE; place++)
            block[place] = (bits & (rule->neighbours | BLOCK_CENTRE) & block_bit(place)) != 0;
        rule->next[bits] = function->next(rule, block);
    }
}
