/* What an editor needs: copies of a pattern, single cells, and the parts of a puzzle. */
#ifndef MOORE_EDIT_H
#define MOORE_EDIT_H

#include "moore/puzzle.h"

/* The copy has the same cells, rule, generation and notes, and shares nothing with `pattern`. */
MOORE_API moore_status moore_pattern_copy(const moore_pattern *pattern, const moore_limits *limits,
                                          moore_pattern **copy, moore_error *error);

/* x and y are integers such as "-5" or "2^100". The rule must have the state, and its grid the
 * cell; if the call fails, the pattern stays as it was. Each call takes a little memory, which only
 * a run or a copy sheds, so read a large pattern from text instead. */
MOORE_API moore_status moore_pattern_set_cell(moore_pattern *pattern, const char *x, const char *y,
                                              unsigned state, moore_error *error);

typedef enum moore_puzzle_part {
    MOORE_PART_RED,   /* the cells that an answer may use */
    MOORE_PART_ALIVE, /* at the start */
    MOORE_PART_GOAL,  /* the blue cells, or those that a target needs alive */
    MOORE_PART_EITHER /* a target's cells that may have either state */
} moore_puzzle_part;

/* Makes a pattern of those cells, under the puzzle's rule. As in an answer, 0,0 is the top-left
 * corner of the red cells' bounding box. */
MOORE_API moore_status moore_puzzle_cells(const moore_puzzle *puzzle, moore_puzzle_part part,
                                          moore_pattern **cells, moore_error *error);

/* Writes a puzzle file, which is the same however the puzzle was typed. */
MOORE_API moore_status moore_puzzle_write(const moore_puzzle *puzzle, moore_sink sink,
                                          moore_error *error);

#endif
