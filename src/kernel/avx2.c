#include <immintrin.h>

#define KERNEL kernel_avx2
#define KERNEL_NAME "avx2"
#define VECTOR_SIZE 32
#define VECTOR_IS_ZERO(v) _mm256_testz_si256((__m256i)(v), (__m256i)(v))

#include "kernel/template/table.h"
