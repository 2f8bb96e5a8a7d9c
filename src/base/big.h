/* Exact integers for generations, populations and positions. Only big.c calls GMP.
 *
 * They are plain values of a fixed size, in two's complement: nothing is allocated, so nothing can
 * fail or leak, and zeroed memory is 0. Numbers that come from outside are held to BIG_INPUT_BITS,
 * which leaves room for every sum and area that can be made of them. A result may be an operand. */
#ifndef MOORE_BASE_BIG_H
#define MOORE_BASE_BIG_H

#include "moore/base.h"

enum { BIG_INPUT_BITS = 4000, BIG_BITS = 8256, BIG_TEXT_SIZE = MOORE_NUMBER_SIZE };

/* Nearly every number fits in 64 bits, and those never touch the limbs. */
struct big {
    int64_t low;   /* the low 64 bits */
    bool is_large; /* whether the value differs from `low`; only then do the limbs count */
    unsigned long limbs[BIG_BITS / 8 / sizeof(unsigned long)];
};

static inline void big_set(struct big *result, int64_t value) {
    result->low = value;
    result->is_large = false;
}

/* Quicker than assignment, which copies the limbs even if they do not count. */
static inline void big_copy(struct big *result, const struct big *a) {
    if (a->is_large)
        *result = *a;
    else
        big_set(result, a->low);
}

void big_set_unsigned(struct big *result, uint64_t value);

/* Returns false if the value does not fit, and then gives its low 64 bits. */
static inline bool big_to_int64(const struct big *a, int64_t *value) {
    *value = a->low;
    return !a->is_large;
}

/* Returns false if the value is negative or does not fit. */
bool big_to_uint64(const struct big *a, uint64_t *value);

double big_to_double(const struct big *a); /* saturates */

void big_add(struct big *result, const struct big *a, const struct big *b);
void big_subtract(struct big *result, const struct big *a, const struct big *b);
void big_negate(struct big *result, const struct big *a);

/* Adds `value` times 2^`shift`. */
void big_add_small(struct big *sum, int64_t value, unsigned shift);

/* For factors from 0 up to the limit on inputs. Returns false if the product is past it. */
bool big_multiply(struct big *product, const struct big *factor);

/* For `a` from 0 up, and a divisor above 0. */
uint64_t big_remainder(const struct big *a, uint64_t divisor);

/* Each gives -1, 0 or 1. */
int big_sign(const struct big *a);
int big_compare(const struct big *a, const struct big *b);

/* In two's complement, so the low bits of a negative number are its remainder too. */
bool big_bit(const struct big *a, unsigned index);

/* The bits in the magnitude: 0 for 0. */
unsigned big_bit_length(const struct big *a);

/* Reads a count in any spelling of count.c. An integer may have a minus before that. */
moore_status big_parse_count(const char *text, struct big *result, moore_error *error);
moore_status big_parse_integer(const char *text, struct big *result, moore_error *error);

/* Writes it in decimal, and returns `text`. */
char *big_text(const struct big *a, char text[BIG_TEXT_SIZE]);

#endif
