#include "gmp.h"

#include "base/big.h"

#include <stdlib.h>
#include <string.h>

void mpn_add_n(mp_limb_t *result, const mp_limb_t *a, const mp_limb_t *b, mp_size_t size) {
    uint64_t carry = 0;
    for (mp_size_t i = 0; i < size; i++, carry >>= GMP_LIMB_BITS)
        result[i] = (mp_limb_t)(carry += (uint64_t)a[i] + b[i]);
}

void mpn_sub_n(mp_limb_t *result, const mp_limb_t *a, const mp_limb_t *b, mp_size_t size) {
    uint64_t carry = 1;
    for (mp_size_t i = 0; i < size; i++, carry >>= GMP_LIMB_BITS)
        result[i] = (mp_limb_t)(carry += (uint64_t)a[i] + ~b[i]);
}

void mpn_neg(mp_limb_t *result, const mp_limb_t *a, mp_size_t size) {
    uint64_t carry = 1;
    for (mp_size_t i = 0; i < size; i++, carry >>= GMP_LIMB_BITS)
        result[i] = (mp_limb_t)(carry += ~a[i]);
}

void mpn_add_1(mp_limb_t *result, const mp_limb_t *a, mp_size_t size, mp_limb_t term) {
    uint64_t carry = term;
    for (mp_size_t i = 0; i < size; i++, carry >>= GMP_LIMB_BITS)
        result[i] = (mp_limb_t)(carry += a[i]);
}

void mpn_mul_1(mp_limb_t *result, const mp_limb_t *a, mp_size_t size, mp_limb_t factor) {
    uint64_t carry = 0;
    for (mp_size_t i = 0; i < size; i++, carry >>= GMP_LIMB_BITS)
        result[i] = (mp_limb_t)(carry += (uint64_t)a[i] * factor);
}

void mpn_lshift(mp_limb_t *result, const mp_limb_t *a, mp_size_t size, unsigned count) {
    mpn_mul_1(result, a, size, 1ul << count);
}

void mpn_mul_n(mp_limb_t *result, const mp_limb_t *a, const mp_limb_t *b, mp_size_t size) {
    memset(result, 0, 2 * (size_t)size * sizeof *result);
    for (mp_size_t j = 0; j < size; j++) {
        uint64_t carry = 0;
        for (mp_size_t i = 0; i < size && b[j]; i++, carry >>= GMP_LIMB_BITS)
            result[i + j] = (mp_limb_t)(carry += (uint64_t)a[i] * b[j] + result[i + j]);
        result[size + j] = (mp_limb_t)carry;
    }
}

static mp_size_t significant_size(const mp_limb_t *a, mp_size_t size) {
    while (size > 0 && a[size - 1] == 0)
        size--;
    return size;
}

int mpn_zero_p(const mp_limb_t *a, mp_size_t size) {
    return significant_size(a, size) == 0;
}

/* Returns the remainder. The quotient's leading zeros are not stored. */
static uint64_t divide(mp_limb_t *quotient, const mp_limb_t *a, mp_size_t size, uint64_t divisor) {
    __uint128_t rest = 0;
    for (mp_size_t i = significant_size(a, size); i-- > 0; rest %= divisor) {
        rest = rest << GMP_LIMB_BITS | a[i];
        quotient[i] = (mp_limb_t)(rest / divisor);
    }
    return (uint64_t)rest;
}

void mpn_tdiv_qr(mp_limb_t *quotient, mp_limb_t *remainder, mp_size_t unused, const mp_limb_t *a,
                 mp_size_t size, const mp_limb_t *divisor, mp_size_t divisor_size) {
    (void)unused;
    uint64_t wide = 0; /* WebAssembly is little-endian, like limbs */
    memcpy(&wide, divisor, (size_t)divisor_size * sizeof *divisor);
    memset(quotient, 0, (size_t)(size - divisor_size + 1) * sizeof *quotient);
    wide = divide(quotient, a, size, wide);
    memcpy(remainder, &wide, (size_t)divisor_size * sizeof *remainder);
}

mpz_srcptr mpz_roinit_n(mpz_t integer, const mp_limb_t *limbs, mp_size_t signed_size) {
    *integer = (struct mpz){limbs, significant_size(limbs, labs(signed_size)), signed_size < 0};
    return integer;
}

double mpz_get_d(mpz_srcptr integer) {
    double value = 0;
    for (mp_size_t i = integer->size; i-- > 0;)
        value = value * 0x1p32 + integer->limbs[i];
    return integer->is_negative ? -value : value;
}

size_t mpz_sizeinbase(mpz_srcptr integer, int two) {
    (void)two;
    mp_size_t size = integer->size;
    return size ? (size_t)(size * GMP_LIMB_BITS - __builtin_clzl(integer->limbs[size - 1])) : 1;
}

char *mpz_get_str(char *text, int ten, mpz_srcptr integer) {
    enum { GROUP = 1000000000, GROUP_DIGITS = 9 };
    struct big rest;
    char digits[BIG_TEXT_SIZE + GROUP_DIGITS], *last = digits + sizeof digits - 1, *first = last;
    memcpy(rest.limbs, integer->limbs, (size_t)integer->size * sizeof *rest.limbs);
    *last = '\0';
    do {
        uint64_t group = divide(rest.limbs, rest.limbs, integer->size, GROUP);
        for (int i = 0; i < GROUP_DIGITS; i++, group /= (unsigned)ten)
            *--first = (char)('0' + group % (unsigned)ten);
    } while (!mpn_zero_p(rest.limbs, integer->size));
    while (*first == '0' && first + 1 < last)
        first++;
    if (integer->is_negative)
        *--first = '-';
    return memcpy(text, first, (size_t)(last - first) + 1);
}
