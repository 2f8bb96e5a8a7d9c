/* Exercism's dialect: no header, and rows of '*' and spaces, in which every space is a cell. */
#ifndef MOORE_MINES_EXERCISM_H
#define MOORE_MINES_EXERCISM_H

#include "base/text.h"
#include "pattern/grid.h"

struct exercism_notes {
    moore_error ragged;      /* the first row of the wrong length, or MOORE_OK */
    bool stopped_after_star; /* on the line where reading stopped */
};

/* Reads rows up to the end of the text, or up to a character that cannot be part of one, and makes
 * `grid` as large as they turn out to be. Stars and spaces may just as well start a title, so the
 * caller judges the notes by what comes next. */
moore_status exercism_read(struct text *text, struct grid *grid, struct exercism_notes *notes,
                           moore_error *error);

#endif
