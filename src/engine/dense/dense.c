/* The stepper behind the engines' interface. */
#include "engine/dense/dense.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/dense/stepper.h"
#include "pattern/cells.h"
#include "pattern/grid_copy.h"
#include "pattern/measure.h"
#include "pattern/walk.h"

enum { BYTES_IN_A_BATCH = 1 << 22, NARROWEST_CLEARANCE = 64 };

/* The part of the plane that the grids hold. */
struct window {
    struct big x, y;
    double width, height;
    int64_t clearance; /* the generations before a cell can reach an edge that the surface lacks */
};

struct dense {
    struct run_state *run;
    struct window window;
    struct grid *planes; /* the run's grid, or else these: */
    struct grid own[MAX_PLANES];
    struct grid_stepper stepper;
    unsigned threads; /* that were allowed when its sweeper was made */
};

static moore_status find_window(const struct run_state *run, struct window *window) {
    const struct surface *surface = &run->pattern->rule.surface;
    struct big_box box = {0};
    if (!surface->width || !surface->height)
        TRY(pattern_box(run->pattern, &box, run->job));
    double width = big_to_double(&box.width), height = big_to_double(&box.height);
    double longest = MAX(surface->width ? 0 : width, surface->height ? 0 : height);
    int64_t clearance = NARROWEST_CLEARANCE + (int64_t)MIN(longest / 8, 1e15);
    *window =
        (struct window){box.x, box.y, width + 2 * (double)clearance, height + 2 * (double)clearance,
                        surface->width && surface->height ? INT64_MAX : clearance};
    big_add_small(&window->x, -clearance, 0);
    big_add_small(&window->y, -clearance, 0);
    if (surface->width) {
        big_set(&window->x, -(surface->width / 2));
        window->width = (double)surface->width;
    }
    if (surface->height) {
        big_set(&window->y, -(surface->height / 2));
        window->height = (double)surface->height;
    }
    return MOORE_OK;
}

static double bytes_for(const struct run_state *run, const struct window *window) {
    return grid_bytes((uint64_t)MIN(window->width, 0x1p62), (uint64_t)MIN(window->height, 0x1p62)) *
           (rule_planes(run->rule) + rule_seen_planes(run->rule));
}

static moore_status load_leaf(void *context, int64_t x, int64_t y, const struct plane *cells) {
    struct dense *dense = context;
    for (unsigned plane = 0; plane < rule_planes(dense->run->rule); plane++)
        for (int row = 0; row < LEAF_SIDE; row++) {
            unsigned bits = cells[plane].rows[row];
            struct line line = bits ? grid_line(&dense->planes[plane], y + row) : (struct line){0};
            for (; bits; bits &= bits - 1)
                line_set(line, x + __builtin_ctz(bits), true);
        }
    return MOORE_OK;
}

static moore_status load_pattern(struct dense *dense) {
    struct run_state *run = dense->run;
    struct job *job = run->job;
    struct window *window = &dense->window;
    double bytes = bytes_for(run, window);
    if (bytes > 0x1p64)
        return FAIL(job->error, MOORE_OUT_OF_MEMORY,
                    "the dense engine needs over 16E, which is past the memory limit of %s",
                    memory_size_name(budget_named(&job->budget)).text);
    if (bytes > (double)(job->budget.limit - job->budget.used))
        return FAIL(job->error, MOORE_OUT_OF_MEMORY,
                    "the dense engine needs %s for %.6g by %.6g cells, which is past the memory "
                    "limit of %s",
                    memory_size_name(bytes).text, window->width, window->height,
                    memory_size_name(budget_named(&job->budget)).text);
    for (unsigned plane = 0; plane < rule_planes(run->rule); plane++)
        TRY(grid_init(&dense->own[plane], (uint64_t)window->width, (uint64_t)window->height,
                      job->error));
    moore_window grid;
    moore_pattern_grid(run->pattern, &grid);
    if (grid.width && grid.height && rule_has_two_states(run->rule)) /* a row at a time */
        return pattern_to_grid(run->pattern, dense->own, grid.x, grid.y, job);
    return pattern_walk_leaves(run->pattern, &window->x, &window->y, load_leaf, dense, job);
}

