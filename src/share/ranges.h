/* A set of numbers that fills up more or less in order. All zero is the empty set. */
#ifndef MOORE_SHARE_RANGES_H
#define MOORE_SHARE_RANGES_H

#include "moore/base.h"

struct ranges {
    struct range {
        uint64_t first, end;
    } * at; /* in order, with gaps between them */
    size_t count;
};

void ranges_release(struct ranges *ranges);

/* Adds numbers that the set does not hold yet. */
moore_status ranges_add(struct ranges *ranges, struct range range, moore_error *error);

/* The least number from `from` on that the set lacks. */
uint64_t ranges_next_gap(const struct ranges *ranges, uint64_t from);

#endif
