/* A rule in the form that the engines run. They step cells only through the functions here, so a
 * new kind of rule is a new case in these, and no engine changes. */
#ifndef MOORE_RULE_COMPILED_H
#define MOORE_RULE_COMPILED_H

#include "kernel/kernel.h"
#include "kernel/lookup.h"
#include "rule/rule.h"

struct compiled_rule {
    const struct kernel *kernel;
    struct sliced_rule sliced;
};

/* What a cell that is not 0 stands for. The two differ only under a B0 rule. */
enum cell_meaning {
    CELLS_DIFFER_FROM_BACKGROUND, /* as in a pattern: empty space stays empty */
    CELLS_ARE_ALIVE               /* as in a field */
};

void rule_compile(const struct rule *rule, enum cell_meaning meaning, const struct kernel *kernel,
                  struct compiled_rule *compiled);

/* A rule that is a function of more than two states needs this after rule_compile, and must outlive
 * it. One thread at a time may then step. It does nothing for other rules. */
moore_status rule_open_lookup(const struct rule *rule, struct compiled_rule *compiled,
                              moore_error *error);
void rule_close_lookup(struct compiled_rule *compiled);

/* How many bit planes hold a cell; see rule/planes.h. */
static inline unsigned rule_planes(const struct compiled_rule *rule) {
    return rule->sliced.planes;
}

/* How many of them, from the first, a cell's neighbours can see. */
static inline unsigned rule_seen_planes(const struct compiled_rule *rule) {
    return rule->sliced.lookup ? rule->sliced.planes : 1;
}

static inline bool rule_has_two_states(const struct compiled_rule *rule) {
    return rule->sliced.states == 2;
}

/* Roughly how many times as long as B3/S23 it takes to step a cell. */
static inline double rule_cost(const struct compiled_rule *rule) {
    static const double costs[] = {[CIRCUIT_LIFE] = 1,
                                   [CIRCUIT_TOTALISTIC] = 1.5,
                                   [CIRCUIT_ISOTROPIC] = 4,
                                   [CIRCUIT_GENERAL] = 8};
    if (rule->sliced.lookup)
        return 6;
    return costs[rule->sliced.circuits[0].kind] + rule_planes(rule) - 1;
}

/* Under most B0 rules, even and odd generations step differently. This is 1 for an odd generation
 * of such a rule, and otherwise 0. */
static inline unsigned rule_parity(const struct compiled_rule *rule, uint64_t generation) {
    return rule->sliced.alternates && generation % 2;
}

/* As kernel.step_leaves and kernel.step_tiles, from a generation of that `parity`. */

static inline void rule_step_leaves(const struct compiled_rule *rule, unsigned parity,
                                    unsigned generations, const uint16_t *const leaves[4],
                                    uint16_t *middle) {
    rule->kernel->step_leaves((struct timestep){&rule->sliced, parity, generations}, leaves,
                              middle);
}

static inline void rule_step_tiles(const struct compiled_rule *rule, unsigned parity,
                                   unsigned generations, struct tile_batch *batch, bool backwards) {
    rule->kernel->step_tiles((struct timestep){&rule->sliced, parity, generations}, batch,
                             backwards);
}

/* As lookup_middle, which takes the place of rule_step_leaves if several planes are seen. */
static inline struct lookup_square rule_step_squares(const struct compiled_rule *rule,
                                                     const void *const squares[4],
                                                     unsigned generations) {
    return lookup_middle(rule->sliced.lookup, squares, generations);
}

/* As kernel.step: the live cells of a patch of a grid, one generation on. */
static inline void rule_step_patch(const struct compiled_rule *rule, unsigned parity,
                                   struct patch from, struct patch to, size_t width, size_t rows,
                                   struct patch prefetched) {
    rule->kernel->step(&rule->sliced.circuits[parity], from, to, width, rows, prefetched);
}

/* As kernel.step_planes, which takes the place of rule_step_patch if several planes are seen. */
static inline void rule_step_planes(const struct compiled_rule *rule, const struct patch from[],
                                    const struct patch to[], size_t width, size_t rows) {
    rule->kernel->step_planes(&rule->sliced, from, to, width, rows);
}

/* As kernel.decay, which must follow rule_step_patch if there are several planes. */
static inline void rule_finish_step(const struct compiled_rule *rule, uint8_t *const planes[],
                                    uint8_t *next, size_t size) {
    rule->kernel->decay(&rule->sliced, planes, next, size);
}

#endif
