/* Brent's cycle finding: each state of a sequence is compared with one saved state, which is
 * replaced whenever the time has doubled. So a cycle of any length is found, in at most about three
 * times the time that it takes to come round once, with memory for a single state. */
#ifndef MOORE_BASE_CYCLE_H
#define MOORE_BASE_CYCLE_H

#include "base/array.h"

/* It starts as all zero, or with `next_save` set to leave short runs alone. */
struct cycle_finder {
    uint64_t next_save; /* the time from which the saved state is to be replaced */
    uint64_t saved_at;  /* the time of the saved state */
    bool has_saved;
    ARRAY(uint8_t) saved;
    size_t differed_at; /* where the last comparison ended; the next one starts there */
};

/* Shows the finder the state at `time`, which only grows. The state is `count` parts, whose bytes
 * are equal exactly when the states are; so they must have no padding.
 *
 * Returns the time since the saved state if this one equals it, and otherwise 0. That is a multiple
 * of the period, and the period itself if every state is shown. A state for which the job lacks the
 * memory is not saved, which only delays the answer. */
uint64_t cycle_finder_see(struct cycle_finder *finder, uint64_t time, const moore_span *parts,
                          size_t count, struct job *job);

/* Whether the last call, at `time`, saved its state. A caller that compares shapes then notes what
 * else it needs of that state, such as its position. */
static inline bool cycle_finder_saved(const struct cycle_finder *finder, uint64_t time) {
    return finder->has_saved && finder->saved_at == time;
}

/* Starts on another sequence, of which no state before `first_save` is saved. */
static inline void cycle_finder_restart(struct cycle_finder *finder, uint64_t first_save) {
    finder->next_save = first_save;
    finder->has_saved = false;
}

static inline void cycle_finder_release(struct cycle_finder *finder, struct job *job) {
    ARRAY_RELEASE(job, finder->saved);
    finder->has_saved = false;
}

#endif
