#include "engine/dense/sweep.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/threads.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* The scratch space and two slabs fit in a second-level cache of 512 KB. */
    SLAB_WIDTH = 2048,
    SLAB_ROWS = 64,
    /* A grid up to this size is in that cache already. */
    SMALL_GRID_BYTES = 160 << 10,
    BYTES_WORTH_THREADS = 2 << 20,
    HALO = GRID_DEEP_MARGIN,
    /* A worker's scratch space holds the number of a slab, then the rows of each generation that
     * are carried on to that slab, and last a patch. Each generation overwrites the one before, a
     * row higher and SHIFT bytes further left, so that it stores to cache lines just loaded. */
    CARRIED_ROWS = 2,
    PATCH_ROW = HALO * CARRIED_ROWS,
    SCRATCH_ROWS = PATCH_ROW + SLAB_ROWS + 2 * HALO,
    SHIFT = KERNEL_OVERRUN
};

struct slab {
    ptrdiff_t x, row;
    size_t width, rows;
};

struct sweep {
    struct sweeper *sweeper;
    unsigned parity;
    const struct grid *from, *to;
    size_t depth;
};

moore_status sweeper_init(struct sweeper *sweeper, const struct compiled_rule *rule,
                          const struct grid *model, const struct surface *surface,
                          struct job *job) {
    *sweeper =
        (struct sweeper){rule, job, *surface, .max_depth = 1, .across = 1, .down = 1, .workers = 1};
    if (model->rows * model->stride <= SMALL_GRID_BYTES)
        return MOORE_OK;
    sweeper->across = divide_up(model->width, SLAB_WIDTH);
    sweeper->down = divide_up(model->rows, SLAB_ROWS);
    size_t slabs = sweeper->across * sweeper->down;
    unsigned workers = sweeper->workers = job_threads(job, slabs / 2);
    if (!rule_has_two_states(rule) || model->margin < HALO || !surface_is_plain(surface))
        return MOORE_OK;

    sweeper->max_depth = HALO;
    sweeper->scratch_stride =
        round_up(MIN(model->width, (size_t)SLAB_WIDTH) + 2 * HALO + SHIFT, MEMORY_ALIGNMENT);
    sweeper->worker_scratch_size = SCRATCH_ROWS * sweeper->scratch_stride + HALO * SHIFT;
    TRY(budget_take(&job->budget, sweeper->worker_scratch_size * workers, job->error));
    sweeper->scratch_size = sweeper->worker_scratch_size * workers;
    sweeper->scratch = block_new(sweeper->scratch_size);
    sweeper->changed = calloc(slabs, sizeof(bool));
    sweeper->active = calloc(slabs, sizeof(bool));
    if (!sweeper->scratch || !sweeper->changed || !sweeper->active)
        return FAIL_MEMORY(job->error);
    return MOORE_OK;
}

void sweeper_end_threads(struct sweeper *sweeper) {
    pool_free(sweeper->pool);
    sweeper->pool = NULL;
    sweeper->bytes_swept_alone = 0;
}

void sweeper_release(struct sweeper *sweeper) {
    if (!sweeper->job)
        return;
    sweeper_end_threads(sweeper);
    block_free(sweeper->scratch, sweeper->scratch_size);
    budget_return(&sweeper->job->budget, sweeper->scratch_size);
    free(sweeper->changed);
    free(sweeper->active);
    *sweeper = (struct sweeper){0};
}

/* Where part `index` starts, when `size` is cut evenly at multiples of `step`. */
static size_t cut_at(size_t size, size_t parts, size_t index, size_t step) {
    size_t steps = divide_up(size, step);
    return MIN(size, (steps / parts * index + MIN(index, steps % parts)) * step);
}

