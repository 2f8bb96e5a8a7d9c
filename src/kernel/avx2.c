#include <immintrin.h>
#include <stdint.h>

#define KERNEL kernel_avx2
#define KERNEL_NAME "avx2"
#define VECTOR_SIZE 32
#define VECTOR_IS_ZERO(v) _mm256_testz_si256((__m256i)(v), (__m256i)(v))
#define LOAD_QUADS(addresses) _mm256_loadu2_m128i((addresses)[1], (addresses)[0])
#define STORE_QUADS(addresses, v) _mm256_storeu2_m128i((addresses)[1], (addresses)[0], (__m256i)(v))
#define BYTE_SIGNS(v) (uint32_t) _mm256_movemask_epi8((__m256i)(v))
#define BYTES_FROM_MASK(mask) ((vector)bytes_from_mask((uint32_t)(mask)))

static inline __m256i bytes_from_mask(uint32_t mask) {
    __m256i sources =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    __m256i copies = _mm256_shuffle_epi8(_mm256_set1_epi32((int)mask), sources);
    __m256i own_bit = _mm256_set1_epi64x((long long)0x8040201008040201);
    return _mm256_min_epu8(_mm256_and_si256(copies, own_bit), _mm256_set1_epi8(1));
}

#include "kernel/template/table.h"
