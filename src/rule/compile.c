/* From a rule's table to a circuit. */
#include "rule/rule.h"

#include <string.h>

static unsigned total_of(unsigned block) {
    return (unsigned)__builtin_popcount(block);
}

void rule_life(struct rule *rule) {
    *rule = (struct rule){.states = 2};
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        rule->next[block] = total_of(block) == 3 || (total_of(block) == 4 && block & BLOCK_CENTRE);
}

/* Returns false if the table is not totalistic. */
static bool find_terms(const bool next[BLOCK_COUNT], uint8_t terms[CIRCUIT_TERMS]) {
    uint8_t alive[CIRCUIT_TERMS] = {0}, dead[CIRCUIT_TERMS] = {0};
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        (next[block] ? alive : dead)[total_of(block)] |=
            block & BLOCK_CENTRE ? TERM_IF_ALIVE : TERM_IF_DEAD;
    for (unsigned total = 0; total < CIRCUIT_TERMS; total++) {
        if (alive[total] & dead[total])
            return false;
        terms[total] = alive[total];
        for (unsigned part = 0; part < total; part++)
            if ((part & total) == part)
                terms[total] ^= terms[part];
    }
    return true;
}

/* Returns the wire for a function of the lowest `cells` cells, adding the gates that it lacks. The
 * function is its value with the highest of them dead, changed where that cell is alive and makes a
 * difference. Equal functions get the same wire, so the tree becomes a decision diagram. */
static uint8_t wire_for(const bool *values, unsigned cells, struct circuit *circuit) {
    if (cells == 0)
        return values[0];
    size_t half = (size_t)1 << (cells - 1);
    bool difference[BLOCK_COUNT / 2] = {0};
    for (size_t i = 0; i < half; i++)
        difference[i] = values[i] != values[half + i];
    struct gate gate = {.cell = (uint8_t)(cells - 1)};
    gate.base = wire_for(values, cells - 1, circuit);
    gate.change = wire_for(difference, cells - 1, circuit);
    if (gate.change == 0)
        return gate.base;
    size_t index = 0;
    while (index < circuit->gate_count && memcmp(&circuit->gates[index], &gate, sizeof gate) != 0)
        index++;
    if (index == circuit->gate_count)
        circuit->gates[circuit->gate_count++] = gate;
    return (uint8_t)(CIRCUIT_FIRST_GATE + index);
}

void circuit_compile(const bool next[BLOCK_COUNT], struct circuit *circuit) {
    struct rule life;
    rule_life(&life);
    *circuit = (struct circuit){.kind = CIRCUIT_GENERAL};
    if (memcmp(next, life.next, sizeof life.next) == 0)
        circuit->kind = CIRCUIT_LIFE;
    else if (find_terms(next, circuit->terms))
        circuit->kind = CIRCUIT_TOTALISTIC;
    else
        circuit->output = wire_for(next, 9, circuit);
}
