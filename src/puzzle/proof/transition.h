/* One cell's step under a rule, as clauses. */
#ifndef MOORE_PUZZLE_PROOF_TRANSITION_H
#define MOORE_PUZZLE_PROOF_TRANSITION_H

#include "rule/rule.h"
#include "sat/cnf.h"

enum { BLOCK_CELLS = 9, CUBE_COUNT = 19683 };

/* A cube is a 3x3 block that may have unknown cells: nine such digits in base 3, in the order of
 * the block's bits. */
enum ternary { TERNARY_DEAD, TERNARY_ALIVE, TERNARY_UNKNOWN };

struct transition {
    uint8_t next[CUBE_COUNT]; /* the state of the centre, whatever the unknown cells are */

    /* Prime implicants: cubes with a known next state, which between them cover every block. Each
     * is a clause. */
    uint16_t cover[BLOCK_COUNT];
    size_t cover_size;

    /* For a rule that only counts: the next state, by the centre's and by the live cells among all
     * nine. Totals from `ceiling` up are all alike. */
    bool is_totalistic;
    uint8_t next_by_total[TERNARY_UNKNOWN + 1][BLOCK_CELLS + 1];
    unsigned ceiling;
};

void transition_init(struct transition *transition, const struct rule *rule);

/* A block of literals is in the order of the block's bits too. */
enum ternary transition_next_state(const struct transition *transition,
                                   const literal block[BLOCK_CELLS]);

/* Returns a new variable that equals the centre's next state. */
literal transition_encode(const struct transition *transition, const literal block[BLOCK_CELLS],
                          struct cnf *cnf);

#endif
