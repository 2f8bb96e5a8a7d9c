/* The threads that run a spec's soups. They cache the objects that they have met, so the same
 * ones should serve for all the ranges of a job. */
#ifndef MOORE_SOUP_WORKERS_H
#define MOORE_SOUP_WORKERS_H

#include "base/job.h"
#include "soup/census.h"

struct soup_workers;

/* The job must outlive the workers, which take three quarters of what is left of its budget. */
moore_status soup_workers_new(const struct soup_spec *spec, struct job *job,
                              struct soup_workers **workers);
void soup_workers_free(struct soup_workers *workers);

/* Adds the soups numbered from `first` to `end` - 1 to `census`. It calls job_check as it goes,
 * with each finished soup added to the job's progress.done. If it is stopped, it adds nothing. */
moore_status soup_workers_run(struct soup_workers *workers, uint64_t first, uint64_t end,
                              struct soup_census *census);

#endif
