#include <immintrin.h>

#define KERNEL kernel_avx2
#define KERNEL_NAME "avx2"
#define VECTOR_SIZE 32
#define VECTOR_IS_ZERO(v) _mm256_testz_si256((__m256i)(v), (__m256i)(v))
#define LOAD_QUADS(addresses) _mm256_loadu2_m128i((addresses)[1], (addresses)[0])
#define STORE_QUADS(addresses, v) _mm256_storeu2_m128i((addresses)[1], (addresses)[0], (__m256i)(v))

#include "kernel/template/table.h"
