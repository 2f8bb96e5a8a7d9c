/* What stands behind the public moore_field. */
#ifndef MOORE_FIELD_FIELD_H
#define MOORE_FIELD_FIELD_H

#include "moore/field.h"
#include "pattern/grid.h"

struct moore_field {
    struct grid grid;
};

#endif
