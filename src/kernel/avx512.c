/* The tests also build this file on SIMDe, so that every machine can check it. */
#ifdef KERNEL_EMULATED
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512/ternarylogic.h>
#include <simde/x86/avx512/test.h>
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

#include "kernel/template/table.h"
