/* A scheduler's link to a cluster. Rank 0 keeps the only real scheduler, and a thread of its own
 * answers the other ranks, its followers, while it works like any of them. */
#ifndef MOORE_SHARE_CLUSTER_H
#define MOORE_SHARE_CLUSTER_H

#include "share/scheduler.h"

moore_status cluster_open(struct scheduler *scheduler);

/* A follower tells rank 0 how its job ended. Rank 0 tells the followers to stop, and waits until
 * they have gone. This and the next two do nothing without a link. */
void cluster_close(struct scheduler *scheduler, moore_status status);

/* For rank 0. Closing waits until no follower is in the stage. */
void cluster_open_stage(struct scheduler *scheduler);
moore_status cluster_close_stage(struct scheduler *scheduler);

/* Rank 0 answers each request but LEAVE with GO or STOP. A message has a value, and perhaps text.
 */
enum cluster_message {
    CLUSTER_AWAIT,  /* a stage from the value on, of the job that the text describes; GO names it */
    CLUSTER_CLAIM,  /* GO gives the unit */
    CLUSTER_SUBMIT, /* the value is a unit, and the text its results */
    CLUSTER_PING,
    CLUSTER_LEAVE, /* with a status, and its message */
    CLUSTER_GO,
    CLUSTER_STOP
};

/* For followers. It replaces `*value` by the answer's, and fails as cancelled once rank 0 has
 * stopped. */
moore_status cluster_request(struct scheduler *scheduler, enum cluster_message type,
                             uint64_t *value, moore_span text, moore_error *error);

#endif
