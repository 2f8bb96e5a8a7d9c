/* The few functions of GMP that base/big.c uses, since no GMP is packaged for WebAssembly. With
 * them the page's numbers are as wide as the command's. Each keeps GMP's contract as far as big.c
 * relies on it, and no further. */
#ifndef MOORE_WEB_PORT_GMP_H
#define MOORE_WEB_PORT_GMP_H

#include <stddef.h>

#define GMP_LIMB_BITS 32

typedef unsigned long mp_limb_t;
typedef long mp_size_t;

struct mpz {
    const mp_limb_t *limbs;
    mp_size_t size; /* without leading zeros */
    int is_negative;
};
typedef struct mpz mpz_t[1];
typedef const struct mpz *mpz_srcptr;

void mpn_add_n(mp_limb_t *result, const mp_limb_t *a, const mp_limb_t *b, mp_size_t size);
void mpn_sub_n(mp_limb_t *result, const mp_limb_t *a, const mp_limb_t *b, mp_size_t size);
void mpn_neg(mp_limb_t *result, const mp_limb_t *a, mp_size_t size);
void mpn_add_1(mp_limb_t *result, const mp_limb_t *a, mp_size_t size, mp_limb_t term);
void mpn_mul_1(mp_limb_t *result, const mp_limb_t *a, mp_size_t size, mp_limb_t factor);
void mpn_lshift(mp_limb_t *result, const mp_limb_t *a, mp_size_t size, unsigned count);
void mpn_mul_n(mp_limb_t *result, const mp_limb_t *a, const mp_limb_t *b, mp_size_t size);
int mpn_zero_p(const mp_limb_t *a, mp_size_t size);

/* The divisor has one limb or two. */
void mpn_tdiv_qr(mp_limb_t *quotient, mp_limb_t *remainder, mp_size_t unused, const mp_limb_t *a,
                 mp_size_t size, const mp_limb_t *divisor, mp_size_t divisor_size);

mpz_srcptr mpz_roinit_n(mpz_t integer, const mp_limb_t *limbs, mp_size_t signed_size);
double mpz_get_d(mpz_srcptr integer);
size_t mpz_sizeinbase(mpz_srcptr integer, int two);
char *mpz_get_str(char *text, int ten, mpz_srcptr integer);

#endif
