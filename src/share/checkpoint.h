/* The checkpoint file. docs/long-jobs.md shows its format, which every later version must read. */
#ifndef MOORE_SHARE_CHECKPOINT_H
#define MOORE_SHARE_CHECKPOINT_H

#include "base/buffer.h"
#include "moore/share.h"
#include "share/ranges.h"

struct checkpoint {
    moore_job_kind kind;
    moore_span description; /* of the job: all that its result and its units depend on */
    uint64_t shard, shard_count;
    uint64_t stage;     /* those before it are finished */
    struct ranges done; /* the finished units of that stage, counting only this shard's */
    moore_span results; /* what all the finished units have found */
};

/* How far a job has got with nothing left out: some stages, and the first units of the next. */
struct extent {
    uint64_t stages, units;
};

/* As far as this one shard is concerned. */
struct extent checkpoint_extent(const struct checkpoint *checkpoint);

void checkpoint_write(const struct checkpoint *checkpoint, struct buffer *text);

/* The spans point into `text`. `done` needs ranges_release even if this fails. */
moore_status checkpoint_read(moore_span text, struct checkpoint *checkpoint, moore_error *error);

/* For a description or results that passed the checksum, and yet make no sense. */
moore_status checkpoint_fail_malformed(moore_error *error);

#endif