static moore_status load(struct dense *dense) {
    struct run_state *run = dense->run;
    dense->planes = run->grid ? run->grid : dense->own;
    TRY(find_window(run, &dense->window));
    if (!run->grid)
        TRY(load_pattern(dense));
    struct surface surface = run->pattern->rule.surface;
    surface.left_right.joined &= surface.width != 0;
    surface.top_bottom.joined &= surface.height != 0;
    surface.width = (int64_t)dense->planes->width;
    surface.height = (int64_t)dense->planes->height;
    dense->threads = run->job->limits.threads;
    return grid_stepper_init(&dense->stepper, run->rule, dense->planes, run_parity(run), &surface,
                             run->job);
}

static moore_status open_dense(void *state, const struct engine *engine, struct run_state *run) {
    (void)engine;
    struct dense *dense = state;
    dense->run = run;
    return load(dense);
}

static void close_dense(void *state) {
    struct dense *dense = state;
    if (dense->stepper.job)
        grid_stepper_release(&dense->stepper);
    dense->stepper.job = NULL;
    for (size_t plane = 0; plane < MAX_PLANES; plane++)
        grid_release(&dense->own[plane]);
}

static void suspend(void *state) {
    struct dense *dense = state;
    sweeper_end_threads(&dense->stepper.sweeper);
    if (dense->run->grid)
        grid_stepper_clear_margin(&dense->stepper);
}

/* Up to 8 cells of a line from `x` on, as bits. The multiplication gathers the low bit of each
 * byte. */
static unsigned eight_cells(struct line line, size_t x, size_t width) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < 8; i++)
        bytes |= (uint64_t)line.bytes[x + i] << 8 * i;
    unsigned bits = (unsigned)((bytes >> line.bit & 0x0101010101010101) * 0x0102040810204080 >> 56);
    return x + 8 <= width ? bits : bits & ((1u << (width - MIN(x, width))) - 1);
}

static unsigned sixteen_cells(struct line line, size_t x, size_t width) {
    return eight_cells(line, x, width) | eight_cells(line, x + 8, width) << 8;
}

static moore_status store_plane(const struct grid *grid, unsigned plane,
                                struct tree_builder *builder) {
    for (size_t y = 0; y < grid->height; y++) {
        struct line line = grid_line(grid, (ptrdiff_t)y);
        for (size_t x = 0; x < grid->width; x += LEAF_SIDE) {
            unsigned bits = sixteen_cells(line, x, grid->width);
            struct plane *cells = NULL;
            if (!bits)
                continue;
            TRY(builder_leaf(builder, (int64_t)(x / LEAF_SIDE), (int64_t)(y / LEAF_SIDE), &cells));
            cells[plane].rows[y % LEAF_SIDE] = (uint16_t)bits;
        }
    }
    return MOORE_OK;
}

static moore_status store(void *state) {
    struct dense *dense = state;
    struct run_state *run = dense->run;
    if (run->grid)
        return MOORE_OK;
    struct tree_builder builder;
    run_start_store(run, &builder);
    moore_status status = MOORE_OK;
    for (unsigned plane = 0; plane < rule_planes(run->rule) && status == MOORE_OK; plane++)
        status = store_plane(&dense->planes[plane], plane, &builder);
    return run_finish_store(run, status, &builder, &dense->window.x, &dense->window.y);
}

static moore_status count(void *state, struct big *population) {
    struct dense *dense = state;
    const struct compiled_rule *rule = dense->run->rule;
    const void *planes[MAX_PLANES];
    grid_stepper_clear_margin(&dense->stepper);
    for (unsigned plane = 0; plane < rule_planes(rule); plane++)
        planes[plane] = dense->planes[plane].origin;
    big_set_unsigned(population,
                     rule->kernel->count_cells(planes, rule_planes(rule),
                                               dense->planes->rows * dense->planes->stride));
    return MOORE_OK;
}

/* The window in the grid's own coordinates, if that is bounded and the window lies on it. */
static bool locate(const struct dense *dense, moore_window *window) {
    const struct surface *surface = &dense->run->pattern->rule.surface;
    moore_window part = window_on_grid(&dense->run->pattern->rule, *window);
    if (!surface->width || !surface->height || part.width != window->width ||
        part.height != window->height)
        return false;
    window->x += surface->width / 2;
    window->y += surface->height / 2;
    return true;
}

