/* While the cells are clear of the edges, the surface is as good as the plane, for as many
 * generations as that clearance. Once one touches an edge, the steps go one at a time: the cells
 * that are seen across the seams are drawn just outside, the plane takes a step, and the outside is
 * wiped. That is slow beside the dense engine, but it takes no memory for empty space, on a grid of
 * any size. */
#include "engine/seams.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "pattern/measure.h"
#include "pattern/walk.h"

#include <math.h>

struct seams {
    struct course *course;
    const struct engine *plane;
    const struct surface *surface;
    struct big x, y; /* the surface's top-left cell; without a bound, some place near the cells */
    moore_pattern *draft; /* for the states with images, which the caller must never see */

    /* Brent's method, on the states between strides. */
    struct runs {
        struct run *at;
        size_t count, capacity;
    } now, snapshot;
    uint64_t strides, since_snapshot, period;
};

static moore_status open_seams(void *state, const struct engine *engine, struct course *course) {
    struct seams *seams = state;
    const struct surface *surface = &course->pattern->rule.surface;
    seams->course = course;
    seams->plane = engine->parts[0];
    seams->surface = surface;
    struct big_box box;
    TRY(pattern_box(course->pattern, &box, course->job));
    seams->x = box.x;
    seams->y = box.y;
    if (surface->width)
        big_set(&seams->x, -(surface->width / 2));
    if (surface->height)
        big_set(&seams->y, -(surface->height / 2));
    TRY(pattern_new(&course->pattern->rule, &seams->draft, course->job->error));
    return tree_set_budget(&seams->draft->tree, &course->job->budget, course->job->error);
}

static void close_seams(void *state) {
    struct seams *seams = state;
    struct budget *budget = &seams->course->job->budget;
    pattern_free(seams->draft);
    array_free(seams->now.at, seams->now.capacity, sizeof(struct run), budget);
    array_free(seams->snapshot.at, seams->snapshot.capacity, sizeof(struct run), budget);
}

static int64_t clearance_along(const struct big *start, const struct big *size, int64_t bound) {
    int64_t first = 0, length = 0;
    big_to_int64(start, &first);
    big_to_int64(size, &length);
    first += bound / 2;
    return bound ? MIN(first, bound - first - length) : INT64_MAX;
}

/* The generations for which no cell can feel an edge. */
static moore_status find_clearance(const struct course *course, int64_t *clearance) {
    const struct surface *surface = &course->pattern->rule.surface;
    struct big_box box;
    TRY(pattern_box(course->pattern, &box, course->job));
    *clearance = MIN(clearance_along(&box.x, &box.width, surface->width),
                     clearance_along(&box.y, &box.height, surface->height));
    return MOORE_OK;
}

static bool is_outside(const struct surface *surface, int64_t u, int64_t v) {
    return (surface->width && (u < 0 || u >= surface->width)) ||
           (surface->height && (v < 0 || v >= surface->height));
}

/* Adds the part of a run that lies on the surface to the present. */
static moore_status keep_run(void *context, struct run run) {
    struct seams *seams = context;
    int64_t end = run.x + run.length;
    if (seams->surface->width) {
        run.x = MAX(run.x, 0);
        run.length = MIN(end, seams->surface->width) - run.x;
    }
    if (run.length <= 0 || is_outside(seams->surface, run.x, run.y))
        return MOORE_OK;
    struct job *job = seams->course->job;
    TRY(array_reserve(&seams->now.at, &seams->now.capacity, seams->now.count + 1, sizeof run,
                      &job->budget, job->error));
    seams->now.at[seams->now.count++] = run;
    return MOORE_OK;
}

static moore_status read_runs(struct seams *seams, const moore_pattern *pattern) {
    seams->now.count = 0;
    return pattern_walk_runs(pattern, &seams->x, &seams->y, keep_run, seams, seams->course->job);
}

/* Draws the cell u,v wherever it is seen outside the surface. Seams work both ways, so those places
 * are next to the cells that it sees itself. */
static moore_status draw_images(const struct surface *surface, int64_t u, int64_t v,
                                struct tree_builder *builder) {
    for (int64_t i = 0; i < 9; i++) {
        int64_t seen_u = u + i % 3 - 1, seen_v = v + i / 3 - 1;
        if (!is_outside(surface, seen_u, seen_v) || !surface_locate(surface, &seen_u, &seen_v))
            continue;
        for (int64_t j = 0; j < 9; j++) {
            int64_t x = seen_u + j % 3 - 1, y = seen_v + j / 3 - 1, source_u = x, source_v = y;
            if (is_outside(surface, x, y) && surface_locate(surface, &source_u, &source_v) &&
                source_u == u && source_v == v)
                TRY(builder_paint(builder, x, y, 1, 1));
        }
    }
    return MOORE_OK;
}

