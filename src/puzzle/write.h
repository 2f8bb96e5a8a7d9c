#ifndef MOORE_PUZZLE_WRITE_H
#define MOORE_PUZZLE_WRITE_H

#include "base/buffer.h"
#include "puzzle/puzzle.h"

/* Writes a puzzle file, which is the same however the puzzle was typed. Checkpoints hold it, so it
 * must not change. */
void puzzle_write(const moore_puzzle *puzzle, struct buffer *text);

#endif
