/* Pruning candidates before they run. Those with the same first generation form a class, and only
 * the best of each class is run. */
#ifndef MOORE_PUZZLE_SEARCH_PRUNE_CLASSES_H
#define MOORE_PUZZLE_SEARCH_PRUNE_CLASSES_H

#include "puzzle/search/prune/red_box.h"
#include "puzzle/search/workers.h"

/* A task for the workers, whose context is a `struct rows`. It decides the best candidate of each
 * class that needs just the selected population, and sometimes other candidates too. */
moore_status classes_decide(struct worker *worker, void *context);

#endif
