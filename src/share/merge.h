/* Putting the checkpoints of a job's shards together. */
#ifndef MOORE_SHARE_MERGE_H
#define MOORE_SHARE_MERGE_H

#include "share/scheduler.h"

/* Finds the job that the checkpoints are from. It fails if they are from several, or repeat a
 * shard. */
moore_status merge_find_job(const moore_checkpoint *checkpoints, size_t count, moore_job_kind kind,
                            moore_span *description, moore_error *error);

/* Adds their results to the job's totals. `extent` receives what all the shards have finished,
 * and `unfinished` names the shards that have got no further, or are missing. */
moore_status merge_results(const moore_checkpoint *checkpoints, size_t count,
                           struct shared_job shared, struct extent *extent, moore_error *unfinished,
                           moore_error *error);

#endif
