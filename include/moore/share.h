/* Jobs that outlast one process: checkpoints, shards and clusters. See docs/long-jobs.md. */
#ifndef MOORE_SHARE_H
#define MOORE_SHARE_H

#include "moore/base.h"

/* Processes that can send each other messages. Each makes the same call, and rank 0 gets the
 * result. The functions are called from any thread, but one at a time. */
typedef struct moore_cluster {
    size_t size; /* sizeof(moore_cluster) */
    unsigned rank, rank_count;

    /* Messages from one rank to another must arrive in order. Returns false on failure. */
    bool (*send)(void *context, unsigned to, moore_span message);

    /* Does not wait. Returns 1 with a message that lasts until the next call, 0 if there is none,
     * or -1 on failure. */
    int (*receive)(void *context, unsigned *from, moore_span *message);

    void *context;
} moore_cluster;

#define MOORE_CLUSTER_INIT                                                                         \
    { sizeof(moore_cluster), 0, 0, NULL, NULL, NULL }

/* A zero member means none, and so does NULL in place of the whole. */
typedef struct moore_sharing {
    size_t size; /* sizeof(moore_sharing) */

    /* A checkpoint to resume from, if `bytes` is not NULL. One that is damaged, or from another
     * job, fails the call with MOORE_BAD_INPUT before anything is saved. */
    moore_span checkpoint;

    /* Called on the caller's thread with a new checkpoint: at the start, every few seconds, and at
     * the end, however that comes. Returning false fails the job. */
    bool (*save)(void *context, moore_span checkpoint);
    void *context;

    /* Does only part `shard`, from 1, of `shard_count`. */
    uint64_t shard, shard_count;

    const moore_cluster *cluster;
} moore_sharing;

#define MOORE_SHARING_INIT                                                                         \
    { sizeof(moore_sharing), {NULL, 0}, NULL, NULL, 0, 0, NULL }

/* A checkpoint to be merged, and what messages are to call it. */
typedef struct moore_checkpoint {
    const char *name;
    moore_span text;
} moore_checkpoint;

typedef enum moore_job_kind { MOORE_JOB_SOLVE, MOORE_JOB_SOUP } moore_job_kind;

/* Checks that a checkpoint is whole, and tells which function can merge it. */
MOORE_API moore_status moore_checkpoint_kind(moore_span checkpoint, moore_job_kind *kind,
                                             moore_error *error);

#endif
