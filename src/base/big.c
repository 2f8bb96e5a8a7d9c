/* Only such GMP functions are called as never allocate, since GMP aborts if that fails, and as are
 * also in mini-gmp, which the web page is built with. That rules out its division, its product of
 * two long numbers, and its conversion to decimal. */
#include "base/big.h"

#include "base/arithmetic.h"
#include "base/decimal.h"

#include <assert.h>
#include <float.h>
#include <gmp.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LIMB_BITS = 8 * sizeof(mp_limb_t) };
enum { LIMBS = BIG_BITS / LIMB_BITS, LOW_LIMBS = 64 / LIMB_BITS };

_Static_assert(sizeof(mp_limb_t) == sizeof(unsigned long), "struct big holds GMP's limbs");
_Static_assert(BIG_TEXT_SIZE > BIG_BITS * 30103 / 100000 + 3, "room for digits, sign and NUL");

/* The limbs of `a`, which are written into `spare` if it has none of its own. */
static const mp_limb_t *limbs_of(const struct big *a, struct big *spare) {
    if (a->is_large)
        return a->limbs;
    memset(spare->limbs, a->low < 0 ? 0xFF : 0, sizeof spare->limbs);
    for (unsigned i = 0; i < LOW_LIMBS; i++)
        spare->limbs[i] = (mp_limb_t)((uint64_t)a->low >> i * LIMB_BITS);
    return spare->limbs;
}

/* Sets the other members from the limbs. */
static void normalize(struct big *a) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < LOW_LIMBS; i++)
        bits |= (uint64_t)a->limbs[i] << i * LIMB_BITS;
    big_set(a, (int64_t)bits);
    for (unsigned i = LOW_LIMBS; i < LIMBS && !a->is_large; i++)
        a->is_large = a->limbs[i] != (a->low < 0 ? ~(mp_limb_t)0 : 0);
}

void big_set_unsigned(struct big *result, uint64_t value) {
    big_set(result, (int64_t)value);
    if (value > INT64_MAX)
        big_add_small(result, 1, 64);
}

bool big_to_uint64(const struct big *a, uint64_t *value) {
    *value = (uint64_t)a->low;
    return big_sign(a) >= 0 && big_bit_length(a) <= 64;
}

/* `a` as GMP's own kind of integer, for reading only. Its digits live in `magnitude`. */
static mpz_srcptr view(const struct big *a, struct big *magnitude, mpz_t integer) {
    memmove(magnitude->limbs, limbs_of(a, magnitude), sizeof magnitude->limbs);
    if (big_sign(a) < 0)
        mpn_neg(magnitude->limbs, magnitude->limbs, LIMBS);
    return mpz_roinit_n(integer, magnitude->limbs, big_sign(a) < 0 ? -LIMBS : LIMBS);
}

double big_to_double(const struct big *a) {
    struct big magnitude;
    mpz_t integer;
    if (!a->is_large)
        return (double)a->low;
    if (big_bit_length(a) >= DBL_MAX_EXP)
        return big_sign(a) * DBL_MAX;
    return mpz_get_d(view(a, &magnitude, integer));
}

void big_add(struct big *result, const struct big *a, const struct big *b) {
    int64_t sum = 0;
    if (!a->is_large && !b->is_large && !__builtin_add_overflow(a->low, b->low, &sum)) {
        big_set(result, sum);
        return;
    }
    struct big spares[2];
    mpn_add_n(result->limbs, limbs_of(a, &spares[0]), limbs_of(b, &spares[1]), LIMBS);
    normalize(result);
}

void big_subtract(struct big *result, const struct big *a, const struct big *b) {
    struct big negated;
    big_negate(&negated, b);
    big_add(result, a, &negated);
}

void big_negate(struct big *result, const struct big *a) {
    if (!a->is_large && a->low != INT64_MIN) {
        big_set(result, -a->low);
        return;
    }
    mpn_neg(result->limbs, limbs_of(a, result), LIMBS);
    normalize(result);
}

