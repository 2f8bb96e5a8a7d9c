#ifndef MOORE_TESTS_SCENARIOS_CLUSTER_H
#define MOORE_TESTS_SCENARIOS_CLUSTER_H

#include <stdbool.h>

/* Shares a search between two ranks that are threads of this process, and returns whether it found
 * the known answer. */
bool cluster_agrees(void);

#endif
