/* Identifying a pattern under any rule and on any surface, by waiting for all of it to come back.
 */
#ifndef MOORE_ANALYSIS_CYCLE_H
#define MOORE_ANALYSIS_CYCLE_H

#include "moore/identify.h"
#include "pattern/pattern.h"

/* Fills in all but the population, and gives no code, name or census. A limit fails the call. */
moore_status cycle_identify(const moore_pattern *pattern, uint64_t max_generations, struct job *job,
                            moore_identity *identity);

#endif
