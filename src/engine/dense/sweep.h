/* One sweep over a grid, which advances it by up to GRID_DEEP_MARGIN generations.
 *
 * A grid larger than the cache is cut into slabs. A slab goes through all the sweep's generations
 * in a worker's scratch space, starting from a slightly larger area whose rim goes stale by a cell
 * each generation. That repeats a little work, but memory is crossed once a sweep, threads meet
 * once a sweep, and a slab can be skipped when nothing near it changed in the sweep before.
 *
 * Slabs are numbered down each column. A worker keeps the last two rows of each generation, the
 * hem, so when it goes on to the slab below, no row is computed twice. */
#ifndef MOORE_ENGINE_DENSE_SWEEP_H
#define MOORE_ENGINE_DENSE_SWEEP_H

#include "base/job.h"
#include "pattern/grid.h"
#include "rule/surface.h"

struct sweeper {
    const struct kernel *kernel;
    struct surface surface;
    size_t max_depth; /* the most generations that one sweep may take */

    size_t across, down; /* in slabs */
    bool *changed, *active;
    bool may_skip;                       /* the last sweep was a full one, so `changed` is good */
    uint64_t slabs_swept, slabs_skipped; /* so that a benchmark can leave out the skipped cells */

    struct pool *pool;
    uint8_t *scratch; /* a desk for each worker */
    size_t scratch_stride, desk_size, scratch_size;
};

/* Plans sweeps over grids like `model`, of one generation each unless `may_go_deep`. The sweeper
 * needs sweeper_release even if this fails. */
moore_status sweeper_init(struct sweeper *sweeper, const struct kernel *kernel,
                          const struct grid *model, const struct surface *surface, bool may_go_deep,
                          struct job *job);
void sweeper_release(struct sweeper *sweeper, struct job *job);

/* Advances `from`, whose margin is filled `max_depth` deep, into `to`, which must be the last
 * sweep's `from`. The two circuits take turns, starting with the first. */
void sweep(struct sweeper *sweeper, const struct circuit *circuits[2], const struct grid *from,
           const struct grid *to, size_t depth);

#endif