void big_add_small(struct big *sum, int64_t value, unsigned shift) {
    struct big small, term;
    big_set(&term, 0);
    if (shift >= 63 || __builtin_mul_overflow(value, INT64_C(1) << shift, &term.low)) {
        size_t skipped = shift / LIMB_BITS, kept = LIMBS - skipped;
        big_set(&small, value);
        memset(term.limbs, 0, skipped * sizeof *term.limbs);
        mpn_mul_1(term.limbs + skipped, limbs_of(&small, &small), (mp_size_t)kept,
                  (mp_limb_t)1 << shift % LIMB_BITS);
        normalize(&term);
    }
    big_add(sum, sum, &term);
}

/* Horner's rule, a bit at a time, in a form that cannot overflow. */
uint64_t big_remainder(const struct big *a, uint64_t divisor) {
    assert(big_sign(a) >= 0 && divisor > 0);
    if (!a->is_large)
        return (uint64_t)a->low % divisor;
    uint64_t rest = 0;
    for (unsigned i = big_bit_length(a); i-- > 0;) {
        uint64_t addend = rest + big_bit(a, i), room = divisor - rest;
        rest = addend >= room ? addend - room : rest + addend;
    }
    return rest;
}

int big_sign(const struct big *a) {
    if (a->is_large)
        return big_bit(a, BIG_BITS - 1) ? -1 : 1;
    return (a->low > 0) - (a->low < 0);
}

int big_compare(const struct big *a, const struct big *b) {
    struct big difference;
    big_subtract(&difference, a, b);
    return big_sign(&difference);
}

bool big_bit(const struct big *a, unsigned index) {
    if (a->is_large)
        return a->limbs[index / LIMB_BITS] >> index % LIMB_BITS & 1;
    return (uint64_t)a->low >> MIN(index, 63) & 1;
}

static uint64_t low_magnitude(const struct big *a) {
    return a->low < 0 ? -(uint64_t)a->low : (uint64_t)a->low;
}

unsigned big_bit_length(const struct big *a) {
    struct big magnitude;
    mpz_t integer;
    if (a->is_large)
        return (unsigned)mpz_sizeinbase(view(a, &magnitude, integer), 2);
    return a->low ? 64 - (unsigned)__builtin_clzll(low_magnitude(a)) : 0;
}

bool big_multiply(struct big *product, const struct big *factor) {
    int64_t small = 0;
    if (!product->is_large && !factor->is_large &&
        !__builtin_mul_overflow(product->low, factor->low, &small)) {
        big_set(product, small);
        return true;
    }
    struct big result = {0}, spares[2];
    const mp_limb_t *a = limbs_of(product, &spares[0]), *b = limbs_of(factor, &spares[1]);
    for (unsigned i = 0; i * LIMB_BITS < big_bit_length(factor); i++)
        mpn_addmul_1(result.limbs + i, a, LIMBS - i, b[i]);
    normalize(&result);
    *product = result;
    return big_bit_length(product) <= BIG_INPUT_BITS;
}

/* Horner's rule, 32 bits at a time, on groups of 9 decimal digits. */
static void write_magnitude(mpz_srcptr integer, char *text) {
    enum { GROUP_DIGITS = 9, GROUP_BASE = 1000000000 };
    uint32_t groups[BIG_TEXT_SIZE / GROUP_DIGITS + 1] = {0}; /* the lowest first */
    size_t count = 1;
    for (size_t bit = mpz_size(integer) * LIMB_BITS; bit > 0;) {
        bit -= 32;
        mp_limb_t limb = mpz_getlimbn(integer, (mp_size_t)(bit / LIMB_BITS));
        uint64_t carry = (uint32_t)(limb >> bit % LIMB_BITS);
        for (size_t i = 0; i < count || carry > 0; i++, carry /= GROUP_BASE) {
            carry += (uint64_t)groups[i] << 32;
            groups[i] = (uint32_t)(carry % GROUP_BASE);
            count = MAX(count, i + 1);
        }
    }
    for (int width = 1; count > 0; width = GROUP_DIGITS)
        text += snprintf(text, GROUP_DIGITS + 1, "%0*" PRIu32, width, groups[--count]);
}

char *big_text(const struct big *a, char text[BIG_TEXT_SIZE]) {
    struct big magnitude;
    mpz_t integer;
    char *digits = text + (big_sign(a) < 0);
    text[0] = '-';
    if (a->is_large)
        write_magnitude(view(a, &magnitude, integer), digits);
    else
        digits[decimal_format(low_magnitude(a), digits)] = '\0';
    return text;
}
