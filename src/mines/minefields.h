/* What stands behind the public moore_minefields. */
#ifndef MOORE_MINES_MINEFIELDS_H
#define MOORE_MINES_MINEFIELDS_H

#include "field/field.h"
#include "moore/mines.h"

struct minefield {
    moore_field field;
    bool has_first;
    moore_click first;
};

struct moore_minefields {
    moore_dialect dialect;
    size_t count, capacity;
    struct minefield *fields;
};

/* Appends a field whose grid is yet to be made. */
moore_status minefields_add(moore_minefields *fields, struct grid **grid, moore_error *error);

#endif
