/* Putting the checkpoints of a job's shards together. */
#ifndef MOORE_SHARE_MERGE_H
#define MOORE_SHARE_MERGE_H

#include "share/ledger.h"

/* Finds the job that the checkpoints are from. It fails if they are from several, or repeat a
 * shard. */
moore_status merge_find_job(const moore_checkpoint *checkpoints, size_t count, moore_job_kind kind,
                            moore_span *description, moore_error *error);

/* Adds their tallies to the errand's totals. `extent` receives what all the shards have finished,
 * and `laggards` names the shards that have got no further, or are missing. */
moore_status merge_tallies(const moore_checkpoint *checkpoints, size_t count, struct errand errand,
                           struct extent *extent, moore_error *laggards, moore_error *error);

#endif
