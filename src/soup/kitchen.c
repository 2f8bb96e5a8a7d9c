#include "soup/kitchen.h"

#include "base/error.h"
#include "base/thread_group.h"
#include "soup/cook.h"

#include <inttypes.h>
#include <stdlib.h>

/* No more threads are used than can each have this much memory. */
enum { MEMORY_FOR_A_COOK = 64 << 20 };

struct station {
    struct cook *cook;
    struct soup_census census;
};

struct kitchen {
    struct soup_plan plan;
    struct rule rule;
    const struct symmetry *symmetry;
    struct thread_group group;
    struct station *stations; /* one for each member */

    /* The range at hand. */
    uint64_t first, count;
    double done_before;
    _Atomic uint64_t taken, finished;
};

static moore_status run_soup(struct kitchen *kitchen, unsigned member, uint64_t number) {
    char seed[SEED_SIZE];
    struct point room[SOUP_MOST_CELLS];
    struct points cells = {room, 0};
    snprintf(seed, sizeof seed, "%s%" PRIu64, kitchen->plan.seed, number);
    TRY(soup_make(kitchen->symmetry, seed, &cells, &kitchen->group.threads[member].error));
    return cook_soup(kitchen->stations[member].cook, cells, number);
}

static moore_status work(void *context, unsigned member) {
    struct kitchen *kitchen = context;
    while (group_thread_continues(&kitchen->group.threads[member])) {
        uint64_t offset = kitchen->taken++;
        if (offset >= kitchen->count)
            break;
        TRY(run_soup(kitchen, member, kitchen->first + offset));
        kitchen->finished++;
    }
    return MOORE_OK;
}

static double work_done(void *context, unsigned member) {
    (void)member;
    struct kitchen *kitchen = context;
    return kitchen->done_before + (double)kitchen->finished;
}

moore_status kitchen_run(struct kitchen *kitchen, uint64_t first, uint64_t end,
                         struct soup_census *census) {
    struct thread_group *group = &kitchen->group;
    kitchen->first = first;
    kitchen->count = end - first;
    kitchen->done_before = group->job->progress.done;
    kitchen->taken = kitchen->finished = 0;
    for (unsigned i = 0; i < group->size; i++)
        soup_census_clear(&kitchen->stations[i].census);
    TRY(thread_group_run(group, group->size, (struct group_work){work, work_done, kitchen}));
    group->job->progress.done = work_done(kitchen, 0);
    for (unsigned i = 0; i < group->size; i++)
        TRY(soup_census_merge(census, &kitchen->stations[i].census, group->job->error));
    return MOORE_OK;
}

static moore_status equip(struct kitchen *kitchen, struct job *job) {
    const struct kernel *kernel = NULL;
    TRY(kernel_choose(&kernel, job->error));
    TRY(rule_parse(kitchen->plan.rule.text, &kitchen->rule, job->error));
    TRY(symmetry_find(kitchen->plan.symmetry, &kitchen->symmetry, job->error));
    struct thread_group *group = &kitchen->group;
    uint64_t memory = (job->budget.limit - job->budget.used) / 4 * 3;
    TRY(thread_group_init(group, job, memory, MEMORY_FOR_A_COOK, kitchen->plan.count));
    kitchen->stations = calloc(group->size, sizeof *kitchen->stations);
    if (!kitchen->stations)
        return FAIL_MEMORY(job->error);
    for (unsigned i = 0; i < group->size; i++)
        soup_census_init(&kitchen->stations[i].census, &group->threads[i].job.budget);
    for (unsigned i = 0; i < group->size; i++) {
        struct station *station = &kitchen->stations[i];
        struct group_thread *member = &group->threads[i];
        moore_status status =
            cook_new(&kitchen->rule, kernel, &member->job, &station->census, &station->cook);
        if (status != MOORE_OK)
            return FAIL(job->error, status, "%s", member->error.message);
    }
    return MOORE_OK;
}

moore_status kitchen_new(const struct soup_plan *plan, struct job *job, struct kitchen **kitchen) {
    *kitchen = calloc(1, sizeof **kitchen);
    if (!*kitchen)
        return FAIL_MEMORY(job->error);
    (*kitchen)->plan = *plan;
    moore_status status = equip(*kitchen, job);
    if (status != MOORE_OK) {
        kitchen_free(*kitchen);
        *kitchen = NULL;
    }
    return status;
}

void kitchen_free(struct kitchen *kitchen) {
    if (!kitchen)
        return;
    for (unsigned i = 0; kitchen->stations && i < kitchen->group.size; i++) {
        cook_free(kitchen->stations[i].cook);
        soup_census_release(&kitchen->stations[i].census);
    }
    free(kitchen->stations);
    thread_group_release(&kitchen->group);
    free(kitchen);
}
