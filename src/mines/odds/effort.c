#include "mines/odds/effort.h"

#include "base/arithmetic.h"

static const uint64_t default_work = UINT64_C(6) << 30, check_interval = 1 << 20;

moore_status effort_check(struct effort *effort) {
    if (effort->spent > effort->bound) {
        effort->is_exhausted = true;
        return FAIL(effort->job->error, MOORE_TIMED_OUT,
                    "the hints are too entangled to count within the default bound on work; set a "
                    "timeout to go further");
    }
    effort->job->progress.done = (double)effort->spent;
    effort->next_check = effort->spent + check_interval;
    return job_check(effort->job);
}

void effort_allow(struct effort *effort, uint64_t work) {
    effort->bound = effort->spent + work;
    effort->is_exhausted = false;
}

void effort_allow_all(struct effort *effort) {
    effort_allow(effort, effort->job->limits.timeout > 0 ? UINT64_MAX / 2 : default_work);
}

moore_status effort_reserve(struct effort *effort, void *block_pointer, size_t *capacity,
                            size_t needed, size_t item_size) {
    if (needed > INT32_MAX)
        return FAIL_MEMORY(effort->job->error);
    return array_reserve(block_pointer, capacity, MAX(needed, 1024 / item_size), item_size,
                         &effort->job->budget, effort->job->error);
}
