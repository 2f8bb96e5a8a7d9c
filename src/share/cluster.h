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

/* For followers. All but the first fail as cancelled once rank 0 has stopped. */
moore_status cluster_await_stage(struct scheduler *scheduler, bool *is_begun);
moore_status cluster_claim(struct scheduler *scheduler, uint64_t *unit, moore_error *error);
moore_status cluster_submit(struct scheduler *scheduler, uint64_t unit, moore_span results,
                            moore_error *error);
moore_status cluster_ping(struct scheduler *scheduler, moore_error *error);

#endif
