#include "soup/workers.h"

#include "base/error.h"
#include "base/thread_group.h"
#include "soup/classify.h"

#include <inttypes.h>
#include <stdlib.h>

/* No more threads are used than can each have this much memory. */
enum { MEMORY_FOR_A_WORKER = 64 << 20 };

struct worker {
    struct classifier *classifier;
    struct soup_census census;
};

struct soup_workers {
    struct soup_spec spec;
    struct thread_group group;
    struct worker *each; /* one for each thread */

    /* The current range. */
    uint64_t first, count;
    double done_before;
    _Atomic uint64_t taken, finished;
};

static moore_status start_soup(struct soup_workers *workers, unsigned thread, uint64_t number) {
    char seed[SEED_SIZE];
    struct point room[SOUP_MOST_CELLS];
    struct points cells = {room, 0};
    snprintf(seed, sizeof seed, "%s%" PRIu64, workers->spec.seed, number);
    TRY(soup_generate(workers->spec.symmetry, seed, &cells, &workers->group.threads[thread].error));
    return classifier_add(workers->each[thread].classifier, cells, number);
}

static moore_status work(void *context, unsigned thread) {
    struct soup_workers *workers = context;
    struct worker *worker = &workers->each[thread];
    for (bool is_last = false;
         !is_last && group_thread_continues(&workers->group.threads[thread]);) {
        uint64_t offset = workers->taken++, finished = worker->census.soups;
        is_last = offset >= workers->count;
        TRY(is_last ? classifier_finish(worker->classifier)
                    : start_soup(workers, thread, workers->first + offset));
        workers->finished += worker->census.soups - finished;
    }
    return MOORE_OK;
}

static double work_done(void *context, unsigned thread) {
    (void)thread;
    struct soup_workers *workers = context;
    return workers->done_before + (double)workers->finished;
}

moore_status soup_workers_run(struct soup_workers *workers, uint64_t first, uint64_t end,
                              struct soup_census *census) {
    struct thread_group *group = &workers->group;
    workers->first = first;
    workers->count = end - first;
    workers->done_before = group->job->progress.done;
    workers->taken = workers->finished = 0;
    for (unsigned i = 0; i < group->size; i++)
        soup_census_clear(&workers->each[i].census);
    TRY(thread_group_run(group, group->size, (struct group_work){work, work_done, workers}));
    group->job->progress.done = work_done(workers, 0);
    for (unsigned i = 0; i < group->size; i++)
        TRY(soup_census_merge(census, &workers->each[i].census, group->job->error));
    return MOORE_OK;
}

static moore_status set_up(struct soup_workers *workers, struct job *job) {
    const struct kernel *kernel = NULL;
    TRY(kernel_choose(&kernel, job->error));
    struct thread_group *group = &workers->group;
    uint64_t memory = (job->budget.limit - job->budget.used) / 4 * 3;
    TRY(thread_group_init(group, job, memory, MEMORY_FOR_A_WORKER, workers->spec.count));
    workers->each = calloc(group->size, sizeof *workers->each);
    if (!workers->each)
        return FAIL_MEMORY(job->error);
    for (unsigned i = 0; i < group->size; i++)
        soup_census_init(&workers->each[i].census, &group->threads[i].job.budget);
    for (unsigned i = 0; i < group->size; i++) {
        struct worker *worker = &workers->each[i];
        struct group_thread *thread = &group->threads[i];
        moore_status status = classifier_new(&workers->spec.rule, kernel, &thread->job,
                                             &worker->census, &worker->classifier);
        if (status != MOORE_OK)
            return FAIL(job->error, status, "%s", thread->error.message);
    }
    return MOORE_OK;
}

moore_status soup_workers_new(const struct soup_spec *spec, struct job *job,
                              struct soup_workers **workers) {
    *workers = calloc(1, sizeof **workers);
    if (!*workers)
        return FAIL_MEMORY(job->error);
    (*workers)->spec = *spec;
    moore_status status = set_up(*workers, job);
    if (status != MOORE_OK) {
        soup_workers_free(*workers);
        *workers = NULL;
    }
    return status;
}

void soup_workers_free(struct soup_workers *workers) {
    if (!workers)
        return;
    for (unsigned i = 0; workers->each && i < workers->group.size; i++) {
        classifier_free(workers->each[i].classifier);
        soup_census_release(&workers->each[i].census);
    }
    free(workers->each);
    thread_group_release(&workers->group);
    free(workers);
}
