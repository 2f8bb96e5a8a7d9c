/* While the cells are clear of the edges, the surface is as good as the plane, for as many
 * generations as that clearance. Once one touches an edge, the steps go one at a time: the cells
 * that are seen across the edges are drawn just outside, as ghost cells; the plane takes a step;
 * and the outside is cleared. That is slow beside the dense engine, but it takes no memory for
 * empty space, on a grid of any size. */
#include "engine/bounded.h"

#include "base/arithmetic.h"
#include "base/cycle.h"
#include "base/error.h"
#include "pattern/measure.h"
#include "pattern/walk.h"

#include <math.h>

struct bounded {
    struct run_state *run;
    const struct engine *plane;
    const struct surface *surface;
    struct big x, y; /* the surface's top-left cell; without a bound, some place near the cells */
    moore_pattern *padded; /* for the states with ghost cells, which the caller must never see */
    ARRAY(struct run) now; /* the cells, counted from x,y */

    struct cycle_finder cycle;
    uint64_t age, period; /* the generations really computed; and 0 until a cycle is found */
};

static moore_status open_bounded(void *state, const struct engine *engine, struct run_state *run) {
    struct bounded *bounded = state;
    const struct surface *surface = &run->pattern->rule.surface;
    bounded->run = run;
    bounded->plane = engine->parts[0];
    bounded->surface = surface;
    struct big_box box;
    TRY(pattern_box(run->pattern, &box, run->job));
    bounded->x = box.x;
    bounded->y = box.y;
    if (surface->width)
        big_set(&bounded->x, -(surface->width / 2));
    if (surface->height)
        big_set(&bounded->y, -(surface->height / 2));
    TRY(pattern_new(&run->pattern->rule, &bounded->padded, run->job->error));
    return tree_set_budget(&bounded->padded->tree, &run->job->budget, run->job->error);
}

static void close_bounded(void *state) {
    struct bounded *bounded = state;
    moore_pattern_free(bounded->padded);
    ARRAY_RELEASE(bounded->run->job, bounded->now);
    cycle_finder_release(&bounded->cycle, bounded->run->job);
}

static int64_t clearance_along(const struct big *start, const struct big *size, int64_t bound) {
    int64_t first = 0, length = 0;
    big_to_int64(start, &first);
    big_to_int64(size, &length);
    first += bound / 2;
    return bound ? MIN(first, bound - first - length) : INT64_MAX;
}

/* The generations for which no cell can feel an edge. */
static moore_status find_clearance(const struct run_state *run, int64_t *clearance) {
    const struct surface *surface = &run->pattern->rule.surface;
    struct big_box box;
    TRY(pattern_box(run->pattern, &box, run->job));
    *clearance = MIN(clearance_along(&box.x, &box.width, surface->width),
                     clearance_along(&box.y, &box.height, surface->height));
    return MOORE_OK;
}

static bool is_outside(const struct surface *surface, int64_t u, int64_t v) {
    return (surface->width && (u < 0 || u >= surface->width)) ||
           (surface->height && (v < 0 || v >= surface->height));
}

/* Adds the part of a run that lies on the surface to the present. */
static moore_status keep_run(void *context, struct run cells) {
    struct bounded *bounded = context;
    int64_t end = cells.x + cells.length;
    if (bounded->surface->width) {
        cells.x = MAX(cells.x, 0);
        cells.length = MIN(end, bounded->surface->width) - cells.x;
    }
    if (cells.length <= 0 || is_outside(bounded->surface, cells.x, cells.y))
        return MOORE_OK;
    TRY(ARRAY_RESERVE(bounded->run->job, bounded->now, bounded->now.count + 1));
    /* Member by member, so that the padding stays zero for the cycle finder. */
    struct run *kept = &bounded->now.at[bounded->now.count++];
    kept->x = cells.x;
    kept->y = cells.y;
    kept->length = cells.length;
    kept->state = cells.state;
    return MOORE_OK;
}

static moore_status read_runs(struct bounded *bounded, const moore_pattern *pattern) {
    bounded->now.count = 0;
    return pattern_walk_runs(pattern, &bounded->x, &bounded->y, keep_run, bounded,
                             bounded->run->job);
}

/* Draws the cell u,v wherever it is seen outside the surface. Joins work both ways, so those places
 * are next to the cells that it sees itself. */
static moore_status draw_ghosts(const struct surface *surface, int64_t u, int64_t v, unsigned state,
                                struct tree_builder *builder) {
    for (int64_t i = 0; i < 9; i++) {
        int64_t seen_u = u + i % 3 - 1, seen_v = v + i / 3 - 1;
        if (!is_outside(surface, seen_u, seen_v) || !surface_locate(surface, &seen_u, &seen_v))
            continue;
        for (int64_t j = 0; j < 9; j++) {
            int64_t x = seen_u + j % 3 - 1, y = seen_v + j / 3 - 1, source_u = x, source_v = y;
            if (is_outside(surface, x, y) && surface_locate(surface, &source_u, &source_v) &&
                source_u == u && source_v == v)
                TRY(builder_paint(builder, x, y, 1, state));
        }
    }
    return MOORE_OK;
}

