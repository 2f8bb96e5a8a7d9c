/* Running one soup after another until it settles, and counting what is left. */
#ifndef MOORE_SOUP_COOK_H
#define MOORE_SOUP_COOK_H

#include "base/job.h"
#include "kernel/kernel.h"
#include "soup/census.h"
#include "soup/recipe.h"

struct cook;

/* All these must outlive the cook, and the census may be cleared but not released meanwhile. The
 * job has no time limit: it stops a cook by cancelling. */
moore_status cook_new(const struct rule *rule, const struct kernel *kernel, struct job *job,
                      struct soup_census *census, struct cook **cook);
void cook_free(struct cook *cook);

/* Adds a soup to the census, with its objects or as a stray. What it adds depends on the cells and
 * the rule alone. */
moore_status cook_soup(struct cook *cook, struct points cells, uint64_t number);

#endif
