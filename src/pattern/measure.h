/* A pattern's population and extent, in time that grows with its squares, not its cells. */
#ifndef MOORE_PATTERN_MEASURE_H
#define MOORE_PATTERN_MEASURE_H

#include "pattern/pattern.h"

/* Counts the cells that are not in state 0. */
moore_status pattern_population(const moore_pattern *pattern, struct big *population,
                                struct job *job);

/* The population that users are told: the same, but without the marks of a History or Super rule.
 */
moore_status pattern_live_population(const moore_pattern *pattern, struct big *population,
                                     struct job *job);

/* Counts the leaves that are not empty, each as often as it occurs. */
moore_status pattern_leaf_count(const moore_pattern *pattern, struct big *leaves, struct job *job);

moore_status pattern_box(const moore_pattern *pattern, struct big_box *box, struct job *job);

#endif
