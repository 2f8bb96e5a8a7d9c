/* The definition of the public moore_puzzle. Coordinates are the picture's, from its top-left. */
#ifndef MOORE_PUZZLE_PUZZLE_H
#define MOORE_PUZZLE_PUZZLE_H

#include "moore/puzzle.h"
#include "pattern/points.h"
#include "rule/rule.h"

enum goal { GOAL_TRANSPORT, GOAL_VANISH, GOAL_MATCH };

/* No coordinate, and no part of the shift, is further from 0 than this. */
enum { PUZZLE_REACH = 1 << 20 };

/* The latest generation that a puzzle may ask for. */
enum { PUZZLE_GENERATION_MAX = 100000000 };

/* The most rows, and the most columns, in a file's picture. */
enum { PICTURE_SIDE_MAX = 4096 };

struct box_symmetry;

/* The lists of points are from malloc. */
struct moore_puzzle {
    enum goal goal;
    struct rule rule;     /* two states, no B0, on the infinite plane */
    struct points red;    /* never empty */
    struct points alive;  /* at the start; none of them is red */
    struct point shift;   /* transport: from each red cell to its destination */
    struct points target; /* match: the cells that must be alive */
    struct points either; /* match: the cells that may be alive or dead */

    uint64_t generation;                 /* at which the goal must first be met, or 0 for any */
    const struct box_symmetry *symmetry; /* of the answer, or NULL; see symmetry.h */
};

#endif
