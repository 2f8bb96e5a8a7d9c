/* A map meets some arrivals again and again, such as the ash of the puzzle's own cells.
 *
 * An arrival matters only to the classes that it belongs to, in some place in the red box. So the
 * first generations of a common one, in all those places, are marked in a filter of bits that the
 * threads share. A run whose own first generation is not marked need not try such an arrival, and
 * may join a run that met it. A false positive only costs time. */
#ifndef MOORE_PUZZLE_SEARCH_PRUNE_CLASS_FILTER_H
#define MOORE_PUZZLE_SEARCH_PRUNE_CLASS_FILTER_H

#include "puzzle/search/bitboard.h"

#include <stdatomic.h>

/* All zero has no room for marks. */
struct class_filter {
    ARRAY(_Atomic uint64_t) words;
    _Atomic size_t marks;
};

/* Makes room, if the job can well afford that. */
void class_filter_init(struct class_filter *filter, struct job *job);
void class_filter_release(struct class_filter *filter, struct job *job);

bool class_filter_has_room(const struct class_filter *filter);
void class_filter_mark(struct class_filter *filter, const struct bitboard *first);
bool class_filter_may_hold(const struct class_filter *filter, const struct bitboard *first);

#endif
