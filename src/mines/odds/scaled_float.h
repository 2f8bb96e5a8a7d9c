/* Numbers of layouts: floating point with an exponent that cannot overflow.
 *
 * Counting only adds and multiplies numbers that are 0 or at least 1. Nothing cancels and nothing
 * underflows, so each step costs a relative error of 2^-53 at most, and a count is 0 if and only if
 * the exact integer is. That is what decides certainty: no threshold is involved. */
#ifndef MOORE_MINES_ODDS_SCALED_FLOAT_H
#define MOORE_MINES_ODDS_SCALED_FLOAT_H

#include <stdbool.h>
#include <stdint.h>

#define SCALED_BASE 0x1p500 /* the product of two values still fits a double */

/* Stands for value * SCALED_BASE^scale. Zeroed memory is 0. */
struct scaled {
    double value; /* 0, or from 1 to below SCALED_BASE */
    int64_t scale;
};

static inline struct scaled scaled_of(double small) {
    return (struct scaled){small, 0};
}

static inline bool scaled_is_zero(struct scaled a) {
    return a.value == 0;
}

static inline struct scaled scaled_normalize(double value, int64_t scale) {
    if (value >= SCALED_BASE)
        return (struct scaled){value / SCALED_BASE, scale + 1};
    if (value < 1 && scale > 0)
        return value == 0 ? scaled_of(0) : (struct scaled){value * SCALED_BASE, scale - 1};
    return (struct scaled){value, scale};
}

static inline struct scaled scaled_times(struct scaled a, double factor) {
    return scaled_normalize(a.value * factor, a.scale);
}

static inline struct scaled scaled_sum(struct scaled a, struct scaled b) {
    struct scaled high = a.scale < b.scale ? b : a, low = a.scale < b.scale ? a : b;
    if (high.scale - low.scale > 1)
        return high;
    double added = high.scale == low.scale ? low.value : low.value / SCALED_BASE;
    return scaled_normalize(high.value + added, high.scale);
}

static inline void scaled_add_product(struct scaled *sum, struct scaled a, struct scaled b) {
    double product = a.value * b.value, value = sum->value + product;
    if (__builtin_expect(a.scale + b.scale == sum->scale && value < SCALED_BASE, 1))
        sum->value = value;
    else
        *sum = scaled_sum(*sum, scaled_normalize(product, a.scale + b.scale));
}

/* a / b, where a <= b and b > 0. It may underflow. */
static inline double scaled_ratio(struct scaled a, struct scaled b) {
    double ratio = a.value / b.value;
    if (a.scale > b.scale) /* by rounding */
        return ratio * SCALED_BASE;
    for (int64_t scale = a.scale; scale < b.scale && ratio > 0; scale++)
        ratio /= SCALED_BASE;
    return ratio;
}

/* a / (a + b), which is 0 only if a is, and 1 only if b is 0. */
static inline double scaled_probability(struct scaled a, struct scaled b) {
    const double least = 0x1p-1022, most = 1 - 0x1p-53;
    if (scaled_is_zero(a) || scaled_is_zero(b))
        return scaled_is_zero(a) ? 0 : 1;
    double share = scaled_ratio(a, scaled_sum(a, b));
    if (share < least)
        return least;
    return share > most ? most : share;
}

#endif
