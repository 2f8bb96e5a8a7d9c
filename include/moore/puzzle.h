/* Puzzles, and the judge of their answers. See docs/puzzles.md. */
#ifndef MOORE_PUZZLE_H
#define MOORE_PUZZLE_H

#include "moore/pattern.h"

typedef struct moore_puzzle moore_puzzle;

MOORE_API moore_status moore_puzzle_read(moore_source source, moore_puzzle **puzzle,
                                         moore_error *error);

/* Makes a built-in puzzle, such as "tnb". An unknown name is MOORE_BAD_ARGUMENT. */
MOORE_API moore_status moore_puzzle_builtin(const char *name, moore_puzzle **puzzle,
                                            moore_error *error);

/* Lists the built-in names, from index 0; NULL comes after the last. */
MOORE_API const char *moore_puzzle_builtin_name(size_t index);

MOORE_API void moore_puzzle_free(moore_puzzle *puzzle);

#endif
