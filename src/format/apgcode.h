/* The body of an apgcode, in extended Wechsler form: the "153" of xq4_153. */
#ifndef MOORE_FORMAT_APGCODE_H
#define MOORE_FORMAT_APGCODE_H

#include "rule/rule.h"

struct apgcode_cell {
    int64_t x, y;
};

/* The rotations and reflections that leave a rule as it is, as a bit for each of the 8. */
enum { APGCODE_ALL_WAYS = 0xFF };
unsigned apgcode_ways(const struct rule *rule);

/* The best body over those `ways` of turning some cells, which are all different and may
 * come in any order. It is from malloc; no cells give "0". Cells that lie so far apart that it
 * would pass APGCODE_LONGEST fail with MOORE_BAD_ARGUMENT. */
enum { APGCODE_LONGEST = 1 << 24 };
moore_status apgcode_body(const struct apgcode_cell *cells, size_t count, unsigned ways,
                          char **body, moore_error *error);

/* Below 0 if `a` is the better body: the shorter, or else the first in ASCII order. */
int apgcode_compare(const char *a, const char *b);

#endif
