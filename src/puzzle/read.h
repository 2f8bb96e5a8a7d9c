#ifndef MOORE_PUZZLE_READ_H
#define MOORE_PUZZLE_READ_H

#include "puzzle/puzzle.h"

/* Reads a copy of a puzzle file, or of its picture, with an answer drawn in. The pattern has the
 * live cells, in the picture's coordinates. Any other text fails with MOORE_BAD_INPUT. */
moore_status puzzle_read_as_answer(moore_source source, moore_pattern **answer, moore_error *error);

#endif
