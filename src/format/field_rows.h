/* The rows of a field's text. A row is one word of cells, or one line of separate cells. */
#ifndef MOORE_FORMAT_FIELD_ROWS_H
#define MOORE_FORMAT_FIELD_ROWS_H

#include "base/text.h"
#include "pattern/grid.h"

enum cell { CELL_DEAD, CELL_LIVE, CELL_UNKNOWN };

struct alphabet {
    enum cell (*cell_of)(int32_t character);
    const char *description; /* follows "expected" in messages */
};

enum cell life_cell(int32_t character);

/* Fills a dead grid with as many rows as it has. */
moore_status cells_read(struct text *text, const struct alphabet *alphabet, struct grid *grid,
                        moore_error *error);

/* Fails if anything but blanks follows the grid's last row. */
moore_status cells_expect_end(struct text *text, const struct alphabet *alphabet,
                              const struct grid *grid, moore_error *error);

#endif
