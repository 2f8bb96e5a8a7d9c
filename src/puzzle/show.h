/* A puzzle and its answers, as text or as patterns. */
#ifndef MOORE_PUZZLE_SHOW_H
#define MOORE_PUZZLE_SHOW_H

#include "puzzle/puzzle.h"

/* Draws the answer's cells that lie in the red box, with `row_end` after each row. The text is from
 * malloc, and NULL if that fails. */
char *answer_draw(const moore_puzzle *puzzle, struct points answer, char row_end);

/* Makes a pattern of the answer among the puzzle's live cells. 0,0 is the red box's corner. */
moore_status answer_scene(const moore_puzzle *puzzle, struct points answer, moore_pattern **scene,
                          moore_error *error);

#endif
