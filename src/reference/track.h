/* Where a periodic pattern will be for all time to come: an octagon that moves at a steady speed.
 */
#ifndef MOORE_REFERENCE_TRACK_H
#define MOORE_REFERENCE_TRACK_H

#include "reference/cell_set.h"

/* Cells further apart than this, in x or in y, share no neighbour, so they cannot interact. */
enum { INTERACTION_RANGE = 2 };

/* After s generations, every cell has
 *     dot(directions[d], cell) <= fronts[d] + s * dot(directions[d], shift) / period. */
struct track {
    int64_t period;
    struct point shift;
    int64_t fronts[DIRECTION_COUNT];
};

/* Finds the track of cells that are known to come back after `period`, moved by `shift`. */
moore_status track_measure(struct stepper *stepper, const struct cell_set *cells, int64_t period,
                           struct point shift, struct track *track);

static inline bool track_moves(const struct track *track) {
    return track->shift.x || track->shift.y;
}

/* Orders tracks by velocity; 0 means the same. */
int track_compare(const struct track *a, const struct track *b);

/* Whether the two are sure to stay out of each other's range. */
bool tracks_stay_apart(const struct track *a, const struct track *b);

/* Whether a ship stays out of range for good, whatever becomes of the cells that lie behind
 * `fronts` today. It must lead them on a diagonal, at the rule's speed limit. Only the diagonal
 * fronts are read. docs/puzzles.md has the proof. */
bool track_escapes(const struct track *ship, const struct rule *rule,
                   const int64_t fronts[DIRECTION_COUNT]);

/* After how many generations the track is wholly beyond one of `fronts` for good, or UINT64_MAX.
 */
uint64_t track_leaves(const struct track *track, const int64_t fronts[DIRECTION_COUNT]);

static inline void track_move(struct track *track, struct point shift) {
    for (int d = 0; d < DIRECTION_COUNT; d++)
        track->fronts[d] += dot(directions[d], shift);
}

#endif
