#include "base/threads.h"

#include "base/arithmetic.h"
#include "base/cgroup.h"

#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Waking a sleeping thread can take as long as a whole round, so a waiter first yields a while. */
enum { YIELDS_BEFORE_SLEEP = 1000 };

enum { NANOSECONDS = 1000000000, WATCH_INTERVAL = NANOSECONDS / 1000 };

struct worker {
    pthread_t thread; /* unless it is the calling thread */
    atomic_size_t next_task;
    size_t end_task;
    char gap[64]; /* keeps the counters in cache lines of their own */
};

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_size_t rounds_started;  /* raised by the calling thread */
    atomic_size_t rounds_finished; /* raised by each other thread, once a round */
    atomic_uint next_worker;

    /* The current round. A round with no function ends the threads. */
    pool_task *run;
    void *context;

    unsigned thread_count;   /* besides the calling thread */
    struct worker workers[]; /* the calling thread first */
};

static unsigned cores_allowed(void) {
#ifdef CPU_COUNT
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return (unsigned)CPU_COUNT(&cores);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

unsigned threads_available(void) {
    unsigned cores = cores_allowed();
    return cores > 1 ? cgroup_limit_cores("", cores) : 1;
}

static void raise_counter(struct pool *pool, atomic_size_t *counter) {
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(counter, 1);
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
}

static void await_counter(struct pool *pool, atomic_size_t *counter, size_t value) {
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (atomic_load(counter) == value)
            return;
        sched_yield();
    }
    pthread_mutex_lock(&pool->lock);
    while (atomic_load(counter) != value)
        pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

/* Returns whether the counter reached the value within the watch interval. */
static bool await_counter_briefly(struct pool *pool, atomic_size_t *counter, size_t value) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until); /* the only clock that every system can wait on */
    until.tv_sec += (until.tv_nsec + WATCH_INTERVAL) / NANOSECONDS;
    until.tv_nsec = (until.tv_nsec + WATCH_INTERVAL) % NANOSECONDS;
    pthread_mutex_lock(&pool->lock);
    for (int failure = 0; !failure && atomic_load(counter) != value;)
        failure = pthread_cond_timedwait(&pool->changed, &pool->lock, &until);
    pthread_mutex_unlock(&pool->lock);
    return atomic_load(counter) == value;
}

/* Work stealing: a worker empties its own range of tasks, and then the others'. */
static void take_tasks(struct pool *pool, unsigned index) {
    for (unsigned i = 0; i <= pool->thread_count; i++) {
        struct worker *worker = &pool->workers[(index + i) % (pool->thread_count + 1)];
        for (size_t task; (task = atomic_fetch_add(&worker->next_task, 1)) < worker->end_task;)
            pool->run(pool->context, task, index);
    }
}

static void *thread_main(void *argument) {
    struct pool *pool = argument;
    unsigned index = atomic_fetch_add(&pool->next_worker, 1) + 1;
    for (size_t round = 1;; round++) {
        await_counter(pool, &pool->rounds_started, round);
        if (!pool->run)
            return NULL;
        take_tasks(pool, index);
        raise_counter(pool, &pool->rounds_finished);
    }
}

struct pool *pool_new(unsigned workers) {
    if (workers <= 1)
        return NULL;
    struct pool *pool = calloc(1, sizeof *pool + workers * sizeof(struct worker));
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    while (pool->thread_count < workers - 1 &&
           pthread_create(&pool->workers[pool->thread_count + 1].thread, NULL, thread_main, pool) ==
               0)
        pool->thread_count++;
    return pool;
}

void pool_free(struct pool *pool) {
    if (!pool)
        return;
    pool->run = NULL;
    raise_counter(pool, &pool->rounds_started);
    for (unsigned i = 0; i < pool->thread_count; i++)
        pthread_join(pool->workers[i + 1].thread, NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void pool_run(struct pool *pool, size_t count, pool_task *run, void (*watch)(void *context),
              void *context) {
    if (!pool || count <= 1) {
        for (size_t task = 0; task < count; task++)
            run(context, task, 0);
        return;
    }
    assert(run);
    pool->run = run;
    pool->context = context;
    for (size_t i = 0, workers = pool->thread_count + 1; i < workers; i++) {
        atomic_store(&pool->workers[i].next_task, MAX(divide_up(count * i, workers), 1));
        pool->workers[i].end_task = divide_up(count * (i + 1), workers);
    }
    raise_counter(pool, &pool->rounds_started);
    run(context, 0, 0);
    take_tasks(pool, 0);
    size_t finished = atomic_load(&pool->rounds_started) * pool->thread_count;
    while (watch && !await_counter_briefly(pool, &pool->rounds_finished, finished))
        watch(context);
    await_counter(pool, &pool->rounds_finished, finished);
}
