/* What the engines share during a run: the pattern, its law, and how far there is to go. */
#ifndef MOORE_ENGINE_COURSE_H
#define MOORE_ENGINE_COURSE_H

#include "moore/run.h"
#include "pattern/pattern.h"
#include "rule/compiled.h"

struct course {
    moore_pattern *pattern; /* as last stored, with the generation of that moment */
    const struct kernel *kernel;
    const struct sliced_rule *law;
    struct job *job;
    const struct compiled_rule *rule;

    struct big generation; /* the one that the engine has reached */
    struct big remaining;  /* up to the next that the caller must see */
    double beyond;         /* and roughly, from there to the end */
    moore_engine engine;   /* the last that did any work */

    /* An engine that leaps gives a leap up, and covers nothing, once it has taken `patience`
     * seconds more than `pace` for each of its generations. */
    double patience, pace;
};

/* Notes that `count` times 2^`shift` generations were covered, and takes them from what remains. */
void course_cover(struct course *course, int64_t count, unsigned shift);

/* Covers all that remains but its remainder by `period`. */
void course_skip_cycles(struct course *course, uint64_t period);

/* Goes back, or on, to the generation of the pattern. */
void course_match_pattern(struct course *course);

/* A short leap costs nearly as much as one of 2^ROUND_EXPONENT generations. So the engines that
 * stride stop where a multiple of that remains, for one that leaps to take over. */
enum { ROUND_EXPONENT = 8 };
int64_t course_distance_to_round(const struct course *course);

/* What remains, or `most` if that is less. */
int64_t course_remaining(const struct course *course, int64_t most);

/* The same, but cut short to end where the course is round, if it would pass such a place. */
int64_t course_stride(const struct course *course, int64_t most);

/* Roughly how many leaves of the stored pattern are not empty. */
moore_status course_count_leaves(const struct course *course, double *leaves);

/* Roughly how many generations there are to the end. */
static inline double course_distance(const struct course *course) {
    return big_to_double(&course->remaining) + course->beyond;
}

static inline unsigned course_parity(const struct course *course) {
    return course->law->alternates && big_bit(&course->generation, 0);
}

/* Ends a store, given the status of filling the builder: passes its cells to pattern_set_cells,
 * releases it, and clears out what earlier stores left in the tree when that has become much. */
moore_status course_store(struct course *course, moore_status status, struct tree_builder *builder,
                          const struct big *x, const struct big *y);

#endif
