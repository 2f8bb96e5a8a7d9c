/* Small integer helpers. */
#ifndef MOORE_BASE_ARITHMETIC_H
#define MOORE_BASE_ARITHMETIC_H

#include <stddef.h>
#include <stdint.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

static inline size_t divide_up(size_t a, size_t b) {
    return a / b + (a % b != 0);
}

static inline size_t round_up(size_t a, size_t step) {
    return divide_up(a, step) * step;
}

/* The remainder from 0 to `modulus` - 1, for a negative `a` too. */
static inline int64_t wrap(int64_t a, int64_t modulus) {
    int64_t remainder = a % modulus;
    return remainder < 0 ? remainder + modulus : remainder;
}

#endif
