#include "pattern/walk.h"

#include "base/error.h"
#include "pattern/measure.h"

/* The walk goes by strips: all the squares of one level in one row, from left to right. A strip
 * splits into an upper and a lower one, which are kept on one stack.
 *
 * Coordinates are taken modulo 2^64, so the root's corner may be anywhere. That is sound because
 * check_reach has first made sure that every cell is near. */
struct placed {
    uint64_t x;
    uint32_t id;
};

struct walker {
    const struct tree *tree;
    struct job *job;
    struct placed *stack;
    size_t capacity, unchecked;
    leaf_visitor *visit_leaf;
    run_visitor *visit_run;
    void *context;
};

/* Adds the cells of a leaf's row to `run`, and visits each run that they end. */
static moore_status extend_run(struct walker *walker, struct placed leaf, unsigned y,
                               struct run *run) {
    const struct plane *cells = tree_cells(walker->tree, leaf.id);
    unsigned planes = walker->tree->planes;
    for (unsigned row = leaf_occupied(cells, planes, y); row != 0;) {
        unsigned x = (unsigned)__builtin_ctz(row);
        unsigned length = planes == 1 ? (unsigned)__builtin_ctz(~(row >> x)) : 1;
        unsigned state = planes == 1 ? 1 : leaf_state(cells, planes, x, y);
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

static moore_status visit_leaves(struct walker *walker, size_t first, size_t end, uint64_t top) {
    for (size_t i = first; i < end && walker->visit_leaf; i++)
        TRY(walker->visit_leaf(walker->context, (int64_t)walker->stack[i].x, (int64_t)top,
                               tree_cells(walker->tree, walker->stack[i].id)));
    for (unsigned y = 0; y < LEAF_SIDE && walker->visit_run; y++) {
        struct run run = {.y = (int64_t)(top + y)};
        for (size_t i = first; i < end; i++)
            TRY(extend_run(walker, walker->stack[i], y, &run));
        if (run.length)
            TRY(walker->visit_run(walker->context, run));
    }
    walker->unchecked += end - first;
    if (walker->unchecked < 4096)
        return MOORE_OK;
    walker->unchecked = 0;
    return job_check(walker->job);
}

static moore_status walk_strip(struct walker *walker, size_t first, size_t end, unsigned level,
                               uint64_t top) {
    if (first == end)
        return MOORE_OK;
    if (level == LEAF_LEVEL)
        return visit_leaves(walker, first, end, top);
    TRY(array_reserve(&walker->stack, &walker->capacity, end + 2 * (end - first),
                      sizeof *walker->stack, &walker->job->budget, walker->job->error));
    uint64_t half = level <= 64 ? UINT64_C(1) << (level - 1) : 0;
    for (unsigned row = 0; row < 2; row++) {
        size_t pushed = end;
        for (size_t i = 2 * first; i < 2 * end; i++) {
            struct placed square = walker->stack[i / 2];
            uint32_t id = walker->tree->nodes[square.id].quarters[2 * row + i % 2];
            if (id)
                walker->stack[pushed++] = (struct placed){square.x + i % 2 * half, id};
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
    return big_bit_length(&near) <= 61 && big_bit_length(&far) <= 61;
}

static moore_status check_reach(const moore_pattern *pattern, const struct big *x,
                                const struct big *y, struct job *job) {
    struct big_box box = {.x = pattern->x, .y = pattern->y};
    big_add_small(&box.width, 1, pattern->root.level);
    if (is_near(&box.x, &box.width, x) && is_near(&box.y, &box.width, y))
        return MOORE_OK;
    TRY(pattern_box(pattern, &box, job));
    if (is_near(&box.x, &box.width, x) && is_near(&box.y, &box.height, y))
        return MOORE_OK;
    return FAIL(job->error, MOORE_BAD_ARGUMENT,
                "the pattern spreads too far to be taken cell by cell; the limit is 2^61");
}

static uint64_t offset_from(const struct big *place, const struct big *origin) {
    int64_t low = 0, origin_low = 0;
    big_to_int64(place, &low);
    if (origin)
        big_to_int64(origin, &origin_low);
    return (uint64_t)low - (uint64_t)origin_low;
}

static moore_status walk(const moore_pattern *pattern, const struct big *x, const struct big *y,
                         struct walker walker) {
    struct job *job = walker.job;
    if (pattern->root.id == 0)
        return MOORE_OK;
    TRY(check_reach(pattern, x, y, job));
    TRY(array_reserve(&walker.stack, &walker.capacity, 64, sizeof *walker.stack, &job->budget,
                      job->error));
    walker.stack[0] = (struct placed){offset_from(&pattern->x, x), pattern->root.id};
    moore_status status =
        walk_strip(&walker, 0, 1, pattern->root.level, offset_from(&pattern->y, y));
    array_free(walker.stack, walker.capacity, sizeof *walker.stack, &job->budget);
    return status;
}

moore_status pattern_walk_leaves(const moore_pattern *pattern, const struct big *x,
                                 const struct big *y, leaf_visitor *visit, void *context,
                                 struct job *job) {
    return walk(pattern, x, y,
                (struct walker){&pattern->tree, job, .visit_leaf = visit, .context = context});
}

moore_status pattern_walk_runs(const moore_pattern *pattern, const struct big *x,
                               const struct big *y, run_visitor *visit, void *context,
                               struct job *job) {
    return walk(pattern, x, y,
                (struct walker){&pattern->tree, job, .visit_run = visit, .context = context});
}
