/* Rules: what a rule string means, and what it compiles to. */
#ifndef MOORE_RULE_RULE_H
#define MOORE_RULE_RULE_H

#include "kernel/circuit.h"
#include "moore/base.h"
#include "rule/surface.h"

/* A 3x3 block of cells as a number, read like a page from the highest bit to the lowest. */
enum {
    BLOCK_NW = 1 << 8,
    BLOCK_N = 1 << 7,
    BLOCK_NE = 1 << 6,
    BLOCK_W = 1 << 5,
    BLOCK_CENTRE = 1 << 4,
    BLOCK_E = 1 << 3,
    BLOCK_SW = 1 << 2,
    BLOCK_S = 1 << 1,
    BLOCK_SE = 1 << 0,
    BLOCK_COUNT = 1 << 9,
    BLOCK_RING = BLOCK_COUNT - 1 - BLOCK_CENTRE
};

struct rule {
    bool next[BLOCK_COUNT]; /* whether the centre of each block is alive a generation later */
    unsigned states;        /* above 2, a cell that does not survive decays through the others */
    struct surface surface;

    /* See rule/function.h. With more than two states, a `function` decides in place of the above.
     */
    const struct rule_function *function, *marks;
    unsigned neighbours; /* that those two see, as a block */
    bool keeps_marks;
};

/* B3/S23 on the infinite plane. */
void rule_life(struct rule *rule);

/* Reads any spelling in docs/rules.md but the name of a file, which is for rule/file.h. */
moore_status rule_parse(const char *text, struct rule *rule, moore_error *error);

/* A rule string in its two parts. The name has no blanks. */
enum { LONGEST_RULE = 400 };
struct rule_string {
    char name[LONGEST_RULE + 1];
    struct surface surface;
};

/* Fails if no rule could be spelt so, not even one in a file. */
moore_status rule_split(const char *text, struct rule_string *string, moore_error *error);

/* Whether a name that rule_parse refuses is more likely a slip in a notation than a file's. */
bool rule_resembles_notation(const char *name);

/* The canonical spelling. Equal rules get the same one, however they were written. */
struct rule_name {
    char text[192];
};
struct rule_name rule_name(const struct rule *rule);

/* What becomes of empty space. */
enum background {
    BACKGROUND_DEAD,      /* the rule has no B0 */
    BACKGROUND_ALIVE,     /* B0 with S8: it comes alive, and stays so */
    BACKGROUND_ALTERNATES /* B0 without S8: it is alive in odd generations */
};

static inline enum background rule_background(const struct rule *rule) {
    if (!rule->next[0])
        return BACKGROUND_DEAD;
    return rule->next[BLOCK_COUNT - 1] ? BACKGROUND_ALIVE : BACKGROUND_ALTERNATES;
}

/* Whether it is B3/S23 on the infinite plane. */
bool rule_is_life(const struct rule *rule);

/* Makes the cheapest circuit for a table such as a rule's `next`. */
void circuit_compile(const bool next[BLOCK_COUNT], struct circuit *circuit);

#endif
