/* Naming periodic objects, and counting them. */
#ifndef MOORE_IDENTIFY_CENSUS_H
#define MOORE_IDENTIFY_CENSUS_H

#include "moore/identify.h"
#include "reference/parts.h"

moore_kind track_kind(const struct track *track);

/* The canonical apgcode of a part that is not restless, from malloc, or NULL if it is too large.
 * Only the period and the shift of its track are used. */
moore_status part_apgcode(struct stepper *stepper, const struct part *part, char **apgcode);

/* What an object is commonly called under a rule, or NULL. */
const char *common_name(const struct rule *rule, const char *apgcode);

/* Counts the objects of a part that is not restless. A census starts as NULL, and stays in order:
 * the commonest first, and then by apgcode. */
moore_status census_add(struct stepper *stepper, moore_tally **census, const struct part *part);
void census_free(moore_tally *census);

#endif
