/* Telling well-known mistakes by their output. */
#ifndef MOORE_CONTEST_SLIPS_H
#define MOORE_CONTEST_SLIPS_H

#include "contest/test.h"

/* Adds to `slips` the bit of each one that would give just these `rows`, which are laid out as an
 * answer is. A test far beyond the judge's limits would take too long, and gets none. */
moore_status slips_find(const moore_test *test, moore_span rows, unsigned *slips,
                        moore_error *error);

#endif
