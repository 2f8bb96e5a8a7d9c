/* The red box and its surroundings as a word for each row, with the leftmost cell in the lowest
 * bit.
 */
#ifndef MOORE_PUZZLE_SEARCH_PRUNE_RED_BOX_H
#define MOORE_PUZZLE_SEARCH_PRUNE_RED_BOX_H

#include "puzzle/puzzle.h"
#include "puzzle/search/candidate.h"

enum {
    BORDER = 2, /* a red cell shares a block with cells this far away */
    RED_SIDE_MAX = 64 - 2 * BORDER,
    ROWS_MAX = RED_SIDE_MAX + 3 * BORDER,
    SPAN = 5 /* the rule's table takes this many columns, and gives the inner ones' next states */
};

struct row {
    uint64_t red, alive;
    uint32_t cell_at[64]; /* the index of each red cell */
    size_t red_below;
    double completions[CANDIDATE_MAX + 1]; /* of a partial candidate with so many cells */
};

struct rows {
    struct row at[ROWS_MAX]; /* empty from `count` on */
    size_t count;
    int width;
    int min_cells; /* a block with fewer cells than this gives no life; at most 3 */
    bool is_life;  /* whose gates are faster than the table */
    uint8_t next[1 << 3 * SPAN];

    size_t population;
    double unit_weight;
};

/* Stores NULL if the red box is too large, and otherwise a block from malloc. */
moore_status rows_new(const moore_puzzle *puzzle, bool is_life, struct rows **made,
                      moore_error *error);

/* Turns to the candidates of one population, of which a unit of work is to hold `unit_weight` at
 * most. */
void rows_select(struct rows *rows, size_t population, double unit_weight);

/* B3/S23, by adding up each column and then the eight neighbours. */
static inline uint64_t next_life_row(uint64_t a, uint64_t b, uint64_t c) {
    uint64_t own_ones = a ^ c, own_twos = a & c;
    uint64_t ones = own_ones ^ b, twos = own_twos | (own_ones & b);
    uint64_t side_ones = ones << 1 ^ ones >> 1, side_twos = twos << 1 ^ twos >> 1;
    uint64_t carry = (ones << 1 & ones >> 1) | (side_ones & own_ones);
    uint64_t fours = (twos << 1 & twos >> 1) | (own_twos & carry);
    return ((side_ones ^ own_ones) | b) & (side_twos ^ own_twos ^ carry) & ~fours;
}

/* The next generation of the middle row in the three columns after x, moved by a cell. */
static inline uint64_t next_cells(const struct rows *rows, uint64_t a, uint64_t b, uint64_t c,
                                  int x) {
    const uint64_t mask = (1 << SPAN) - 1;
    size_t cells = (a >> x & mask) | (b >> x & mask) << SPAN | (c >> x & mask) << 2 * SPAN;
    return (uint64_t)rows->next[cells] << x;
}

/* The same for the whole row. The bits beyond its ends come out the same for all candidates. */
static inline uint64_t next_row(const struct rows *rows, uint64_t a, uint64_t b, uint64_t c) {
    uint64_t next = 0;
    if (rows->is_life)
        return next_life_row(a, b, c) >> 1;
    for (int x = 0; x < rows->width - 2; x += SPAN - 2)
        next |= next_cells(rows, a, b, c, x);
    return next;
}

/* Corrects what next_row gave before the red cell `added` came into `c`. */
static inline uint64_t next_row_with(const struct rows *rows, uint64_t a, uint64_t b, uint64_t c,
                                     uint64_t added, uint64_t next) {
    if (rows->is_life)
        return next_row(rows, a, b, c);
    int x = __builtin_ctzll(added) - BORDER;
    return (next & ~(UINT64_C(7) << x)) | next_cells(rows, a, b, c, x);
}

static inline uint64_t spread(uint64_t cells) {
    return cells << 1 | cells | cells >> 1;
}

/* The centres of the blocks, of these three rows, that have `count` cells or more; up to 3. */
static inline uint64_t crowded(uint64_t a, uint64_t b, uint64_t c, int count) {
    uint64_t one = a | b | c, two = (a & b) | (c & (a | b)), three = a & b & c;
    uint64_t left = one << 1, right = one >> 1;
    if (count <= 1)
        return count == 1 ? spread(one) : UINT64_MAX;
    if (count == 2)
        return spread(two) | (left & right) | (one & (left | right));
    return spread(three) | (left & one & right) | (two & (left | right)) |
           (two << 1 & (one | right)) | (two >> 1 & (one | left));
}

#endif
