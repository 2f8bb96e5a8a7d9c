/* The arrivals that sampling has met, and the chance that is left.
 *
 * An answer is a start that is one of its own arrivals, and each arrival that was met has been
 * tried as a start. Suppose that an untried one fares like a random start. The expected number of
 * answers left is then the expected number of new arrivals from one more start. The Good-Turing
 * estimate of that is the number that only one start has given, divided by the number of starts. */
#ifndef MOORE_PUZZLE_SEARCH_ARRIVALS_H
#define MOORE_PUZZLE_SEARCH_ARRIVALS_H

#include "base/map.h"
#include "pattern/points.h"

/* The value in a map of arrivals, whose key is a hash of the state. */
struct arrival {
    uint64_t starts;      /* that gave it: 1, or 2 for any more */
    struct bounds shifts; /* of the destinations that it lay in, for the first of them */
};

static inline struct map_key arrival_key(uint64_t hash) {
    return (struct map_key){(int64_t)hash, 0};
}

moore_status arrivals_add(struct map *arrivals, uint64_t hash, struct arrival arrival,
                          moore_error *error);

/* The expected number of answers left, after `samples` starts. */
double arrivals_expected_answers(const struct map *arrivals, uint64_t samples);

/* The expected number of destinations that have an answer, among those that `solved` lacks. Each
 * has a Poisson number of answers, whose mean is estimated as above. */
moore_status arrivals_expected_destinations(const struct map *arrivals, uint64_t samples,
                                            const struct map *solved, double *expected,
                                            moore_error *error);

#endif
