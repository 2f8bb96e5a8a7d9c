#include "base/big.h"

#include "base/arithmetic.h"
#include "base/count.h"
#include "base/error.h"

#include <float.h>
#include <gmp.h>
#include <string.h>

enum { LIMBS = BIG_BITS / GMP_LIMB_BITS };

_Static_assert(sizeof(mp_limb_t) == sizeof(unsigned long), "struct big holds GMP's limbs");
_Static_assert(BIG_TEXT_SIZE > BIG_BITS * 30103 / 100000 + 3, "room for digits, sign and NUL");

void big_set_unsigned(struct big *result, uint64_t value) {
    *result = (struct big){{0}};
    for (unsigned i = 0; i < 64 / GMP_LIMB_BITS; i++)
        result->limbs[i] = (mp_limb_t)(value >> i * GMP_LIMB_BITS);
}

void big_set(struct big *result, int64_t value) {
    big_set_unsigned(result, value < 0 ? -(uint64_t)value : (uint64_t)value);
    if (value < 0)
        big_negate(result, result);
}

static uint64_t low_bits(const struct big *a) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < 64 / GMP_LIMB_BITS; i++)
        bits |= (uint64_t)a->limbs[i] << i * GMP_LIMB_BITS;
    return bits;
}

bool big_to_int64(const struct big *a, int64_t *value) {
    struct big narrowed;
    *value = (int64_t)low_bits(a);
    big_set(&narrowed, *value);
    return memcmp(&narrowed, a, sizeof narrowed) == 0;
}

/* `a` as GMP's own kind of integer, for reading only. Its digits live in `magnitude`. */
static mpz_srcptr view(const struct big *a, struct big *magnitude, mpz_t integer) {
    bool is_negative = big_bit(a, BIG_BITS - 1);
    *magnitude = *a;
    if (is_negative)
        big_negate(magnitude, a);
    return mpz_roinit_n(integer, magnitude->limbs, is_negative ? -LIMBS : LIMBS);
}

double big_to_double(const struct big *a) {
    struct big magnitude;
    mpz_t integer;
    if (big_bit_length(a) >= DBL_MAX_EXP)
        return big_sign(a) * DBL_MAX;
    return mpz_get_d(view(a, &magnitude, integer));
}

void big_add(struct big *result, const struct big *a, const struct big *b) {
    mpn_add_n(result->limbs, a->limbs, b->limbs, LIMBS);
}

void big_subtract(struct big *result, const struct big *a, const struct big *b) {
    mpn_sub_n(result->limbs, a->limbs, b->limbs, LIMBS);
}

void big_negate(struct big *result, const struct big *a) {
    mpn_neg(result->limbs, a->limbs, LIMBS);
}

void big_add_small(struct big *sum, int64_t value, unsigned shift) {
    struct big term;
    big_set(&term, value);
    if (shift % GMP_LIMB_BITS)
        mpn_lshift(term.limbs, term.limbs, LIMBS, shift % GMP_LIMB_BITS);
    mp_limb_t *upper = sum->limbs + shift / GMP_LIMB_BITS;
    mpn_add_n(upper, upper, term.limbs, (mp_size_t)(LIMBS - shift / GMP_LIMB_BITS));
}

uint64_t big_remainder(const struct big *a, uint64_t divisor) {
    struct big wide, quotient, remainder = {{0}};
    big_set_unsigned(&wide, divisor);
    mpn_tdiv_qr(quotient.limbs, remainder.limbs, 0, a->limbs, LIMBS, wide.limbs,
                wide.limbs[1] ? 2 : 1);
    return low_bits(&remainder);
}

int big_sign(const struct big *a) {
    return big_bit(a, BIG_BITS - 1) ? -1 : !mpn_zero_p(a->limbs, LIMBS);
}

int big_compare(const struct big *a, const struct big *b) {
    struct big difference;
    big_subtract(&difference, a, b);
    return big_sign(&difference);
}

bool big_bit(const struct big *a, unsigned index) {
    return a->limbs[index / GMP_LIMB_BITS] >> index % GMP_LIMB_BITS & 1;
}

unsigned big_bit_length(const struct big *a) {
    struct big magnitude;
    mpz_t integer;
    return big_sign(a) ? (unsigned)mpz_sizeinbase(view(a, &magnitude, integer), 2) : 0;
}

/* Returns false if the product is past the limit on inputs; both factors are within it. */
static bool multiply(struct big *product, const struct big *factor) {
    struct big result = {{0}};
    mpn_mul_n(result.limbs, product->limbs, factor->limbs, LIMBS / 2);
    *product = result;
    return big_bit_length(product) <= BIG_INPUT_BITS;
}

static bool evaluate(const struct count_spelling *count, struct big *result) {
    struct big digits = {{0}}, factor;
    for (size_t i = 0; i < count->length; i++) {
        if (count->digits[i] == '.')
            continue;
        mpn_mul_1(digits.limbs, digits.limbs, LIMBS, 10);
        mpn_add_1(digits.limbs, digits.limbs, LIMBS, (mp_limb_t)(count->digits[i] - '0'));
        if (digits.limbs[BIG_INPUT_BITS / GMP_LIMB_BITS + 1] != 0)
            return false;
    }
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
    return mpz_get_str(text, 10, view(a, &magnitude, integer));
}
