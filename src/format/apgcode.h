/* The body of an apgcode, in extended Wechsler form: the "153" of xq4_153. */
#ifndef MOORE_FORMAT_APGCODE_H
#define MOORE_FORMAT_APGCODE_H

#include "moore/base.h"

struct apgcode_cell {
    int64_t x, y;
};

/* The best body over the 8 rotations and reflections of some cells, which are all different and may
 * come in any order. It is from malloc; no cells give "0". Cells that lie so far apart that it
 * would pass APGCODE_LONGEST fail with MOORE_BAD_ARGUMENT. */
enum { APGCODE_LONGEST = 1 << 24 };
moore_status apgcode_body(const struct apgcode_cell *cells, size_t count, char **body,
                          moore_error *error);

/* Below 0 if `a` is the better body: the shorter, or else the first in ASCII order. */
int apgcode_compare(const char *a, const char *b);

#endif