static struct slab slab_at(const struct sweeper *sweeper, const struct grid *grid, size_t index) {
    size_t i = index / sweeper->down, j = index % sweeper->down;
    size_t x = cut_at(grid->width, sweeper->across, i, MEMORY_ALIGNMENT);
    size_t row = cut_at(grid->rows, sweeper->down, j, 2);
    return (struct slab){(ptrdiff_t)x, (ptrdiff_t)row,
                         cut_at(grid->width, sweeper->across, i + 1, MEMORY_ALIGNMENT) - x,
                         cut_at(grid->rows, sweeper->down, j + 1, 2) - row};
}

static struct patch patch_moved(struct patch patch, ptrdiff_t x, ptrdiff_t rows) {
    return (struct patch){patch.origin + rows * (ptrdiff_t)patch.stride + x, patch.stride};
}

static struct patch patch_of(const struct grid *grid, struct slab slab) {
    return patch_moved((struct patch){grid->origin, grid->stride}, slab.x, slab.row);
}

/* Kills what was born just beyond the grid's unjoined edges. `patch` holds `area` of the grid. */
static void clear_dead_edges(const struct sweep *sweep, struct patch patch, struct slab area) {
    const struct grid *grid = sweep->from;
    const ptrdiff_t columns[] = {-1, (ptrdiff_t)grid->width};
    const ptrdiff_t lines[] = {-1, (ptrdiff_t)grid->height};
    for (size_t i = 0; i < 2; i++) {
        ptrdiff_t x = columns[i] - area.x;
        if (!sweep->sweeper->surface.left_right.joined && x >= 0 && x < (ptrdiff_t)area.width)
            for (size_t row = 0; row < area.rows; row++)
                patch.origin[row * patch.stride + (size_t)x] = 0;

        struct line line = grid_line(grid, lines[i]);
        ptrdiff_t row = (line.bytes - grid->origin) / (ptrdiff_t)grid->stride - area.row;
        if (!sweep->sweeper->surface.top_bottom.joined && row >= 0 && row < (ptrdiff_t)area.rows)
            line_clear((struct line){patch_moved(patch, 0, row).origin, line.bit}, area.width);
    }
}

static bool patches_differ(struct patch a, struct patch b, struct slab slab) {
    for (size_t row = 0; row < slab.rows; row++)
        if (memcmp(a.origin + row * a.stride, b.origin + row * b.stride, slab.width) != 0)
            return true;
    return false;
}

/* The wait for memory hides behind the work of a full sweep. The generations just before the last
 * each fetch a part of the slab's target, and the others a part of the next slab, which most likely
 * falls to this worker too. */
static struct patch patch_to_prefetch(const struct sweep *sweep, size_t index, size_t generation) {
    const struct sweeper *sweeper = sweep->sweeper;
    size_t turn = (generation + 1) % HALO;
    bool is_target = turn >= KERNEL_PREFETCH_PARTS;
    index += !is_target;
    if (sweep->depth < HALO || index == sweeper->across * sweeper->down ||
        (sweeper->may_skip && !sweeper->active[index]))
        return (struct patch){0};
    struct slab slab = slab_at(sweeper, sweep->from, index);
    size_t row = slab.rows * (turn % KERNEL_PREFETCH_PARTS) / KERNEL_PREFETCH_PARTS;
    return is_target ? patch_moved(patch_of(sweep->to, slab), 0, (ptrdiff_t)row)
                     : patch_moved(patch_of(sweep->from, slab), -HALO, (ptrdiff_t)row + HALO);
}

static void copy_carried(struct patch to, struct patch from) {
    memcpy(to.origin, from.origin, CARRIED_ROWS * from.stride);
}

