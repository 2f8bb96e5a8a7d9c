/* A soup's population at regular times, and what it suggests. Nothing here is proof. */
#ifndef MOORE_SOUP_TREND_H
#define MOORE_SOUP_TREND_H

#include "moore/base.h"

enum {
    SAMPLE_INTERVAL = 240, /* in generations; a multiple of the commonest periods */
    MOST_SAMPLES = 256
};

/* Start from zero. */
struct population_samples {
    uint32_t populations[MOST_SAMPLES];
    size_t count, repeats; /* the latter: how many in a row were the same as the one before */
};

enum trend {
    TREND_NONE,
    TREND_STEADY,   /* reported less and less often while it lasts */
    TREND_PERIODIC, /* the changes repeat, as under a long period, a gun or a puffer */
    TREND_EXPLOSIVE /* far more cells than the puffers and guns of soups make */
};

/* Adds a sample, for which there must be room. */
enum trend trend_after_sample(struct population_samples *samples, uint64_t population);

#endif
