/* Identifying a pattern under any rule and on any surface: it runs until all of it repeats. */
#ifndef MOORE_IDENTIFY_CYCLE_H
#define MOORE_IDENTIFY_CYCLE_H

#include "moore/identify.h"
#include "pattern/pattern.h"

/* Fills in all but the population, and gives no code, name or census. Passing generation `last`
 * fails with MOORE_TIMED_OUT. Once a repeat is found, it lifts the job's limit on work. */
moore_status cycle_identify(const moore_pattern *pattern, uint64_t last, struct job *job,
                            moore_identity *identity);

#endif
