#include "pattern/walk.h"

#include "base/array.h"
#include "base/error.h"
#include "pattern/measure.h"

/* The walk goes by strips: all the squares of one level in one row, from left to right. A strip
 * splits into an upper and a lower one, which are kept on one stack.
 *
 * Coordinates are taken modulo 2^64, so the root's corner may be anywhere. That is sound because
 * each walk first makes sure that every cell is near. */
struct placed {
    uint64_t x;
    uint32_t id;
};

enum { WORK_FOR_A_LEAF = 256, REACH_BITS = 61 };

struct walker {
    const struct tree *tree;
    struct job *job;
    ARRAY(struct placed) stack;
    moore_status (*visit_strip)(struct walker *walker, const struct placed *leaves, size_t count,
                                uint64_t top);

    leaf_visitor *visit_leaf;
    run_visitor *visit_run;
    void *context;

    moore_point *points;
    uint8_t *states;
    size_t point_count, point_capacity;
    bool is_done;
};

/* Adds the cells of a leaf's row to `run`, and visits each run that they end. */
static moore_status extend_run(struct walker *walker, struct placed leaf, unsigned y,
                               struct run *run) {
    bool has_two_states = tree_has_two_states(walker->tree);
    for (unsigned row = leaf_row(walker->tree, leaf.id, y); row != 0;) {
        unsigned x = (unsigned)__builtin_ctz(row);
        unsigned length = has_two_states ? (unsigned)__builtin_ctz(~(row >> x)) : 1;
        unsigned state = has_two_states ? 1 : leaf_cell(walker->tree, leaf.id, x, y);
        row &= ~0u << (x + length);
        if (run->length && (run->state != state || run->x + run->length != (int64_t)(leaf.x + x))) {
            TRY(walker->visit_run(walker->context, *run));
            run->length = 0;
        }
        if (run->length == 0)
            *run = (struct run){(int64_t)(leaf.x + x), run->y, 0, state};
        run->length += length;
    }
    return MOORE_OK;
}

static moore_status visit_runs(struct walker *walker, const struct placed *leaves, size_t count,
                               uint64_t top) {
    for (unsigned y = 0; y < LEAF_SIDE; y++) {
        struct run run = {.y = (int64_t)(top + y)};
        for (size_t i = 0; i < count; i++)
            TRY(extend_run(walker, leaves[i], y, &run));
        if (run.length)
            TRY(walker->visit_run(walker->context, run));
    }
    return MOORE_OK;
}

static moore_status visit_leaves(struct walker *walker, const struct placed *leaves, size_t count,
                                 uint64_t top) {
    for (size_t i = 0; i < count; i++)
        TRY(walker->visit_leaf(walker->context, (int64_t)leaves[i].x, (int64_t)top,
                               tree_cells(walker->tree, leaves[i].id)));
    return MOORE_OK;
}

static moore_status list_points(struct walker *walker, const struct placed *leaves, size_t count,
                                uint64_t top) {
    const struct tree *tree = walker->tree;
    size_t listed = walker->point_count, capacity = walker->point_capacity;
    for (unsigned y = 0; y < LEAF_SIDE; y++)
        for (const struct placed *leaf = leaves; leaf < leaves + count; leaf++)
            for (unsigned row = leaf_row(tree, leaf->id, y); row && listed < capacity;
                 row &= row - 1) {
                unsigned x = (unsigned)__builtin_ctz(row);
                if (walker->states)
                    walker->states[listed] =
                        (uint8_t)(tree_has_two_states(tree) ? 1 : leaf_cell(tree, leaf->id, x, y));
                walker->points[listed++] =
                    (moore_point){(int64_t)(leaf->x + x), (int64_t)(top + y)};
            }
    walker->point_count = listed;
    walker->is_done = listed == capacity;
    return MOORE_OK;
}

