/* A soup's population at regular times, and what it suggests. Nothing here is proof. */
#ifndef MOORE_SOUP_SCALES_H
#define MOORE_SOUP_SCALES_H

#include "moore/base.h"

enum {
    WEIGHING_INTERVAL = 240, /* in generations; a multiple of the commonest periods */
    MOST_WEIGHINGS = 256
};

/* Start from zero. */
struct scales {
    uint32_t populations[MOST_WEIGHINGS];
    size_t count, repeats; /* the latter: how many in a row were the same as the one before */
};

enum trend {
    TREND_NONE,
    TREND_STEADY,   /* said less and less often while it lasts */
    TREND_RHYTHMIC, /* the changes repeat, as under a long period, a gun or a puffer */
    TREND_EXPLOSIVE /* far more cells than the puffers and guns of soups make */
};

/* There must be room for another weighing. */
enum trend scales_weigh(struct scales *scales, uint64_t population);

#endif
