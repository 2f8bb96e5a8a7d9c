/* Where a periodic thing will be for all time to come: an octagon that moves at a steady speed. */
#ifndef MOORE_ANALYSIS_COURSE_H
#define MOORE_ANALYSIS_COURSE_H

#include "analysis/world.h"

/* Cells further apart than this, in x or in y, share no neighbour, so they cannot interact. */
enum { INTERACTION_RANGE = 2 };

/* After s generations, every cell has
 *     dot(directions[d], cell) <= fronts[d] + s * dot(directions[d], shift) / period. */
struct course {
    int64_t period;
    struct point shift;
    int64_t fronts[DIRECTION_COUNT];
};

/* Plots the course of cells that are known to come back after `period`, moved by `shift`. */
moore_status course_plot(struct physics *physics, const struct world *cells, int64_t period,
                         struct point shift, struct course *course);

static inline bool course_moves(const struct course *course) {
    return course->shift.x || course->shift.y;
}

/* Orders courses by velocity; 0 means the same. */
int course_compare(const struct course *a, const struct course *b);

/* Whether the two are sure to stay out of each other's range. */
bool courses_stay_apart(const struct course *a, const struct course *b);

/* Whether a ship outruns, on diagonal `d`, anything that starts at `front` or behind it and
 * advances by one every two generations. */
bool course_outruns(const struct course *ship, int d, int64_t front);

/* After how many generations the course is wholly beyond one of `fronts` for good, or UINT64_MAX.
 */
uint64_t course_leaves(const struct course *course, const int64_t fronts[DIRECTION_COUNT]);

#endif
