/* One sweep over a grid, which advances it by up to GRID_DEEP_MARGIN generations.
 *
 * This is temporal blocking. A grid larger than the cache is cut into slabs. A slab goes through
 * all the sweep's generations in a worker's scratch space, starting with a halo of its neighbours'
 * cells that goes stale by a cell each generation. That repeats a little work, but memory is
 * crossed once a sweep, threads meet once a sweep, and a slab can be skipped when nothing near it
 * changed in the sweep before.
 *
 * Slabs are numbered down each column. A worker carries the last two rows of each generation on to
 * the slab below, so no row is computed twice. */
#ifndef MOORE_ENGINE_DENSE_SWEEP_H
#define MOORE_ENGINE_DENSE_SWEEP_H

#include "base/job.h"
#include "pattern/grid.h"
#include "rule/compiled.h"

struct sweeper {
    const struct compiled_rule *rule;
    struct job *job;
    struct surface surface;
    size_t max_depth; /* the most generations that one sweep may take */

    size_t across, down; /* in slabs */
    bool *changed, *active;
    bool may_skip;                       /* the last sweep was a full one, so `changed` is good */
    uint64_t slabs_swept, slabs_skipped; /* so that a benchmark can leave out the skipped cells */

    /* Threads are started only once enough has been swept to pay for them. */
    unsigned workers;
    struct pool *pool;
    uint64_t bytes_swept_alone;

    uint8_t *scratch; /* a part for each worker */
    size_t scratch_stride, worker_scratch_size, scratch_size;
};

/* Plans sweeps over grids like `model`. The sweeper needs sweeper_release even if this fails. */
moore_status sweeper_init(struct sweeper *sweeper, const struct compiled_rule *rule,
                          const struct grid *model, const struct surface *surface, struct job *job);
void sweeper_release(struct sweeper *sweeper);

/* Later sweeps start threads again. */
void sweeper_end_threads(struct sweeper *sweeper);

/* Advances the live cells of `from`, whose margin is filled `max_depth` deep and whose generation
 * has that `parity`, into `to`, which must be the last sweep's `from`. */
void sweep(struct sweeper *sweeper, unsigned parity, const struct grid *from, const struct grid *to,
           size_t depth);

#endif
