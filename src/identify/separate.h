/* Telling the objects in a periodic pattern apart, as Catagolue does: a bi-block is two blocks,
 * because each would do the same alone, but a pulsar's quarters need each other. */
#ifndef MOORE_IDENTIFY_SEPARATE_H
#define MOORE_IDENTIFY_SEPARATE_H

#include "reference/parts.h"

/* Replaces `objects` with those of a part that is not active, each with its own track. */
moore_status part_separate(struct stepper *stepper, const struct part *part, struct parts *objects);

#endif
