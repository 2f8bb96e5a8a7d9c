#include "base/threads.h"

#include "base/arithmetic.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Waking a sleeping thread can take as long as a whole round, so a waiter first yields a while. */
enum { YIELDS_BEFORE_SLEEP = 1000 };

struct seat {
    pthread_t thread; /* unless it is the owner's seat */
    atomic_size_t next_task;
    size_t end_task;
    char gap[64]; /* keeps the counters in cache lines of their own */
};

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_size_t rounds_started; /* raised by the owner */
    atomic_size_t shifts_ended;   /* raised by each helper, once a round */
    atomic_uint next_worker;

    /* The current round. A round with no function sends the helpers home. */
    pool_task *run;
    void *context;

    unsigned helper_count;
    struct seat seats[]; /* the owner's, and then the helpers' */
};

unsigned threads_available(void) {
#ifdef CPU_COUNT
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return (unsigned)CPU_COUNT(&cores);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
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

static void take_tasks(struct pool *pool, unsigned worker) {
    for (unsigned i = 0; i <= pool->helper_count; i++) {
        struct seat *seat = &pool->seats[(worker + i) % (pool->helper_count + 1)];
        for (size_t task; (task = atomic_fetch_add(&seat->next_task, 1)) < seat->end_task;)
            pool->run(pool->context, task, worker);
    }
}

static void *help(void *argument) {
    struct pool *pool = argument;
    unsigned worker = atomic_fetch_add(&pool->next_worker, 1) + 1;
    for (size_t round = 1;; round++) {
        await_counter(pool, &pool->rounds_started, round);
        if (!pool->run)
            return NULL;
        take_tasks(pool, worker);
        raise_counter(pool, &pool->shifts_ended);
    }
}

struct pool *pool_new(unsigned workers) {
    if (workers <= 1)
        return NULL;
    struct pool *pool = calloc(1, sizeof *pool + workers * sizeof(struct seat));
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    while (pool->helper_count < workers - 1 &&
           pthread_create(&pool->seats[pool->helper_count + 1].thread, NULL, help, pool) == 0)
        pool->helper_count++;
    return pool;
}

void pool_free(struct pool *pool) {
    if (!pool)
        return;
    pool->run = NULL;
    raise_counter(pool, &pool->rounds_started);
    for (unsigned i = 0; i < pool->helper_count; i++)
        pthread_join(pool->seats[i + 1].thread, NULL);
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
    pool->run = run;
    pool->context = context;
    for (size_t i = 0, workers = pool->helper_count + 1; i < workers; i++) {
        atomic_store(&pool->seats[i].next_task, MAX(divide_up(count * i, workers), 1));
        pool->seats[i].end_task = divide_up(count * (i + 1), workers);
    }
    raise_counter(pool, &pool->rounds_started);
    run(context, 0, 0);
    take_tasks(pool, 0);
    size_t shifts = atomic_load(&pool->rounds_started) * pool->helper_count;
    while (watch && atomic_load(&pool->shifts_ended) != shifts) {
        watch(context);
        nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
    }
    await_counter(pool, &pool->shifts_ended, shifts);
}
