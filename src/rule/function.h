/* The general form of a rule: any function from the nine states of a block to the next state of its
 * centre. Golly's rule files, the History and Super rules and a few built-in rules are all this. */
#ifndef MOORE_RULE_FUNCTION_H
#define MOORE_RULE_FUNCTION_H

#include "rule/rule.h"

enum { MOST_STATES = 256 };

/* The places in a block of states, which is in reading order. */
enum { AT_NW, AT_N, AT_NE, AT_W, AT_CENTRE, AT_E, AT_SW, AT_S, AT_SE, BLOCK_SIZE };

/* The same place in a block of bits; see rule.h. */
static inline unsigned block_bit(unsigned place) {
    return (unsigned)BLOCK_NW >> place;
}

struct rule_function {
    const char *name; /* or for marks, the ending of a name */
    unsigned states;
    unsigned neighbours; /* as a block of bits */
    bool turns, flips;   /* it is sure to be the same after a quarter turn, and in a mirror */

    /* The cells that are no neighbours are given as 0. An empty block must give 0. */
    unsigned (*next)(const struct rule *rule, const uint8_t block[BLOCK_SIZE]);

    const uint32_t *colours; /* 0xRRGGBB for each state, or NULL */
    struct rule_file *file;  /* that this is part of, or NULL */
};

/* Makes it the rule's function, and leaves the surface as it is. One of two states gets a table of
 * blocks too, and so runs like any other such rule. */
void rule_set_function(struct rule *rule, const struct rule_function *function);

/* builtin.c */
extern const struct rule_function wireworld_function, von_neumann_function, nobili_function;

/* marks.c. Odd states are alive and even ones dead, and the marks are what else a state tells. Only
 * the boundary can affect which cells live. */
extern const struct rule_function history_function, super_function;
enum { BOUNDARY_STATE = 6 };

/* A History or Super rule is parsed as the two-state rule behind it, with `marks` set. It then runs
 * in one of three ways:
 *   as it is          the marks are gone
 *   with marks kept   they are cells like any others, but the population counts only live ones
 *   with marks hidden for the sake of a boundary. A step drops the other marks, and what is written
 *                     or drawn has none */
moore_status rule_add_marks(struct rule *rule, bool keeps_marks, moore_error *error);
void rule_drop_marks(struct rule *rule);

static inline bool rule_has_marks(const struct rule *rule) {
    return rule->marks && rule->function;
}

static inline bool rule_hides_marks(const struct rule *rule) {
    return rule_has_marks(rule) && !rule->keeps_marks;
}

#endif
