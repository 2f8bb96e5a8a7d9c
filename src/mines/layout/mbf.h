/* MBF: a byte each for the width and the height, two for the number of mines, high one first, and
 * then a column and a row for each mine. It has no signature. */
#ifndef MOORE_MINES_LAYOUT_MBF_H
#define MOORE_MINES_LAYOUT_MBF_H

#include "base/text.h"
#include "pattern/grid.h"

/* Whether an input that starts so is MBF, sound or damaged, rather than text. */
bool mbf_starts(const uint8_t *head, size_t size, bool is_whole);

/* The text must have been opened as raw bytes. */
moore_status mbf_read(struct text *text, struct grid *grid, moore_error *error);

#endif
