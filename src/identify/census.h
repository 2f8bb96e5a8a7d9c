/* The objects of a settled pattern: how many there are of each, and where they are. */
#ifndef MOORE_IDENTIFY_CENSUS_H
#define MOORE_IDENTIFY_CENSUS_H

#include "identify/object.h"

/* Start from zero. It outlives its job, as part of the public result. */
struct census {
    moore_tally *tallies;  /* the commonest first, and then by apgcode */
    moore_object *objects; /* in reading order, if they were asked for */
};

/* Where to list objects. */
struct census_frame {
    int64_t age;  /* the generation, counted from that of the parts; it may be negative */
    int64_t x, y; /* the pattern's own coordinates for the parts' 0,0 */
};

/* Separates parts that are not active into objects, and counts those. With a `frame` it also lists
 * them. The census needs census_release even if this fails. */
moore_status census_take(struct stepper *stepper, const struct parts *parts,
                         const struct census_frame *frame, struct census *census);
void census_release(struct census *census);

#endif
