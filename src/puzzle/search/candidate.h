/* Candidates, which are choices of red cells, and how many of them there are. */
#ifndef MOORE_PUZZLE_SEARCH_CANDIDATE_H
#define MOORE_PUZZLE_SEARCH_CANDIDATE_H

#include "moore/solve.h"

/* The most cells that enumeration can choose. Only a search with a symmetry gets nearly so far. */
enum { CANDIDATE_MAX = 256 };

/* Some red cells, by their indices in rising order. */
struct candidate {
    uint32_t cells[CANDIDATE_MAX];
    size_t count;
};

/* The ways to choose `k` of `n` things, roughly. */
static inline double ways_to_choose(size_t n, size_t k) {
    double ways = k <= n;
    for (size_t i = 0; i < k && i < n; i++)
        ways = ways * (double)(n - i) / (double)(i + 1);
    return ways;
}

/* The largest bound on the population that leaves no more than `limit` candidates. */
static inline uint64_t population_within(size_t red_count, double limit) {
    double total = 1;
    for (size_t cells = 1; cells <= red_count; cells++) {
        total += ways_to_choose(red_count, cells);
        if (total > limit)
            return cells - 1;
    }
    return MOORE_UNBOUNDED;
}

#endif
