/* A ledger's link to a cluster. Rank 0 keeps the only real ledger, and a thread of its own answers
 * the other ranks, its followers, while it works like any of them. */
#ifndef MOORE_SHARE_LINK_H
#define MOORE_SHARE_LINK_H

#include "share/ledger.h"

moore_status link_open(struct ledger *ledger);

/* A follower tells rank 0 how its job ended. Rank 0 dismisses the followers, and waits until they
 * have gone. This and the next two do nothing without a link. */
void link_close(struct ledger *ledger, moore_status status);

/* For rank 0. Closing waits until no follower is in the stage. */
void link_open_stage(struct ledger *ledger);
moore_status link_close_stage(struct ledger *ledger);

/* For followers. All but the first fail as cancelled once rank 0 has stopped. */
moore_status link_await_stage(struct ledger *ledger, bool *is_begun);
moore_status link_claim(struct ledger *ledger, uint64_t *unit, moore_error *error);
moore_status link_hand_in(struct ledger *ledger, uint64_t unit, moore_span tally,
                          moore_error *error);
moore_status link_keep_in_touch(struct ledger *ledger, moore_error *error);

#endif
