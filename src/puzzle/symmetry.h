/* The symmetry that a puzzle asks of its answer, about the centre of the red box. */
#ifndef MOORE_PUZZLE_SYMMETRY_H
#define MOORE_PUZZLE_SYMMETRY_H

#include "puzzle/puzzle.h"

enum { ORBIT_MAX = 8 };

/* Finds a symmetry by its name, in either case. It fails with MOORE_BAD_INPUT if there is none, or
 * if a box of this shape cannot have it. C1, which asks for nothing, gives NULL. */
moore_status box_symmetry_find(const char *name, struct bounds box,
                               const struct box_symmetry **symmetry, moore_error *error);
const char *box_symmetry_name(const struct box_symmetry *symmetry);

/* A cell anywhere and its images, in reading order. Returns how many there are. */
size_t puzzle_images(const moore_puzzle *puzzle, struct bounds box, struct point cell,
                     struct point images[ORBIT_MAX]);

/* Whether there is a symmetry, which the rule and the puzzle's live cells have too. Then so has
 * every generation. */
bool puzzle_stays_symmetric(const moore_puzzle *puzzle);

/* The cells that must be alive if this red cell is, itself included, in reading order. Returns how
 * many there are, or 0 if one of them is not red, so that the cell must stay dead. `box` is
 * points_bounds(puzzle->red). */
size_t puzzle_orbit(const moore_puzzle *puzzle, struct bounds box, struct point cell,
                    struct point orbit[ORBIT_MAX]);

/* The index of the first of these red cells whose orbit is not among them, or their count. */
size_t puzzle_find_asymmetry(const moore_puzzle *puzzle, struct points cells);

#endif
