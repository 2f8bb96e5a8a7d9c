/* Puzzles, and the judge of their answers. */
#ifndef MOORE_PUZZLE_H
#define MOORE_PUZZLE_H

#include "moore/pattern.h"

typedef struct moore_puzzle moore_puzzle;

#endif
