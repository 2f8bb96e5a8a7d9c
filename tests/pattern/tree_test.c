/* The quadtree's tools, against a plain list of cells. */
#include "pattern/cut.h"
#include "pattern/measure.h"
#include "pattern/walk.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>

static moore_error error;

enum { MOST_CELLS = 300 };

/* Runs of one cell, in reading order. */
struct cells {
    struct run at[MOST_CELLS];
    size_t count;
};

static struct cells random_cells(uint64_t *seed, int spread, unsigned states) {
    struct cells cells = {.count = (size_t)random_between(seed, 1, MOST_CELLS)};
    int64_t x = 0, y = random_between(seed, -spread, spread);
    for (size_t i = 0; i < cells.count; i++) {
        x += random_bits(seed) % 2 ? 1 : random_between(seed, 1, spread);
        if (random_bits(seed) % 8 == 0) {
            y += random_between(seed, 1, spread);
            x = random_between(seed, -spread, spread);
        }
        cells.at[i] = (struct run){x, y, 1, (unsigned)random_between(seed, 1, (int)states - 1)};
    }
    return cells;
}

static moore_pattern *pattern_of(const struct cells *cells, unsigned states,
                                 const struct big *origin, struct job *job) {
    moore_pattern *pattern = NULL;
    assert_ok(pattern_new(&(struct rule){.states = states}, &pattern, &error), &error);
    struct tree_builder builder;
    builder_init(&builder, &pattern->tree, &job->budget, &error);
    for (size_t i = cells->count; i-- > 0;)
        assert_ok(builder_paint(&builder, cells->at[i].x, cells->at[i].y, 1, cells->at[i].state),
                  &error);
    assert_ok(builder_finish(&builder, pattern, origin, origin), &error);
    builder_release(&builder);
    return pattern;
}

static moore_status add_run(void *context, struct run run) {
    struct cells *cells = context;
    for (int64_t x = run.x; x < run.x + run.length; x++) {
        assert_in_range(cells->count, 0, MOST_CELLS - 1);
        cells->at[cells->count++] = (struct run){x, run.y, 1, run.state};
    }
    return MOORE_OK;
}

static void assert_holds(const moore_pattern *pattern, const struct big *origin,
                         const struct cells *expected, struct job *job) {
    struct cells found = {.count = 0};
    assert_ok(pattern_walk_runs(pattern, origin, origin, add_run, &found, job), &error);
    assert_int_equal(found.count, expected->count);
    for (size_t i = 0; i < found.count; i++) {
        assert_int_equal(found.at[i].x, expected->at[i].x);
        assert_int_equal(found.at[i].y, expected->at[i].y);
        assert_int_equal(found.at[i].state, expected->at[i].state);
    }
}

static void assert_big_is(const struct big *found, const struct big *origin, int64_t offset) {
    struct big expected = origin ? *origin : (struct big){0};
    big_add_small(&expected, offset, 0);
    assert_int_equal(big_compare(found, &expected), 0);
}

static void assert_measures(const moore_pattern *pattern, const struct big *origin,
                            const struct cells *cells, struct job *job) {
    int64_t left = INT64_MAX, right = INT64_MIN, top = cells->at[0].y;
    for (size_t i = 0; i < cells->count; i++) {
        left = MIN(left, cells->at[i].x);
        right = MAX(right, cells->at[i].x);
    }
    struct big population;
    struct big_box box;
    assert_ok(pattern_population(pattern, &population, job), &error);
    assert_ok(pattern_box(pattern, &box, job), &error);
    assert_big_is(&population, NULL, (int64_t)cells->count);
    assert_big_is(&box.x, origin, left);
    assert_big_is(&box.y, origin, top);
    assert_big_is(&box.width, NULL, right - left + 1);
    assert_big_is(&box.height, NULL, cells->at[cells->count - 1].y - top + 1);
}

/* Replaces the pattern and the cells with a random square of them. */
static void cut_both(uint64_t *seed, moore_pattern *pattern, const struct big *origin,
                     struct cells *cells, struct job *job) {
    unsigned level = (unsigned)random_between(seed, LEAF_LEVEL + 1, 30);
    int side = 1 << level;
    struct run near = cells->at[random_bits(seed) % cells->count];
    int64_t left = near.x - random_between(seed, -2, side),
            top = near.y - random_between(seed, -2, side);
    struct big x = *origin, y = *origin;
    big_add_small(&x, left, 0);
    big_add_small(&y, top, 0);
    struct square cut;
    assert_ok(pattern_cut(pattern, &x, &y, level, &cut, job), &error);
    pattern->root = cut;
    pattern->x = x;
    pattern->y = y;
    size_t kept = 0;
    for (struct run *cell = cells->at; cell < cells->at + cells->count; cell++)
        if (cell->x >= left && cell->x < left + side && cell->y >= top && cell->y < top + side)
            cells->at[kept++] = *cell;
    cells->count = kept;
}

TEST(cells_survive_every_tool) {
    uint64_t seed = 21;
    for (int i = 0; i < 300; i++) {
        struct job job;
        job_start(&job, NULL, &error);
        struct big origin = {0};
        big_add_small(&origin, random_between(&seed, -9, 9), i % 3 ? 0 : 200);
        unsigned states = i % 2 ? 2 : (unsigned)random_between(&seed, 3, 256);
        struct cells cells = random_cells(&seed, 1 << i % 30, states);
        moore_pattern *pattern = pattern_of(&cells, states, &origin, &job);
        assert_holds(pattern, &origin, &cells, &job);
        assert_measures(pattern, &origin, &cells, &job);

        cut_both(&seed, pattern, &origin, &cells, &job);
        pattern_shrink(pattern);
        assert_ok(tree_collect(&pattern->tree, &pattern->root, 1, false, &error), &error);
        assert_holds(pattern, &origin, &cells, &job);
        if (cells.count)
            assert_measures(pattern, &origin, &cells, &job);
        moore_pattern_free(pattern);
        assert_int_equal(job.budget.used, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(cells_survive_every_tool)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
