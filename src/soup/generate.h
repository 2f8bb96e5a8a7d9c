/* From a seed to the cells of a soup, as apgsearch's hashsoup makes them for Catagolue. */
#ifndef MOORE_SOUP_GENERATE_H
#define MOORE_SOUP_GENERATE_H

#include "pattern/points.h"

enum { SOUP_MOST_CELLS = 1024 };

struct symmetry;

/* Letters may be of either case. The seed, or its start, chooses between C2_2's two layouts. */
moore_status symmetry_find(const char *name, const char *seed, const struct symmetry **symmetry,
                           moore_error *error);
const char *symmetry_name(const struct symmetry *symmetry);

/* C2_2 has two layouts, which differ as if the hash's square were transposed. Catagolue uses
 * apgluxe 4's, the untransposed one, only for seeds that start with "l_". The checkpoints of moore
 * 0.1 have it for every seed. */
extern const struct symmetry *const c2_2_transposed, *const c2_2_untransposed;

#define C2_2_UNTRANSPOSED "C2_2-untransposed"

/* Whether Catagolue makes the same soups of these seeds. */
bool symmetry_is_catagolues(const struct symmetry *symmetry, const char *seed);

/* Fills `cells`, which has room for SOUP_MOST_CELLS. The soup's square starts at 0,0. */
moore_status soup_generate(const struct symmetry *symmetry, const char *seed, struct points *cells,
                           moore_error *error);

#endif
