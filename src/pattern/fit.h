/* Keeping a pattern on its bounded grid. */
#ifndef MOORE_PATTERN_FIT_H
#define MOORE_PATTERN_FIT_H

#include "pattern/pattern.h"

/* Fails with `failure` if a cell lies off the rule's grid. */
moore_status pattern_check_fit(const moore_pattern *pattern, moore_status failure, struct job *job);
moore_status box_check_fit(const struct big_box *box, const struct surface *surface,
                           moore_status failure, moore_error *error);

#endif