/* Takes a slab through all but the last generation, and returns where it then lies. */
static struct patch advance_in_scratch(const struct sweep *sweep, size_t index, unsigned worker) {
    const struct sweeper *sweeper = sweep->sweeper;
    struct slab slab = slab_at(sweeper, sweep->from, index);
    struct patch from = patch_of(sweep->from, slab);
    if (sweep->depth == 1)
        return from;
    struct patch scratch = {sweeper->scratch + worker * sweeper->worker_scratch_size,
                            sweeper->scratch_stride};
    uint64_t *next_slab = (uint64_t *)scratch.origin;
    bool follows = slab.row > 0 && *next_slab == sweeper->slabs_swept + index;
    *next_slab = sweeper->slabs_swept + index + 1;
    for (ptrdiff_t done = 1; done < (ptrdiff_t)sweep->depth; done++) {
        /* The sides keep the full halo, as the kernel's vectors would cover it anyway. */
        ptrdiff_t halo = (ptrdiff_t)sweep->depth - done, top = follows ? halo : -halo;
        struct slab area = {slab.x - HALO, slab.row + top, slab.width + 2 * HALO,
                            slab.rows + (size_t)(halo - top)};
        struct patch to =
            patch_moved(scratch, (HALO - done) * SHIFT, PATCH_ROW + HALO - done + top);
        struct patch carried = patch_moved(scratch, 0, done * CARRIED_ROWS);
        rule_step_patch(sweeper->rule, (sweep->parity + (unsigned)done - 1) % 2,
                        patch_moved(from, -HALO, top), to, area.width, area.rows,
                        patch_to_prefetch(sweep, index, (size_t)done - 1));
        clear_dead_edges(sweep, to, area);
        if (follows)
            copy_carried(patch_moved(to, 0, -CARRIED_ROWS), carried);
        copy_carried(carried, patch_moved(to, 0, (ptrdiff_t)area.rows - CARRIED_ROWS));
        from = patch_moved(to, HALO, -top);
    }
    return from;
}

static void advance_slab(void *context, size_t index, unsigned worker) {
    const struct sweep *sweep = context;
    struct sweeper *sweeper = sweep->sweeper;
    if (sweeper->may_skip && !sweeper->active[index])
        return;
    struct slab slab = slab_at(sweeper, sweep->from, index);
    struct patch from = advance_in_scratch(sweep, index, worker);
    struct patch to = patch_of(sweep->to, slab);
    rule_step_patch(sweeper->rule, (unsigned)(sweep->parity + sweep->depth - 1) % 2, from, to,
                    slab.width, slab.rows, patch_to_prefetch(sweep, index, sweep->depth - 1));
    if (sweeper->changed)
        sweeper->changed[index] = patches_differ(patch_of(sweep->from, slab), to, slab);
}

/* Slabs wrap round like a torus: the bands join the last row to the first. */
static void find_active(struct sweeper *sweeper) {
    size_t across = sweeper->across, down = sweeper->down;
    memset(sweeper->active, 0, across * down * sizeof(bool));
    for (size_t index = 0; index < across * down; index++)
        for (size_t near = 0; near < 9 && sweeper->changed[index]; near++) {
            size_t i = (index / down + across - 1 + near % 3) % across;
            size_t j = (index % down + down - 1 + near / 3) % down;
            sweeper->active[i * down + j] = true;
        }
    for (size_t index = 0; index < across * down; index++)
        sweeper->slabs_skipped += !sweeper->active[index];
}

void sweep(struct sweeper *sweeper, unsigned parity, const struct grid *from, const struct grid *to,
           size_t depth) {
    assert(depth >= 1 && depth <= sweeper->max_depth);
    struct sweep sweep = {sweeper, parity, from, to, depth};
    if (!sweeper->pool &&
        (sweeper->bytes_swept_alone += from->block_size * depth) > BYTES_WORTH_THREADS)
        sweeper->pool = pool_new(sweeper->workers);
    sweeper->may_skip &= depth == HALO;
    if (sweeper->may_skip)
        find_active(sweeper);
    pool_run(sweeper->pool, sweeper->across * sweeper->down, advance_slab, NULL, &sweep);
    sweeper->may_skip = depth == HALO;
    sweeper->slabs_swept += sweeper->across * sweeper->down;
}
