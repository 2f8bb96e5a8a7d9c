/* Telling whether cells have settled, and counting their objects. The same few parts turn up in
 * soup after soup, so each is observed and separated once, and then cached. No answer depends on
 * what is in the cache. */
#ifndef MOORE_SOUP_ASH_H
#define MOORE_SOUP_ASH_H

#include "reference/parts.h"
#include "soup/census.h"

struct ash {
    struct stepper *stepper;
    struct soup_census *census;
    struct map cache;      /* by the hash of the shape, and a serial number among equal hashes */
    ARRAY(size_t) entries; /* in the census, for each object of each cached part */

    /* Scratch space. */
    struct splitter splitter;
    struct parts parts, objects;
    ARRAY(struct entry_range) ranges; /* for each of the parts */
    struct cell_set shape;
};

void ash_init(struct ash *ash, struct stepper *stepper, struct soup_census *census);
void ash_release(struct ash *ash);

/* Counts the objects of parts that are proved to have settled. */
moore_status ash_count(struct ash *ash, const struct parts *parts, uint64_t soup);

/* Counts the objects of a set, if `window` generations are enough to prove that it has settled. */
moore_status ash_count_if_settled(struct ash *ash, const struct cell_set *set, int64_t window,
                                  uint64_t soup, bool *is_settled);

#endif
