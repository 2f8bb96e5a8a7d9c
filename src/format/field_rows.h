/* The rows of a field or a minefield, which are all of one length, read into a grid. */
#ifndef MOORE_FORMAT_FIELD_ROWS_H
#define MOORE_FORMAT_FIELD_ROWS_H

#include "format/rows.h"
#include "pattern/grid.h"

/* Fills a dead grid with as many rows as it has, from the end of their header. */
moore_status field_read_rows(struct text *text, const struct alphabet *alphabet, struct grid *grid,
                             moore_error *error);

/* Fails if anything but blanks follows the grid's last row. */
moore_status field_expect_end(struct text *text, const struct alphabet *alphabet,
                              const struct grid *grid, moore_error *error);

/* Reads rows up to the end of the text, and makes `grid` as large as they turn out to be. If blanks
 * are cells and there are none, each empty line is a row. */
moore_status field_read_without_header(struct text *text, const struct alphabet *alphabet,
                                       bool blanks_are_cells, struct grid *grid,
                                       moore_error *error);

#endif
