#include "support/kernels.h"

extern const struct kernel kernel_avx512_emulated;

const struct kernel *test_kernel_at(size_t index) {
#ifdef HAS_EMULATED_KERNEL
    if (index == 0)
        return &kernel_avx512_emulated;
    index--;
#endif
    return kernel_at(index);
}
