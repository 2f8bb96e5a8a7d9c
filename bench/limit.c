/* A core's limit for Life: its peak rate of bitwise vector operations, divided by the operations
 * that a cell takes in the best circuits known for a plainly packed grid. With AVX-512 those are 8
 * three-input gates and 2 shifts; otherwise 19 two-input gates and 2 shifts. */
#include "base/job.h"
#include "bench.h"

#if defined(__AVX512F__)
enum { REGISTER_SIZE = 64, OPERATIONS_PER_CELL = 10 };
#define OPERATE(value, a, b)                                                                       \
    __asm__ volatile("vpternlogq $0x96, %2, %1, %0" : "+v"(value) : "v"(a), "v"(b))
#elif defined(__AVX2__)
enum { REGISTER_SIZE = 32, OPERATIONS_PER_CELL = 21 };
#define OPERATE(value, a, b) __asm__ volatile("vpxor %1, %0, %0" : "+x"(value) : "x"(a), "x"(b))
#elif defined(__x86_64__)
enum { REGISTER_SIZE = 16, OPERATIONS_PER_CELL = 21 };
#define OPERATE(value, a, b) __asm__ volatile("pxor %1, %0" : "+x"(value) : "x"(a), "x"(b))
#elif defined(__aarch64__)
enum { REGISTER_SIZE = 16, OPERATIONS_PER_CELL = 21 };
#define OPERATE(value, a, b)                                                                       \
    __asm__ volatile("eor %0.16b, %0.16b, %1.16b" : "+w"(value) : "w"(a), "w"(b))
#else
#error "the benchmark knows the limit of x86-64 and Arm only"
#endif

typedef uint64_t full_register __attribute__((vector_size(REGISTER_SIZE)));

double measure_limit(void) {
    /* Enough independent values to keep every vector unit busy, and few enough for the registers.
     */
    enum { VALUES = 12, PASSES = 1 << 24, REPEATS = 9 };
    full_register values[VALUES] = {{0}}, a = {3}, b = {5};
    double shortest = 1e9;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start = clock_seconds();
        for (int pass = 0; pass < PASSES; pass++)
#pragma GCC unroll 12
            for (int i = 0; i < VALUES; i++)
                OPERATE(values[i], a, b);
        double seconds = clock_seconds() - start;
        shortest = seconds < shortest ? seconds : shortest;
    }
    return 8.0 * REGISTER_SIZE * VALUES * PASSES / shortest / OPERATIONS_PER_CELL;
}
