#ifndef MOORE_TESTS_SUPPORT_KERNELS_H
#define MOORE_TESTS_SUPPORT_KERNELS_H

#include "kernel/kernel.h"

/* Every kernel that can be tested here, the emulated AVX-512 one among them; NULL past the last. */
const struct kernel *test_kernel_at(size_t index);

#endif