/* Replaces the run's cells with the present, and perhaps its ghost cells. */
static moore_status draw(struct bounded *bounded, struct run_state *run, bool with_ghosts) {
    struct tree_builder builder;
    run_start_store(run, &builder);
    moore_status status = MOORE_OK;
    for (size_t i = 0; i < bounded->now.count && status == MOORE_OK; i++) {
        struct run cells = bounded->now.at[i];
        status = builder_paint(&builder, cells.x, cells.y, (uint64_t)cells.length, cells.state);
        for (int64_t u = cells.x; with_ghosts && u < cells.x + cells.length && status == MOORE_OK;
             u++)
            status = draw_ghosts(bounded->surface, u, cells.y, cells.state, &builder);
    }
    return run_finish_store(run, status, &builder, &bounded->x, &bounded->y);
}

/* A run state of its own for the plane's engine, which need not look beyond it. */
static struct run_state inner_run(const struct bounded *bounded, moore_pattern *pattern,
                                  int64_t generations) {
    struct run_state run = *bounded->run;
    run.pattern = pattern;
    pattern->generation = run.generation;
    big_set(&run.remaining, generations);
    run.step = (double)generations;
    run.beyond = 0;
    run.time_limit.seconds = INFINITY;
    return run;
}

static moore_status advance_on_plane(struct bounded *bounded, struct run_state *run) {
    struct instance instance = {0};
    TRY(instance_open(&instance, bounded->plane, run));
    moore_status status = instance_advance(&instance);
    while (status == MOORE_OK && big_sign(&run->remaining) > 0) {
        status = job_check(run->job);
        if (status == MOORE_OK)
            status = instance_advance(&instance);
    }
    if (status == MOORE_OK)
        status = instance_store(&instance);
    instance_close(&instance);
    bounded->run->engine = run->engine;
    return status;
}

/* Under a rule whose generations alternate, only an even time brings a state back. */
static void look_for_cycle(struct bounded *bounded) {
    unsigned parity = run_parity(bounded->run);
    const moore_span state[] = {{&parity, sizeof parity},
                                {bounded->now.at, bounded->now.count * sizeof *bounded->now.at}};
    bounded->period =
        cycle_finder_see(&bounded->cycle, bounded->age, state, LENGTH(state), bounded->run->job);
}

static moore_status step_across_edges(struct bounded *bounded) {
    struct run_state run = inner_run(bounded, bounded->padded, 1);
    TRY(read_runs(bounded, bounded->run->pattern));
    TRY(draw(bounded, &run, true));
    TRY(advance_on_plane(bounded, &run));
    TRY(read_runs(bounded, bounded->padded));
    TRY(draw(bounded, bounded->run, false));
    bounded->run->pattern->generation = run.generation;
    return MOORE_OK;
}

static moore_status advance_clear_of_edges(struct bounded *bounded, int64_t generations) {
    struct run_state run = inner_run(bounded, bounded->run->pattern, generations);
    return advance_on_plane(bounded, &run);
}

static moore_status advance(void *state) {
    struct bounded *bounded = state;
    struct run_state *run = bounded->run;
    moore_pattern *pattern = run->pattern;
    if (bounded->period || pattern->root.id == 0)
        run_skip_cycles(run, pattern->root.id ? bounded->period : 1);
    pattern->generation = run->generation;
    if (big_sign(&run->remaining) == 0)
        return MOORE_OK;
    int64_t clearance = 0;
    TRY(find_clearance(run, &clearance));
    /* A fine tree lasts from one advance to the next, and its results serve steps of one length. */
    if (run->fine && clearance)
        clearance = INT64_C(1) << (63 - __builtin_clzll((uint64_t)clearance));
    int64_t generations = run_remaining(run, MAX(clearance, 1));
    moore_status status =
        clearance ? advance_clear_of_edges(bounded, generations) : step_across_edges(bounded);
    run_match_pattern(run);
    TRY(status);
    bounded->age += (uint64_t)generations;
    if (bounded->period || run_distance(run) == 0)
        return MOORE_OK;
    if (clearance)
        TRY(read_runs(bounded, pattern));
    look_for_cycle(bounded);
    return MOORE_OK;
}

/* Each advance goes over all the cells, whatever the plane's engine takes. */
static moore_status estimate(const struct run_state *run, struct estimate *estimate) {
    int64_t clearance = 0;
    double leaves = 0;
    TRY(find_clearance(run, &clearance));
    TRY(run_count_leaves(run, &leaves));
    *estimate = (struct estimate){.seconds_per_generation =
                                      (20e-6 + leaves * 2e-6) / (double)MAX(clearance, 1)};
    return MOORE_OK;
}

struct engine bounded_engine(const struct engine *plane) {
    return (struct engine){.state_size = sizeof(struct bounded),
                           .open = open_bounded,
                           .close = close_bounded,
                           .advance = advance,
                           .estimate = estimate,
                           .parts = {plane}};
}
