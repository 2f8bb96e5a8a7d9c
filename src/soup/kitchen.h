/* The threads that run a plan's soups. They remember the objects that they have met, so one kitchen
 * should serve for all the ranges of a job. */
#ifndef MOORE_SOUP_KITCHEN_H
#define MOORE_SOUP_KITCHEN_H

#include "base/job.h"
#include "soup/census.h"

struct kitchen;

/* The job must outlive the kitchen, which takes three quarters of what is left of its budget. */
moore_status kitchen_new(const struct soup_plan *plan, struct job *job, struct kitchen **kitchen);
void kitchen_free(struct kitchen *kitchen);

/* Adds the soups numbered from `first` to `end` - 1 to `census`. It calls job_check as it goes,
 * with each finished soup added to the job's progress.done. If it is stopped, it adds nothing. */
moore_status kitchen_run(struct kitchen *kitchen, uint64_t first, uint64_t end,
                         struct soup_census *census);

#endif
