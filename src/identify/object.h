/* The kind, the apgcode and the name of a periodic object. */
#ifndef MOORE_IDENTIFY_OBJECT_H
#define MOORE_IDENTIFY_OBJECT_H

#include "format/apgcode.h"
#include "moore/identify.h"
#include "reference/parts.h"

moore_kind track_kind(const struct track *track);

/* The canonical apgcode of a part that is not active, from malloc. Only the period and the shift of
 * its track are used. One that is too large to encode gets Catagolue's label instead: "ov_p1000".
 * `ways` is the rule's apgcode_ways, which is too slow to work out for each part. */
moore_status part_apgcode(struct stepper *stepper, const struct part *part, unsigned ways,
                          char **apgcode);

static inline bool apgcode_is_oversized(const char *apgcode) {
    return apgcode[0] == 'o';
}

/* What an object is commonly called under a rule, or NULL. */
const char *common_name(const struct rule *rule, const char *apgcode);

#endif
