/* The best few of the candidates that a search has met, each once. */
#ifndef MOORE_PUZZLE_SEARCH_RANKING_H
#define MOORE_PUZZLE_SEARCH_RANKING_H

#include "base/memory.h"
#include "pattern/points.h"

struct entry {
    struct points cells;
    uint64_t
        generation;    /* at which it meets the goal or comes nearest, or up to which it is open */
    uint64_t distance; /* from the goal; 0 unless it is a miss */
};

/* The smaller distance, then fewer cells, then fewer generations, then the one whose last cell
 * comes first in reading order, and so on backwards. prune/classes.c relies on this order. */
int entry_compare(const struct entry *a, const struct entry *b);

/* Gives the entry its own copy of its cells, which needs entry_release. */
moore_status entry_copy(struct entry *entry, struct budget *budget, moore_error *error);
void entry_release(struct entry *entry, struct budget *budget);

/* No entry that is further than `distance`, or as far and larger than `population`, can be among
 * the best. */
struct cutoff {
    uint64_t distance, population;
};

#define NO_CUTOFF ((struct cutoff){UINT64_MAX, UINT64_MAX})

static inline bool cutoff_admits(struct cutoff cutoff, uint64_t distance, uint64_t population) {
    return distance < cutoff.distance ||
           (distance == cutoff.distance && population <= cutoff.population);
}

static inline struct cutoff cutoff_stricter(struct cutoff a, struct cutoff b) {
    return cutoff_admits(a, b.distance, b.population) ? b : a;
}

/* Entries are appended, and sorted and cut back whenever their number has doubled. */
struct ranking {
    uint64_t limit;
    struct budget *budget;
    struct cutoff cutoff;
    struct entry *at;
    size_t count, capacity;
    size_t sorted; /* the count after the last sort */
};

/* Leaves it empty, with its cutoff as it was. */
void ranking_release(struct ranking *ranking);

/* Copies the entry, if the cutoff admits it. */
moore_status ranking_add(struct ranking *ranking, struct entry entry, moore_error *error);

/* Leaves the best `limit` in order. Of entries with the same cells, only the best stays. */
void ranking_sort(struct ranking *ranking);

void ranking_drop_larger(struct ranking *ranking, uint64_t population);

#endif
