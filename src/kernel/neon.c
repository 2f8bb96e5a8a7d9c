#include <arm_neon.h>

#define KERNEL kernel_neon
#define KERNEL_NAME "neon"
#define VECTOR_SIZE 16
#define VECTOR_IS_ZERO(v) (vmaxvq_u32((uint32x4_t)(v)) == 0)
#define SELECT(mask, on, off)                                                                      \
    ((vector)vbslq_u64((uint64x2_t)(mask), (uint64x2_t)(on), (uint64x2_t)(off)))

#include "kernel/template/table.h"
