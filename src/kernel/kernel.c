#include "kernel/kernel.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

extern const struct kernel kernel_portable, kernel_avx2, kernel_avx512, kernel_neon;

const struct kernel *kernel_at(size_t index) {
    const struct kernel *usable[3] = {&kernel_portable};
    size_t count = 1;
#if defined(__x86_64__)
    /* These ask whether the operating system saves the registers, as well as asking the CPU. */
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
        usable[count++] = &kernel_avx2;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw"))
        usable[count++] = &kernel_avx512;
#elif defined(__aarch64__)
    usable[count++] = &kernel_neon;
#endif
    return index < count ? usable[index] : NULL;
}

moore_status kernel_choose(const struct kernel **kernel, moore_error *error) {
    const char *wanted = getenv("MOORE_KERNEL");
    bool is_forced = wanted && *wanted;
    char names[64] = "";
    for (size_t i = 0; kernel_at(i); i++) {
        *kernel = kernel_at(i);
        if (is_forced ? strcasecmp(wanted, kernel_at(i)->name) == 0 : !kernel_at(i + 1))
            return MOORE_OK;
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", kernel_at(i)->name);
    }
    return FAIL(error, MOORE_BAD_ARGUMENT,
                "MOORE_KERNEL is '%.40s', which this machine cannot run; it has %s", wanted, names);
}

moore_status moore_kernel_name(const char **name, moore_error *error) {
    const struct kernel *kernel = NULL;
    TRY(kernel_choose(&kernel, error));
    *name = kernel->name;
    return MOORE_OK;
}