static bool get_cells(void *state, moore_window window, uint8_t *states, size_t stride) {
    const struct dense *dense = state;
    if (!locate(dense, &window))
        return false;
    for (size_t y = 0; y < window.height; y++, states += stride) {
        struct line line = line_from(grid_line(dense->planes, window.y + (int64_t)y), window.x);
        uint8_t mask = (uint8_t)(1u << line.bit);
        for (size_t x = 0; x < window.width; x++)
            states[x] = (line.bytes[x] & mask) != 0;
    }
    return true;
}

static bool set_cells(void *state, moore_window window, const uint8_t *states, size_t stride) {
    struct dense *dense = state;
    if (!locate(dense, &window))
        return false;
    for (size_t y = 0; y < window.height; y++, states += stride)
        line_copy(line_from(grid_line(dense->planes, window.y + (int64_t)y), window.x),
                  (struct line){(uint8_t *)states, 0}, window.width);
    grid_stepper_note_edit(&dense->stepper);
    return true;
}

/* How far one span lies within another; below 0 if it sticks out. */
static double slack_along(const struct big *held, double held_size, const struct big *wanted,
                          double wanted_size) {
    struct big difference;
    big_subtract(&difference, wanted, held);
    double before = big_to_double(&difference);
    return MIN(before, held_size - wanted_size - before);
}

/* The window stays while the cells are well clear of its edges, since a new one would also start
 * the search for a cycle again. */
static moore_status renew_window(struct dense *dense) {
    struct run_state *run = dense->run;
    struct window *held = &dense->window, wanted;
    TRY(store(dense));
    run->pattern->generation = run->generation;
    TRY(find_window(run, &wanted));
    double slack = MIN(slack_along(&held->x, held->width, &wanted.x, wanted.width),
                       slack_along(&held->y, held->height, &wanted.y, wanted.height));
    if (slack >= -(double)wanted.clearance / 2) {
        held->clearance = wanted.clearance + (int64_t)MIN(slack, 0);
        return MOORE_OK;
    }
    close_dense(dense);
    return load(dense);
}

static moore_status renew_sweeper(struct dense *dense) {
    struct sweeper *sweeper = &dense->stepper.sweeper;
    struct surface surface = sweeper->surface;
    sweeper_release(sweeper);
    dense->threads = dense->run->job->limits.threads;
    return sweeper_init(sweeper, dense->run->rule, dense->planes, &surface, dense->run->job);
}

static moore_status advance(void *state) {
    struct dense *dense = state;
    struct run_state *run = dense->run;
    run->engine = MOORE_ENGINE_DENSE;
    /* A cycle that came without touching the window's edges is one on the whole surface too. */
    if (dense->stepper.period) {
        dense->window.clearance = INT64_MAX;
        run_skip_cycles(run, dense->stepper.period);
    }
    if (dense->window.clearance == 0)
        TRY(renew_window(dense));
    if (dense->threads != run->job->limits.threads)
        TRY(renew_sweeper(dense));
    size_t batch = rule_seen_planes(run->rule) > 1 ? BYTES_IN_A_BATCH / 256 : BYTES_IN_A_BATCH;
    size_t sweeps = batch / GRID_DEEP_MARGIN / dense->planes->block_size + 1;
    int64_t generations =
        run_batch_size(run, MIN(dense->window.clearance, (int64_t)sweeps * GRID_DEEP_MARGIN));
    grid_stepper_advance(&dense->stepper, (uint64_t)generations);
    dense->window.clearance -= generations;
    run_count_generations(run, generations, 0);
    return MOORE_OK;
}

static moore_status estimate(const struct run_state *run, struct estimate *estimate) {
    struct window window;
    TRY(find_window(run, &window));
    double bytes = bytes_for(run, &window);
    *estimate = (struct estimate){
        bytes * 3e-9, bytes * (rule_seen_planes(run->rule) > 1 ? 3e-9 : 4e-11), bytes * 1.5};
    return MOORE_OK;
}

const struct engine dense_engine = {
    .state_size = sizeof(struct dense),
    .open = open_dense,
    .close = close_dense,
    .advance = advance,
    .store = store,
    .count = count,
    .get_cells = get_cells,
    .set_cells = set_cells,
    .suspend = suspend,
    .estimate = estimate,
};
