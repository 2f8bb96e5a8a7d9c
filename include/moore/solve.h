/* The search for a puzzle's best answer. */
#ifndef MOORE_SOLVE_H
#define MOORE_SOLVE_H

#include "moore/puzzle.h"

#endif
