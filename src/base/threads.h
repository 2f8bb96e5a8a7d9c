/* A pool of threads that share out numbered tasks. */
#ifndef MOORE_BASE_THREADS_H
#define MOORE_BASE_THREADS_H

#include <stddef.h>

enum { THREADS_MAX = 1024 };

/* The cores that this process may use, within its affinity mask and its CPU quota. This reads
 * files, so ask only when there is work for several threads. */
unsigned threads_available(void);

struct pool;

/* A pool of up to `workers`, the calling thread among them. Threads that cannot be had only cost
 * time, so this never fails: NULL is a valid pool, of the calling thread alone. */
struct pool *pool_new(unsigned workers);
void pool_free(struct pool *pool);

/* `worker` is below the pool's size, and is 0 on the calling thread. */
typedef void pool_task(void *context, size_t task, unsigned worker);

/* Runs tasks 0 to `count` - 1, and waits for them all. Each worker goes through a range of its
 * own, in order, before it helps with the others'. So from round to round, data stays in one core's
 * cache. Task 0 always runs on the calling thread. While that has only to wait, it calls `watch`
 * every millisecond, unless that is NULL. */
void pool_run(struct pool *pool, size_t count, pool_task *run, void (*watch)(void *context),
              void *context);

#endif
