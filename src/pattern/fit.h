/* Keeping a pattern on its bounded grid. */
#ifndef MOORE_PATTERN_FIT_H
#define MOORE_PATTERN_FIT_H

#include "pattern/pattern.h"

/* Fails with `blame` if a cell lies off the rule's grid. */
moore_status pattern_check_fit(const moore_pattern *pattern, moore_status blame, struct job *job);

#endif
