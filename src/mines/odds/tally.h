/* Numbers of layouts: floating point with an exponent that cannot overflow.
 *
 * Counting only adds and multiplies numbers that are 0 or at least 1. Nothing cancels and nothing
 * underflows, so each step costs a relative error of 2^-53 at most, and a tally is 0 if and only if
 * the exact integer is. That is what decides certainty: no threshold is involved. */
#ifndef MOORE_MINES_ODDS_TALLY_H
#define MOORE_MINES_ODDS_TALLY_H

#include <stdbool.h>
#include <stdint.h>

#define TALLY_BASE 0x1p500 /* the product of two values still fits a double */

/* Stands for value * TALLY_BASE^scale. Zeroed memory is 0. */
struct tally {
    double value; /* 0, or from 1 to below TALLY_BASE */
    int64_t scale;
};

static inline struct tally tally_of(double small) {
    return (struct tally){small, 0};
}

static inline bool tally_is_zero(struct tally a) {
    return a.value == 0;
}

static inline struct tally tally_normal(double value, int64_t scale) {
    if (value >= TALLY_BASE)
        return (struct tally){value / TALLY_BASE, scale + 1};
    if (value < 1 && scale > 0)
        return value == 0 ? tally_of(0) : (struct tally){value * TALLY_BASE, scale - 1};
    return (struct tally){value, scale};
}

static inline struct tally tally_times(struct tally a, double factor) {
    return tally_normal(a.value * factor, a.scale);
}

static inline struct tally tally_sum(struct tally a, struct tally b) {
    struct tally high = a.scale < b.scale ? b : a, low = a.scale < b.scale ? a : b;
    if (high.scale - low.scale > 1)
        return high;
    double added = high.scale == low.scale ? low.value : low.value / TALLY_BASE;
    return tally_normal(high.value + added, high.scale);
}

static inline void tally_add_product(struct tally *sum, struct tally a, struct tally b) {
    double product = a.value * b.value, value = sum->value + product;
    if (__builtin_expect(a.scale + b.scale == sum->scale && value < TALLY_BASE, 1))
        sum->value = value;
    else
        *sum = tally_sum(*sum, tally_normal(product, a.scale + b.scale));
}

/* a / b, for a <= b > 0. It may underflow. */
static inline double tally_ratio(struct tally a, struct tally b) {
    double ratio = a.value / b.value;
    if (a.scale > b.scale) /* by rounding */
        return ratio * TALLY_BASE;
    for (int64_t scale = a.scale; scale < b.scale && ratio > 0; scale++)
        ratio /= TALLY_BASE;
    return ratio;
}

/* a / (a + b), which is 0 only if a is, and 1 only if b is 0. */
static inline double tally_share(struct tally a, struct tally b) {
    const double least = 0x1p-1022, most = 1 - 0x1p-53;
    if (tally_is_zero(a) || tally_is_zero(b))
        return tally_is_zero(a) ? 0 : 1;
    double share = tally_ratio(a, tally_sum(a, b));
    if (share < least)
        return least;
    return share > most ? most : share;
}

#endif
