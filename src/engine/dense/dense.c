/* The stepper behind the engines' interface. */
#include "engine/dense/dense.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "engine/dense/stepper.h"
#include "pattern/measure.h"
#include "pattern/walk.h"

#include <string.h>

enum { BYTES_IN_A_STRIDE = 1 << 22, NARROWEST_CLEARANCE = 64 };

/* The part of the plane that the grids hold. */
struct window {
    struct big x, y;
    double width, height;
    int64_t
        clearance; /* the generations before cells can reach an edge that is not the surface's */
};

struct dense {
    struct course *course;
    struct window window;
    struct grid planes[MAX_PLANES];
    struct grid_stepper stepper;
};

static moore_status find_window(const struct course *course, struct window *window) {
    const struct surface *surface = &course->pattern->rule.surface;
    struct big_box box = {0};
    if (!surface->width || !surface->height)
        TRY(pattern_box(course->pattern, &box, course->job));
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

static double bytes_for(const struct course *course, const struct window *window) {
    return grid_bytes((uint64_t)MIN(window->width, 0x1p62), (uint64_t)MIN(window->height, 0x1p62)) *
           (course->law->planes + 1);
}

static moore_status load_leaf(void *context, int64_t x, int64_t y, const struct plane *cells) {
    struct dense *dense = context;
    for (unsigned plane = 0; plane < dense->course->law->planes; plane++)
        for (int row = 0; row < LEAF_SIDE; row++) {
            unsigned bits = cells[plane].rows[row];
            struct line line = bits ? grid_line(&dense->planes[plane], y + row) : (struct line){0};
            for (; bits; bits &= bits - 1)
                line_set(line, x + __builtin_ctz(bits), true);
        }
    return MOORE_OK;
}

static moore_status load(struct dense *dense) {
    struct course *course = dense->course;
    struct job *job = course->job;
    struct window *window = &dense->window;
    TRY(find_window(course, window));
    double bytes = bytes_for(course, window);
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
    struct surface surface = course->pattern->rule.surface;
    surface.left_right.joined &= surface.width != 0;
    surface.top_bottom.joined &= surface.height != 0;
    surface.width = (int64_t)window->width;
    surface.height = (int64_t)window->height;
    for (unsigned plane = 0; plane < course->law->planes; plane++)
        TRY(grid_init(&dense->planes[plane], (uint64_t)surface.width, (uint64_t)surface.height,
                      job->error));
    TRY(pattern_walk_leaves(course->pattern, &window->x, &window->y, load_leaf, dense, job));
    return grid_stepper_init(&dense->stepper, course->kernel, course->law, dense->planes,
                             course_parity(course), &surface, job);
}

static moore_status open_dense(void *state, const struct engine *engine, struct course *course) {
    (void)engine;
    struct dense *dense = state;
    dense->course = course;
    return load(dense);
}

static void close_dense(void *state) {
    struct dense *dense = state;
    if (dense->stepper.job)
        grid_stepper_release(&dense->stepper);
    dense->stepper.job = NULL;
    for (size_t plane = 0; plane < MAX_PLANES; plane++)
        grid_release(&dense->planes[plane]);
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
    struct course *course = dense->course;
    struct tree_builder builder;
    builder_init(&builder, course->law->planes, &course->job->budget, course->job->error);
    moore_status status = MOORE_OK;
    for (unsigned plane = 0; plane < course->law->planes && status == MOORE_OK; plane++)
        status = store_plane(&dense->planes[plane], plane, &builder);
    return course_store(course, status, &builder, &dense->window.x, &dense->window.y);
}

static moore_status count(void *state, struct big *population) {
    const struct dense *dense = state;
    const struct grid *grid = dense->planes;
    uint64_t cells = 0;
    for (size_t row = 0; row < grid->rows; row++) {
        /* The bands that this row has within the height. */
        size_t bands = row < grid->height ? divide_up(grid->height - row, grid->rows) : 0;
        uint64_t mask = ((1u << bands) - 1) * UINT64_C(0x0101010101010101);
        for (size_t x = 0; x < grid->width; x += sizeof mask) {
            uint64_t occupied = 0;
            for (unsigned plane = 0; plane < dense->course->law->planes; plane++) {
                uint64_t word = 0;
                const uint8_t *bytes = grid_row(&dense->planes[plane], (ptrdiff_t)row) + x;
                memcpy(&word, bytes, MIN(sizeof word, grid->width - x));
                occupied |= word & mask;
            }
            cells += occupied ? (uint64_t)__builtin_popcountll(occupied) : 0;
        }
    }
    big_set_unsigned(population, cells);
    return MOORE_OK;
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
    struct course *course = dense->course;
    struct window *held = &dense->window, wanted;
    TRY(store(dense));
    course->pattern->generation = course->generation;
    TRY(find_window(course, &wanted));
    double slack = MIN(slack_along(&held->x, held->width, &wanted.x, wanted.width),
                       slack_along(&held->y, held->height, &wanted.y, wanted.height));
    if (slack >= -(double)wanted.clearance / 2) {
        held->clearance = wanted.clearance + (int64_t)MIN(slack, 0);
        return MOORE_OK;
    }
    close_dense(dense);
    return load(dense);
}

static moore_status advance(void *state) {
    struct dense *dense = state;
    struct course *course = dense->course;
    course->engine = MOORE_ENGINE_DENSE;
    /* A cycle that came without touching the window's edges is one on the whole surface too. */
    if (dense->stepper.period) {
        dense->window.clearance = INT64_MAX;
        course_skip_cycles(course, dense->stepper.period);
    }
    if (dense->window.clearance == 0)
        TRY(renew_window(dense));
    size_t rounds = BYTES_IN_A_STRIDE / GRID_DEEP_MARGIN / dense->planes->block_size + 1;
    int64_t stride =
        course_stride(course, MIN(dense->window.clearance, (int64_t)rounds * GRID_DEEP_MARGIN));
    uint64_t taken = 0;
    moore_status status = grid_stepper_advance(&dense->stepper, (uint64_t)stride, &taken);
    dense->window.clearance -= (int64_t)taken;
    course_cover(course, (int64_t)taken, 0);
    return status;
}

static moore_status estimate(const struct course *course, struct estimate *estimate) {
    struct window window;
    TRY(find_window(course, &window));
    double bytes = bytes_for(course, &window);
    *estimate = (struct estimate){bytes * 3e-9, bytes * 4e-11, bytes * 1.5};
    return MOORE_OK;
}

const struct engine dense_engine = {
    .state_size = sizeof(struct dense),
    .open = open_dense,
    .close = close_dense,
    .advance = advance,
    .store = store,
    .count = count,
    .estimate = estimate,
};
