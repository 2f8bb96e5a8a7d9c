/* From a rule's table to a circuit. */
#include "rule/compiled.h"
#include "rule/planes.h"

#include <string.h>

static unsigned total_of(unsigned block) {
    return (unsigned)__builtin_popcount(block);
}

/* Returns false if the table is not totalistic. */
static bool find_totalistic_terms(const bool next[BLOCK_COUNT], uint8_t terms[TOTALISTIC_TERMS]) {
    uint8_t alive[TOTALISTIC_TERMS] = {0}, dead[TOTALISTIC_TERMS] = {0};
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        (next[block] ? alive : dead)[total_of(block)] |=
            block & BLOCK_CENTRE ? TERM_IF_ALIVE : TERM_IF_DEAD;
    for (unsigned total = 0; total < TOTALISTIC_TERMS; total++) {
        if (alive[total] & dead[total])
            return false;
        terms[total] = alive[total];
        for (unsigned part = 0; part < total; part++)
            if ((part & total) == part)
                terms[total] ^= terms[part];
    }
    return true;
}

/* A term is the XOR of the table over all the blocks that have only some of its cells. */
static void find_general_terms(const bool next[BLOCK_COUNT], uint8_t terms[GENERAL_TERMS]) {
    bool sums[BLOCK_COUNT];
    memcpy(sums, next, sizeof sums);
    for (unsigned cell = 1; cell < BLOCK_COUNT; cell *= 2)
        for (unsigned block = cell; block < BLOCK_COUNT; block = (block + 1) | cell)
            sums[block] ^= sums[block - cell];
    memset(terms, 0, GENERAL_TERMS);
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        terms[block / 4] |= (uint8_t)(sums[block] << block % 4);
}

void circuit_compile(const bool next[BLOCK_COUNT], struct circuit *circuit) {
    struct rule life;
    rule_life(&life);
    *circuit = (struct circuit){.kind = CIRCUIT_GENERAL};
    if (memcmp(next, life.next, sizeof life.next) == 0)
        circuit->kind = CIRCUIT_LIFE;
    else if (find_totalistic_terms(next, circuit->terms))
        circuit->kind = CIRCUIT_TOTALISTIC;
    else
        find_general_terms(next, circuit->terms);
}

/* Golly's emulation of B0: the circuits act on the cells that differ from the background. */
void rule_compile(const struct rule *rule, enum cell_meaning meaning, const struct kernel *kernel,
                  struct compiled_rule *compiled) {
    enum background background =
        meaning == CELLS_ARE_ALIVE ? BACKGROUND_DEAD : rule_background(rule);
    *compiled = (struct compiled_rule){kernel,
                                       {.alternates = background == BACKGROUND_ALTERNATES,
                                        .states = rule->states,
                                        .planes = planes_for_states(rule->states)}};
    for (unsigned parity = 0; parity < 2; parity++) {
        bool is_alive = background == BACKGROUND_ALIVE || rule_parity(compiled, parity);
        bool will_be_alive = background == BACKGROUND_ALIVE || rule_parity(compiled, parity + 1);
        bool next[BLOCK_COUNT];
        for (unsigned block = 0; block < BLOCK_COUNT; block++)
            next[block] = rule->next[is_alive ? BLOCK_COUNT - 1 - block : block] != will_be_alive;
        circuit_compile(next, &compiled->sliced.circuits[parity]);
    }
}
