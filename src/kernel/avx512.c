/* The tests also build this file on SIMDe, so that every machine can check it. */
#ifdef KERNEL_EMULATED
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define KERNEL kernel_avx512_emulated
#else
#include <immintrin.h>
#define KERNEL kernel_avx512
#endif

#define KERNEL_NAME "avx512"
#define VECTOR_SIZE 64
#define VECTOR_IS_ZERO(v) (_mm512_test_epi64_mask((__m512i)(v), (__m512i)(v)) == 0)
#define TERNARY(a, b, c, table)                                                                    \
    ((vector)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))
#define BYTE_SIGNS(v) _mm512_movepi8_mask((__m512i)(v))
#define BYTES_FROM_MASK(mask) ((vector)_mm512_maskz_mov_epi8(mask, _mm512_set1_epi8(1)))
#define LOAD_QUADS load_quads
#define STORE_QUADS(addresses, v) store_quads(addresses, (__m512i)(v))

static inline __m512i load_quads(const void *const addresses[4]) {
    __m512i all = _mm512_castsi128_si512(_mm_loadu_si128(addresses[0]));
    all = _mm512_inserti32x4(all, _mm_loadu_si128(addresses[1]), 1);
    all = _mm512_inserti32x4(all, _mm_loadu_si128(addresses[2]), 2);
    return _mm512_inserti32x4(all, _mm_loadu_si128(addresses[3]), 3);
}

static inline void store_quads(void *const addresses[4], __m512i all) {
    _mm_storeu_si128(addresses[0], _mm512_castsi512_si128(all));
    _mm_storeu_si128(addresses[1], _mm512_extracti32x4_epi32(all, 1));
    _mm_storeu_si128(addresses[2], _mm512_extracti32x4_epi32(all, 2));
    _mm_storeu_si128(addresses[3], _mm512_extracti32x4_epi32(all, 3));
}

#include "kernel/template/table.h"
