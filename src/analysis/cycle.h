/* Identifying a pattern under any rule and on any surface, by waiting for all of it to come back.
 */
#ifndef MOORE_ANALYSIS_CYCLE_H
#define MOORE_ANALYSIS_CYCLE_H

#include "analysis/world.h"
#include "moore/identify.h"
#include "pattern/pattern.h"

/* Fills in all but the population, and gives no code, name or census. The engines do the stepping:
 * `physics` only keeps count of the work. Passing generation `last` fails with MOORE_TIMED_OUT. */
moore_status cycle_identify(struct physics *physics, const moore_pattern *pattern, uint64_t last,
                            moore_identity *identity);

#endif
