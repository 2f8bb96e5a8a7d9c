#include "base/big.h"

#include "base/arithmetic.h"
#include "base/count.h"
#include "base/decimal.h"
#include "base/error.h"

#include <assert.h>
#include <float.h>
#include <gmp.h>
#include <string.h>

enum { LIMBS = BIG_BITS / GMP_LIMB_BITS, LOW_LIMBS = 64 / GMP_LIMB_BITS };

_Static_assert(sizeof(mp_limb_t) == sizeof(unsigned long), "struct big holds GMP's limbs");
_Static_assert(BIG_TEXT_SIZE > BIG_BITS * 30103 / 100000 + 3, "room for digits, sign and NUL");

/* The limbs of `a`, which are written into `spare` if it has none of its own. */
static const mp_limb_t *limbs_of(const struct big *a, struct big *spare) {
    if (a->is_large)
        return a->limbs;
    memset(spare->limbs, a->low < 0 ? 0xFF : 0, sizeof spare->limbs);
    for (unsigned i = 0; i < LOW_LIMBS; i++)
        spare->limbs[i] = (mp_limb_t)((uint64_t)a->low >> i * GMP_LIMB_BITS);
    return spare->limbs;
}

/* Sets the other members from the limbs. */
static void normalize(struct big *a) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < LOW_LIMBS; i++)
        bits |= (uint64_t)a->limbs[i] << i * GMP_LIMB_BITS;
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
        size_t skipped = shift / GMP_LIMB_BITS, kept = LIMBS - skipped;
        big_set(&small, value);
        memset(term.limbs, 0, skipped * sizeof *term.limbs);
        mpn_mul_1(term.limbs + skipped, limbs_of(&small, &small), (mp_size_t)kept,
                  (mp_limb_t)1 << shift % GMP_LIMB_BITS);
        normalize(&term);
    }
    big_add(sum, sum, &term);
}

uint64_t big_remainder(const struct big *a, uint64_t divisor) {
    assert(big_sign(a) >= 0 && divisor > 0);
    if (!a->is_large)
        return (uint64_t)a->low % divisor;
    struct big wide, quotient, remainder = {0};
    big_set_unsigned(&wide, divisor);
    const mp_limb_t *limbs = limbs_of(&wide, &wide);
    mpn_tdiv_qr(quotient.limbs, remainder.limbs, 0, a->limbs, LIMBS, limbs, limbs[1] ? 2 : 1);
    normalize(&remainder);
    return (uint64_t)remainder.low;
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
        return a->limbs[index / GMP_LIMB_BITS] >> index % GMP_LIMB_BITS & 1;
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

/* Returns false if the product is past the limit on inputs; both factors are within it. */
static bool multiply(struct big *product, const struct big *factor) {
    struct big result = {0}, spares[2];
    mpn_mul_n(result.limbs, limbs_of(product, &spares[0]), limbs_of(factor, &spares[1]), LIMBS / 2);
    normalize(&result);
    *product = result;
    return big_bit_length(product) <= BIG_INPUT_BITS;
}

static bool evaluate(const struct count_spelling *count, struct big *result) {
    struct big digits = {0}, factor;
    for (size_t i = 0; i < count->length; i++) {
        if (count->digits[i] == '.')
            continue;
        mpn_mul_1(digits.limbs, digits.limbs, LIMBS, 10);
        mpn_add_1(digits.limbs, digits.limbs, LIMBS, (mp_limb_t)(count->digits[i] - '0'));
        if (digits.limbs[BIG_INPUT_BITS / GMP_LIMB_BITS + 1] != 0)
            return false;
    }
    normalize(&digits);
    if (big_bit_length(&digits) > BIG_INPUT_BITS)
        return false;
    big_set(count->is_power ? result : &factor, count->is_power ? 1 : 10);
    *(count->is_power ? &factor : result) = digits;
    /* A product that is still within the limit after so many factors is 0 or 1, and stays so. */
    for (uint64_t i = 0; i < MIN(count->exponent, (uint64_t)BIG_INPUT_BITS + 1); i++)
        if (!multiply(result, &factor))
            return false;
    return true;
}

moore_status big_parse_count(const char *text, struct big *result, moore_error *error) {
    struct count_spelling spelling;
    TRY(count_spell_out(text, &spelling, error));
    if (!evaluate(&spelling, result))
        return FAIL(error, MOORE_BAD_ARGUMENT, "%.40s%s is too large; the limit is below 2^%d",
                    text, strlen(text) > 40 ? "..." : "", BIG_INPUT_BITS);
    return MOORE_OK;
}

moore_status moore_check_count(const char *text, moore_error *error) {
    struct big count;
    return big_parse_count(text, &count, error);
}

moore_status big_parse_integer(const char *text, struct big *result, moore_error *error) {
    TRY(big_parse_count(text + (text[0] == '-'), result, error));
    if (text[0] == '-')
        big_negate(result, result);
    return MOORE_OK;
}

char *big_text(const struct big *a, char text[BIG_TEXT_SIZE]) {
    struct big magnitude;
    mpz_t integer;
    if (a->is_large)
        return mpz_get_str(text, 10, view(a, &magnitude, integer));
    char *digits = text + (a->low < 0);
    text[0] = '-';
    digits[decimal_format(low_magnitude(a), digits)] = '\0';
    return text;
}
