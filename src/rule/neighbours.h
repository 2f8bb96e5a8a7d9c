/* The ways in which rule strings sort the arrangements of a cell's neighbours. */
#ifndef MOORE_RULE_NEIGHBOURS_H
#define MOORE_RULE_NEIGHBOURS_H

#include "rule/rule.h"

struct neighbourhood {
    const char *suffix;  /* of a rule string */
    unsigned neighbours; /* as a block */
    unsigned map_size;   /* the characters of a MAP rule */
};

enum { VON_NEUMANN, HEXAGONAL, EIGHT_NEIGHBOURS, NEIGHBOURHOOD_COUNT };

extern const struct neighbourhood neighbourhoods[NEIGHBOURHOOD_COUNT];
extern const char map_digits[65];

static inline unsigned neighbour_count(const struct neighbourhood *around, unsigned block) {
    return (unsigned)__builtin_popcount(block & around->neighbours);
}

/* The bit of a MAP rule's table that decides the block. `has_states` is whether the rule
 * string ends with a number of states. */
unsigned map_index(const struct neighbourhood *around, bool has_states, unsigned block);

/* The next state of a block's centre under Wolfram's rule of that number. */
static inline bool wolfram_next(unsigned number, unsigned block) {
    return block & BLOCK_CENTRE || number >> block / BLOCK_NE & 1;
}

/* The block with left and right swapped, and the block turned clockwise. */
unsigned block_flip(unsigned block);
unsigned block_turn(unsigned block);

/* Sets of Hensel's letters have bit 0 for 'a'. No neighbours and eight have only one arrangement
 * and no letter, so they get this bit. */
enum { HENSEL_ONLY = 1 << 26 };

/* Gives each block the set of its one letter. */
void hensel_classify(uint32_t letters[BLOCK_COUNT]);

/* All the letters for a number of neighbours. */
uint32_t hensel_letters(unsigned count);

#endif
