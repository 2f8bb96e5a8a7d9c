/* Telling whether cells have settled, and counting their objects. The same few clusters turn up in
 * soup after soup, so each is observed and separated once, and then remembered. No answer depends
 * on what is remembered. */
#ifndef MOORE_SOUP_ASH_H
#define MOORE_SOUP_ASH_H

#include "reference/parts.h"
#include "soup/census.h"

struct ash {
    struct stepper *stepper;
    struct soup_census *census;
    struct map clusters; /* by the hash of their shape, and a serial number among equal hashes */
    struct share *shares;
    size_t share_count, share_capacity;
    struct parts parts;
};

void ash_init(struct ash *ash, struct stepper *stepper, struct soup_census *census);
void ash_release(struct ash *ash);

/* Counts the objects of parts that are proved to have settled. */
moore_status ash_count(struct ash *ash, const struct parts *parts, uint64_t soup);

/* Counts the objects of a cell set, if `window` generations are enough to prove that it has
 * settled.
 */
moore_status ash_survey(struct ash *ash, const struct cell_set *set, int64_t window, uint64_t soup,
                        bool *is_settled);

#endif
