/* base/threads.c for WebAssembly, where every pool is the calling thread alone. */
#include "base/threads.h"

unsigned threads_available(void) {
    return 1;
}

struct pool *pool_new(unsigned workers) {
    (void)workers;
    return NULL;
}

void pool_free(struct pool *pool) {
    (void)pool;
}

void pool_run(struct pool *pool, size_t count, pool_task *run, void (*watch)(void *context),
              void *context) {
    (void)watch;
    (void)pool;
    for (size_t task = 0; task < count; task++)
        run(context, task, 0);
}
