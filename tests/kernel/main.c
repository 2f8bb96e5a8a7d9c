/* Checks every kernel that this machine can run, or only the one that is named. */
#include "kernel/check.h"
#include "support/kernels.h"

#include <string.h>

const int edge_widths[] = {1,   2,   3,   7,   8,   9,   15,  16,  17,  31,  32,
                           33,  47,  48,  49,  62,  63,  64,  65,  127, 128, 129,
                           191, 192, 193, 255, 256, 257, 511, 512, 513, 0};

int main(int argc, char **argv) {
    int passed = 0, failed = 0;
    for (size_t i = 0; test_kernel_at(i); i++) {
        const struct kernel *kernel = test_kernel_at(i);
        if (argc > 1 && strcmp(argv[1], kernel->name) != 0)
            continue;
        bool agrees = check_steps(kernel) && check_pieces(kernel) && check_text(kernel) &&
                      check_window(kernel) && check_bytes(kernel);
        printf("%s: %s\n", kernel->name, agrees ? "agrees with the oracle" : "FAILED");
        passed += agrees;
        failed += !agrees;
    }
    return failed > 0 || passed == 0;
}
