/* One candidate for each first generation that the red cells can give. */
#ifndef MOORE_PUZZLE_SEARCH_CLASSES_H
#define MOORE_PUZZLE_SEARCH_CLASSES_H

#include "puzzle/search/crew.h"
#include "puzzle/search/rows.h"

/* A crew's task, whose context is a `struct rows`. It decides the best candidate of each class that
 * needs just the selected population, and sometimes other candidates too. */
moore_status classes_decide(struct worker *worker, void *context);

#endif
