/* A core's limit for Life: its peak rate of bitwise vector operations, divided by the operations
 * that a cell takes in the shortest circuit known: 8 three-input gates with AVX-512, and otherwise
 * 17 two-input ones. Loads, stores and shifts count as free. */
#include "base/job.h"
#include "base/threads.h"
#include "bench.h"

/* The operation on register number r, as assembly, so that no compiler can add moves or take it
 * away. */
#if defined(__AVX512F__)
enum { REGISTER_BITS = 512, OPERATIONS_PER_CELL = 8 };
#define OPERATION "vpternlogq $0x96, %%zmm14, %%zmm15, %%zmm\\r"
#elif defined(__AVX2__)
enum { REGISTER_BITS = 256, OPERATIONS_PER_CELL = 17 };
#define OPERATION "vpxor %%ymm15, %%ymm\\r, %%ymm\\r"
#elif defined(__x86_64__)
enum { REGISTER_BITS = 128, OPERATIONS_PER_CELL = 17 };
#define OPERATION "pxor %%xmm15, %%xmm\\r"
#elif defined(__aarch64__)
enum { REGISTER_BITS = 128, OPERATIONS_PER_CELL = 17 };
#define OPERATION "eor v\\r\\().16b, v\\r\\().16b, v15.16b"
#else
#error "the benchmark knows the limit of x86-64 and Arm only"
#endif

#if defined(__aarch64__)
#define REGISTER(number) "v" #number
#else
#define REGISTER(number) "xmm" #number
#endif

/* Twelve independent operations at a time keep every vector unit busy. */
enum { OPERATIONS_PER_PASS = 2 * 12 };

static inline void operate(void) {
    __asm__ volatile(".rept 2\n.irp r,0,1,2,3,4,5,6,7,8,9,10,11\n" OPERATION "\n.endr\n.endr"
                     :
                     :
                     : REGISTER(0), REGISTER(1), REGISTER(2), REGISTER(3), REGISTER(4), REGISTER(5),
                       REGISTER(6), REGISTER(7), REGISTER(8), REGISTER(9), REGISTER(10),
                       REGISTER(11));
}

enum { PASSES = 1 << 22, REPEATS = 10 };

static void operate_long(void *context, size_t task, unsigned worker) {
    (void)context, (void)task, (void)worker;
    for (int pass = 0; pass < PASSES; pass++)
        operate();
}

double measure_limit(unsigned threads) {
    struct pool *pool = pool_new(threads);
    double shortest = 1e9;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start = clock_seconds();
        pool_run(pool, threads, operate_long, NULL, NULL);
        double seconds = clock_seconds() - start;
        shortest = seconds < shortest ? seconds : shortest;
    }
    pool_free(pool);
    return (double)((uint64_t)threads * REGISTER_BITS * OPERATIONS_PER_PASS * PASSES) / shortest /
           (double)OPERATIONS_PER_CELL;
}