static moore_status walk_strip(struct walker *walker, size_t first, size_t end, unsigned level,
                               uint64_t top) {
    if (first == end || walker->is_done)
        return MOORE_OK;
    if (level == LEAF_LEVEL) {
        TRY(walker->visit_strip(walker, walker->stack.at + first, end - first, top));
        return job_spend(walker->job, (end - first) * WORK_FOR_A_LEAF);
    }
    TRY(ARRAY_RESERVE(walker->job, walker->stack, end + 2 * (end - first)));
    uint64_t half = level <= 64 ? UINT64_C(1) << (level - 1) : 0;
    for (unsigned row = 0; row < 2; row++) {
        size_t pushed = end;
        for (size_t i = 2 * first; i < 2 * end; i++) {
            struct placed square = walker->stack.at[i / 2];
            uint32_t id = walker->tree->nodes[square.id].quarters[2 * row + i % 2];
            if (id)
                walker->stack.at[pushed++] = (struct placed){square.x + i % 2 * half, id};
        }
        TRY(walk_strip(walker, end, pushed, level - 1, top + row * half));
    }
    return MOORE_OK;
}

static bool is_near(const struct big *start, const struct big *size, const struct big *origin) {
    struct big near = *start, far;
    if (origin)
        big_subtract(&near, start, origin);
    big_add(&far, &near, size);
    return big_bit_length(&near) <= REACH_BITS && big_bit_length(&far) <= REACH_BITS;
}

static moore_status check_reach(const moore_pattern *pattern, const struct big *x,
                                const struct big *y, struct job *job) {
    if (pattern->root.id == 0)
        return MOORE_OK;
    struct big_box box = {.x = pattern->x, .y = pattern->y};
    big_add_small(&box.width, 1, pattern->root.level);
    if (is_near(&box.x, &box.width, x) && is_near(&box.y, &box.width, y))
        return MOORE_OK;
    TRY(pattern_box(pattern, &box, job));
    if (is_near(&box.x, &box.width, x) && is_near(&box.y, &box.height, y))
        return MOORE_OK;
    return FAIL(job->error, MOORE_BAD_ARGUMENT,
                "the pattern spreads too far to be taken cell by cell; the limit is 2^%d",
                REACH_BITS);
}

static uint64_t offset_from(const struct big *place, const struct big *origin) {
    return (uint64_t)place->low - (origin ? (uint64_t)origin->low : 0);
}

static moore_status walk(const moore_pattern *pattern, const struct big *x, const struct big *y,
                         struct walker walker) {
    walker.tree = &pattern->tree;
    TRY(ARRAY_RESERVE(walker.job, walker.stack, 64));
    walker.stack.at[0] = (struct placed){offset_from(&pattern->x, x), pattern->root.id};
    moore_status status = walk_strip(&walker, 0, pattern->root.id != 0, pattern->root.level,
                                     offset_from(&pattern->y, y));
    ARRAY_RELEASE(walker.job, walker.stack);
    return status;
}

moore_status pattern_walk_leaves(const moore_pattern *pattern, const struct big *x,
                                 const struct big *y, leaf_visitor *visit, void *context,
                                 struct job *job) {
    TRY(check_reach(pattern, x, y, job));
    return walk(
        pattern, x, y,
        (struct walker){
            .job = job, .visit_strip = visit_leaves, .visit_leaf = visit, .context = context});
}

moore_status pattern_walk_runs(const moore_pattern *pattern, const struct big *x,
                               const struct big *y, run_visitor *visit, void *context,
                               struct job *job) {
    TRY(check_reach(pattern, x, y, job));
    return walk(pattern, x, y,
                (struct walker){
                    .job = job, .visit_strip = visit_runs, .visit_run = visit, .context = context});
}

/* Any 64-bit coordinates will do here. */
moore_status moore_pattern_get_points(const moore_pattern *pattern, moore_point *points,
                                      uint8_t *states, size_t capacity, size_t *count,
                                      moore_error *error) {
    struct job job;
    TRY(job_start(&job, NULL, error));
    struct big population;
    uint64_t cells = 0;
    TRY(pattern_population(pattern, &population, &job));
    if (!big_to_uint64(&population, &cells) || (size_t)cells != cells)
        return FAIL(error, MOORE_BAD_ARGUMENT, "the pattern has too many cells to list: %.3g",
                    big_to_double(&population));
    if (capacity > 0) {
        struct big_box box;
        TRY(pattern_box(pattern, &box, &job));
        if (!big_box_fits_64_bits(&box))
            return FAIL(error, MOORE_BAD_ARGUMENT,
                        "the pattern has cells beyond 64-bit coordinates");
        TRY(walk(pattern, NULL, NULL,
                 (struct walker){.job = &job,
                                 .visit_strip = list_points,
                                 .points = points,
                                 .states = states,
                                 .point_capacity = capacity}));
    }
    *count = (size_t)cells;
    return MOORE_OK;
}
