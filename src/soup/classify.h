/* Classifying soups: running each until its fate is proved, and counting the objects that are left.
 */
#ifndef MOORE_SOUP_CLASSIFY_H
#define MOORE_SOUP_CLASSIFY_H

#include "base/job.h"
#include "kernel/kernel.h"
#include "soup/census.h"
#include "soup/generate.h"

struct classifier;

/* The rule is isotropic. All these must outlive the classifier, and the census may be cleared but
 * not released meanwhile. It sets the job's limit on work for itself. */
moore_status classifier_new(const struct rule *rule, const struct kernel *kernel, struct job *job,
                            struct soup_census *census, struct classifier **classifier);
void classifier_free(struct classifier *classifier);

/* Starts a soup, which is in the census after classifier_finish at the latest, with its objects or
 * as unsettled. What it adds depends on the cells and the rule alone. After a failure of either
 * function, the classifier is good only for classifier_free. */
moore_status classifier_add(struct classifier *classifier, struct points cells, uint64_t number);
moore_status classifier_finish(struct classifier *classifier);

#endif
