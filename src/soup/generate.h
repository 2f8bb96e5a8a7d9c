/* From a seed to the cells of a soup, as apgsearch's hashsoup makes them for Catagolue. */
#ifndef MOORE_SOUP_GENERATE_H
#define MOORE_SOUP_GENERATE_H

#include "pattern/points.h"

enum { SOUP_MOST_CELLS = 1024 };

struct symmetry;

/* Letters may be of either case. */
moore_status symmetry_find(const char *name, const struct symmetry **symmetry, moore_error *error);
const char *symmetry_name(const struct symmetry *symmetry);

/* Fills `cells`, which has room for SOUP_MOST_CELLS. The soup's square starts at 0,0. */
moore_status soup_generate(const struct symmetry *symmetry, const char *seed, struct points *cells,
                           moore_error *error);

#endif
