/* Identifying a pattern under any rule and on any surface, by waiting for all of it to come back.
 */
#ifndef MOORE_IDENTIFY_CYCLE_H
#define MOORE_IDENTIFY_CYCLE_H

#include "moore/identify.h"
#include "pattern/pattern.h"
#include "reference/cell_set.h"

/* Fills in all but the population, and gives no code, name or census. The engines do the stepping:
 * `stepper` only keeps count of the work. Passing generation `last` fails with MOORE_TIMED_OUT. */
moore_status cycle_identify(struct stepper *stepper, const moore_pattern *pattern, uint64_t last,
                            moore_identity *identity);

#endif
