/* What an editor needs: copies of a pattern, its cells one by one or in bulk, and the parts of a
 * puzzle. */
#ifndef MOORE_EDIT_H
#define MOORE_EDIT_H

#include "moore/puzzle.h"

/* The copy has the same cells, rule, generation and notes, and shares nothing with `pattern`. */
MOORE_API moore_status moore_pattern_copy(const moore_pattern *pattern, const moore_limits *limits,
                                          moore_pattern **copy, moore_error *error);

/* Writes macrocell that can be read back anywhere, and then evolves alike. So it has the rule's
 * file, wherever that came from, and any boundary cells, even if marks are not kept. */
MOORE_API moore_status moore_pattern_write_whole(moore_pattern *pattern, moore_sink sink,
                                                 const moore_limits *limits, moore_error *error);

/* Cells
 *
 * State 0 is dead and 1 is alive; under a B0 rule they mean like and unlike the background. A cell
 * off a bounded grid reads as 0, and may be set to 0 only. Any other state there, or one that the
 * rule lacks, fails with MOORE_BAD_ARGUMENT. When a call fails, the pattern stays as it was. */

MOORE_API moore_status moore_pattern_get_cell(const moore_pattern *pattern, int64_t x, int64_t y,
                                              unsigned *state, moore_error *error);

/* x and y are integers such as "-5" or "2^100". For many cells, the calls below are far faster. */
MOORE_API moore_status moore_pattern_set_cell(moore_pattern *pattern, const char *x, const char *y,
                                              unsigned state, moore_error *error);

/* These have one byte for each cell of the window, row after row, with the rows `stride` bytes
 * apart. Every cell of the window must have 64-bit coordinates. */
MOORE_API moore_status moore_pattern_get_cells(const moore_pattern *pattern, moore_window window,
                                               uint8_t *states, size_t stride, moore_error *error);
MOORE_API moore_status moore_pattern_set_cells(moore_pattern *pattern, moore_window window,
                                               const uint8_t *states, size_t stride,
                                               moore_error *error);

/* Lists the first `capacity` cells that are not in state 0, in reading order. `states` may be NULL.
 * `count` becomes the whole population, so a capacity of 0 asks how much room is needed. Fails with
 * MOORE_BAD_ARGUMENT if the population or a cell's coordinates do not fit their type. */
MOORE_API moore_status moore_pattern_get_points(const moore_pattern *pattern, moore_point *points,
                                                uint8_t *states, size_t capacity, size_t *count,
                                                moore_error *error);

/* The points may come in any order, and of several in one place the last counts. A `states` of NULL
 * makes them all alive. Other cells stay as they are. */
MOORE_API moore_status moore_pattern_set_points(moore_pattern *pattern, const moore_point *points,
                                                const uint8_t *states, size_t count,
                                                moore_error *error);

/* Whole patterns. These never expand one into cells, so it may be of any size. */

/* Keeps only the cells of a region, in their places. It is x, y, width and height, as integers. */
MOORE_API moore_status moore_pattern_crop(moore_pattern *pattern, const char *const region[4],
                                          const moore_limits *limits, moore_error *error);

/* A pattern "has" the cells that are not in state 0. */
typedef enum moore_combine_mode {
    MOORE_COMBINE_OR,   /* the cells that either has; where both do, in the other's state */
    MOORE_COMBINE_XOR,  /* the cells that only one has */
    MOORE_COMBINE_AND,  /* the pattern's cells that the other has too, in whatever state */
    MOORE_COMBINE_MINUS /* the pattern's cells that the other lacks */
} moore_combine_mode;

/* Changes `pattern`, which keeps its rule, generation and notes. Only the cells of `other` count,
 * and it may be `pattern` itself. For OR and XOR they must all fit the pattern's rule and grid. */
MOORE_API moore_status moore_pattern_combine(moore_pattern *pattern, const moore_pattern *other,
                                             moore_combine_mode mode, const moore_limits *limits,
                                             moore_error *error);

/* Puzzles */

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

/* The same for a reader: it has whole rows, blue cells where they fit, and no line that only
 * repeats a default. */
MOORE_API moore_status moore_puzzle_show(const moore_puzzle *puzzle, moore_sink sink,
                                         moore_error *error);

#endif
