/* The verdict on an answer as a player saved it. It rests on reference/ alone. */
#ifndef MOORE_PUZZLE_VERIFY_H
#define MOORE_PUZZLE_VERIFY_H

#include "puzzle/judge.h"
#include "puzzle/placement.h"

struct verification {
    uint64_t population;
    struct placement placement;
    bool is_placed; /* whether those two hold, which they may even after a failure */
    struct judge judge;
};

/* Places the answer and judges it. The verification must not move, and needs verification_release
 * even if this fails. */
moore_status puzzle_verify(const moore_puzzle *puzzle, const moore_pattern *answer,
                           const moore_verify_options *options, struct job *job,
                           struct verification *verification);
void verification_release(struct verification *verification);

#endif
