/* From a rule's table to a circuit. */
#include "rule/compiled.h"
#include "rule/planes.h"

#include <string.h>

/* For the kernels' own arrangement_of, which is run here on one block at a time. */
#define VECTOR_SIZE 16
#include "kernel/template/symmetry.h"

/* A circuit's inputs are the bits of a number, which each kind makes from the block in its way. */
enum { INPUT_COUNT = 4 * CIRCUIT_TERMS };

/* With the twos and the fours inverted. */
static unsigned totalistic_inputs(unsigned total, bool is_alive) {
    return 4 * (total ^ 6) + is_alive;
}

static struct triple row_of(unsigned bits) {
    return (struct triple){.west = {bits >> 2}, .centre = {bits >> 1}, .east = {bits}};
}

static unsigned isotropic_inputs(unsigned block) {
    struct triple row = row_of(block >> 3);
    struct arrangement is = arrangement_of(row_of(block >> 6), row, row_of(block));
    vector first_corner =
        is.corners.first & ~is.corners.other & is.corners.are_even & is.edges.are_even;
    const vector inputs[] = {row.centre,          is.firsts,
                             is.edges.other,      is.corners.other,
                             is.corners.are_even, is.corners.one_is_uneven,
                             is.edges.are_even,   is.edges.one_is_uneven,
                             first_corner};
    vector number = {0}; /* clang 14 never ends compiling this for WebAssembly lane by lane */
    for (unsigned i = 0; i < 9; i++)
        number |= (inputs[i] & 1) << i;
    return (unsigned)number[0];
}

static unsigned inputs_of(enum circuit_kind kind, unsigned block) {
    if (kind == CIRCUIT_TOTALISTIC)
        return totalistic_inputs((unsigned)__builtin_popcount(block), block & BLOCK_CENTRE);
    return kind == CIRCUIT_ISOTROPIC ? isotropic_inputs(block) : block;
}

struct truth_table {
    bool occurs[INPUT_COUNT], next[INPUT_COUNT];
};

/* Returns false if two blocks with the same inputs have different results. */
static bool tabulate(const bool next[BLOCK_COUNT], enum circuit_kind kind,
                     struct truth_table *table) {
    *table = (struct truth_table){0};
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        unsigned inputs = inputs_of(kind, block);
        if (table->occurs[inputs] && table->next[inputs] != next[block])
            return false;
        table->occurs[inputs] = true;
        table->next[inputs] = next[block];
    }
    return true;
}

/* No live cell has a total of 0. This result for one cancels the term for a total of 9, which the
 * kernels therefore leave out. */
static void cancel_ninth_term(struct truth_table *table) {
    table->occurs[totalistic_inputs(0, true)] = true;
    table->next[totalistic_inputs(0, true)] = table->next[totalistic_inputs(1, true)] ^
                                              table->next[totalistic_inputs(8, true)] ^
                                              table->next[totalistic_inputs(9, true)];
}

/* Moebius inversion: a product is in the sum if the products of fewer of its inputs give the wrong
 * result without it. Inputs that never occur together need no product. */
static void find_terms(const struct truth_table *table, uint32_t terms[CIRCUIT_TERMS / 2]) {
    bool is_in_sum[INPUT_COUNT] = {false};
    for (unsigned inputs = 0; inputs < INPUT_COUNT; inputs++) {
        if (!table->occurs[inputs])
            continue;
        bool is_wrong = table->next[inputs] ^ is_in_sum[0];
        for (unsigned part = inputs; part; part = (part - 1) & inputs)
            is_wrong ^= is_in_sum[part];
        is_in_sum[inputs] = is_wrong;
        terms[inputs / 8] |= (uint32_t)is_wrong * TERM_UNIT << (inputs / 4 % 2 * 16 + inputs % 4);
    }
}

void circuit_compile(const bool next[BLOCK_COUNT], struct circuit *circuit) {
    struct rule life;
    rule_life(&life);
    *circuit = (struct circuit){.kind = CIRCUIT_LIFE};
    if (memcmp(next, life.next, sizeof life.next) == 0)
        return;
    struct truth_table table;
    circuit->kind = tabulate(next, CIRCUIT_TOTALISTIC, &table)  ? CIRCUIT_TOTALISTIC
                    : tabulate(next, CIRCUIT_ISOTROPIC, &table) ? CIRCUIT_ISOTROPIC
                                                                : CIRCUIT_GENERAL;
    if (circuit->kind == CIRCUIT_TOTALISTIC)
        cancel_ninth_term(&table);
    else if (circuit->kind == CIRCUIT_GENERAL)
        tabulate(next, CIRCUIT_GENERAL, &table);
    find_terms(&table, circuit->terms);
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