/* Replaces the course's cells with the present, and perhaps its images. */
static moore_status draw(struct seams *seams, struct course *course, bool with_images) {
    struct job *job = seams->course->job;
    struct tree_builder builder;
    builder_init(&builder, seams->course->law->planes, &job->budget, job->error);
    moore_status status = MOORE_OK;
    for (size_t i = 0; i < seams->now.count && status == MOORE_OK; i++) {
        struct run run = seams->now.at[i];
        status = builder_paint(&builder, run.x, run.y, (uint64_t)run.length, run.state);
        for (int64_t u = run.x;
             with_images && run.state == 1 && u < run.x + run.length && status == MOORE_OK; u++)
            status = draw_images(seams->surface, u, run.y, &builder);
    }
    return course_store(course, status, &builder, &seams->x, &seams->y);
}

/* A course of its own for the plane's engine, which need not look beyond it. */
static struct course detour(const struct seams *seams, moore_pattern *pattern,
                            int64_t generations) {
    struct course course = *seams->course;
    course.pattern = pattern;
    pattern->generation = course.generation;
    big_set(&course.remaining, generations);
    course.beyond = 0;
    course.patience = INFINITY;
    return course;
}

static moore_status run_plane(struct seams *seams, struct course *course) {
    struct runner runner;
    TRY(runner_open(&runner, seams->plane, course));
    moore_status status = runner_advance(&runner);
    while (status == MOORE_OK && big_sign(&course->remaining) > 0) {
        status = job_check(course->job);
        if (status == MOORE_OK)
            status = runner_advance(&runner);
    }
    if (status == MOORE_OK)
        status = runner_store(&runner);
    runner_close(&runner);
    seams->course->engine = course->engine;
    return status;
}

static bool runs_equal(const struct runs *a, const struct runs *b) {
    for (size_t i = 0; i < a->count && a->count == b->count; i++)
        if (a->at[i].x != b->at[i].x || a->at[i].y != b->at[i].y ||
            a->at[i].length != b->at[i].length || a->at[i].state != b->at[i].state)
            return false;
    return a->count == b->count;
}

static void watch_for_cycle(struct seams *seams) {
    if (seams->strides > 0 && runs_equal(&seams->now, &seams->snapshot) &&
        seams->since_snapshot % 2 == 0)
        seams->period = seams->since_snapshot;
    seams->strides++;
    if ((seams->strides & (seams->strides - 1)) == 0) {
        struct runs old = seams->snapshot;
        seams->snapshot = seams->now;
        seams->now = old;
        seams->since_snapshot = 0;
    }
}

static moore_status step_over_seams(struct seams *seams) {
    struct course course = detour(seams, seams->draft, 1);
    TRY(read_runs(seams, seams->course->pattern));
    TRY(draw(seams, &course, true));
    TRY(run_plane(seams, &course));
    TRY(read_runs(seams, seams->draft));
    TRY(draw(seams, seams->course, false));
    seams->course->pattern->generation = course.generation;
    return MOORE_OK;
}

static moore_status run_clear_of_seams(struct seams *seams, int64_t generations) {
    struct course course = detour(seams, seams->course->pattern, generations);
    return run_plane(seams, &course);
}

static moore_status advance(void *state) {
    struct seams *seams = state;
    struct course *course = seams->course;
    moore_pattern *pattern = course->pattern;
    if (seams->period || pattern->root.id == 0)
        course_skip_cycles(course, pattern->root.id ? seams->period : 1);
    pattern->generation = course->generation;
    if (big_sign(&course->remaining) == 0)
        return MOORE_OK;
    int64_t clearance = 0;
    TRY(find_clearance(course, &clearance));
    int64_t stride = course_remaining(course, MAX(clearance, 1));
    moore_status status = clearance ? run_clear_of_seams(seams, stride) : step_over_seams(seams);
    course_match_pattern(course);
    TRY(status);
    seams->since_snapshot += (uint64_t)stride;
    if (seams->period || course_distance(course) == 0)
        return MOORE_OK;
    if (clearance)
        TRY(read_runs(seams, pattern));
    watch_for_cycle(seams);
    return MOORE_OK;
}

/* Each stride goes over all the cells, whatever the plane's engine takes. */
static moore_status estimate(const struct course *course, struct estimate *estimate) {
    int64_t clearance = 0;
    double leaves = 0;
    TRY(find_clearance(course, &clearance));
    TRY(course_count_leaves(course, &leaves));
    *estimate = (struct estimate){.seconds_per_generation =
                                      (20e-6 + leaves * 2e-6) / (double)MAX(clearance, 1)};
    return MOORE_OK;
}

struct engine seams_engine(const struct engine *plane) {
    return (struct engine){.state_size = sizeof(struct seams),
                           .open = open_seams,
                           .close = close_seams,
                           .advance = advance,
                           .estimate = estimate,
                           .parts = {plane}};
}
