/* A pattern's cells as a list of coordinates, in both directions. */
#include "pattern/cells.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "pattern/measure.h"
#include "pattern/update.h"
#include "pattern/walk.h"

#include <stdlib.h>

moore_status pattern_get_points(const moore_pattern *pattern, moore_point *points, uint8_t *states,
                                size_t capacity, size_t *count, struct job *job) {
    struct big population;
    uint64_t cells = 0;
    TRY(pattern_population(pattern, &population, job));
    if (!big_to_uint64(&population, &cells) || (size_t)cells != cells)
        return FAIL(job->error, MOORE_BAD_ARGUMENT, "the pattern has too many cells to list: %.3g",
                    big_to_double(&population));
    TRY(pattern_walk_points(pattern, points, states, MIN(capacity, (size_t)cells), job));
    *count = (size_t)cells;
    return MOORE_OK;
}

/* Setting points first gathers them by leaf, and then changes each leaf once. */

/* Leaves are numbered modulo a square of this level, with one more bit for those past its end. So
 * the numbers fit 63 bits, wherever the root lies. */
enum { NUMBERED_LEVEL = LEAF_LEVEL + 62, RECENT_SIDE = 128, WORK_FOR_A_POINT = 16 };

struct axis {
    int64_t first, last;   /* the least and the greatest coordinate of a point */
    struct big offsets[2]; /* of those, from the root's corner */
    uint64_t leaf;         /* the number of the leaf that has the first, */
    unsigned column;       /* and its place in that */
};

struct setter {
    moore_pattern *pattern;
    struct axis axes[2];
    struct map changes; /* by the numbers of a leaf */
    /* A direct-mapped cache of indices in the map, which a compact pattern never misses twice. */
    uint32_t *recent;
    size_t recent_side;
    struct job *job;
};

static void number_leaves(struct axis *axis, const struct big *corner) {
    for (unsigned i = 0; i < 2; i++) {
        big_set(&axis->offsets[i], i ? axis->last : axis->first);
        big_subtract(&axis->offsets[i], &axis->offsets[i], corner);
    }
    axis->column = axis->offsets[0].low & (LEAF_SIDE - 1);
    axis->leaf = (uint64_t)axis->offsets[0].low >> LEAF_LEVEL;
    for (unsigned level = 64; level < NUMBERED_LEVEL; level++)
        axis->leaf |= (uint64_t)big_bit(&axis->offsets[0], level) << (level - LEAF_LEVEL);
}

/* Gives the number of a coordinate's leaf, and its place in that. */
static inline int64_t locate(const struct axis *axis, int64_t coordinate, unsigned *place) {
    uint64_t distance = (uint64_t)coordinate - (uint64_t)axis->first;
    unsigned column = distance % LEAF_SIDE + axis->column;
    *place = column % LEAF_SIDE;
    return (int64_t)(axis->leaf + distance / LEAF_SIDE + column / LEAF_SIDE);
}

static moore_status gather(struct setter *setter, const moore_point *points, const uint8_t *states,
                           size_t count) {
    struct map *changes = &setter->changes;
    const size_t side = setter->recent_side;
    for (size_t i = 0; i < count; i++) {
        unsigned x = 0, y = 0;
        struct map_key key = {locate(&setter->axes[0], points[i].x, &x),
                              locate(&setter->axes[1], points[i].y, &y)};
        uint32_t *index =
            &setter->recent[((size_t)key.b & (side - 1)) * side + ((size_t)key.a & (side - 1))];
        if (i == 0 || map_key_at(changes, *index)->a != key.a ||
            map_key_at(changes, *index)->b != key.b) {
            void *added = map_obtain(changes, key, setter->job->error);
            if (!added)
                return MOORE_OUT_OF_MEMORY;
            *index = (uint32_t)map_index_of(changes, added);
            TRY(job_spend(setter->job, WORK_FOR_A_POINT));
        }
        leaf_changes_add(&setter->pattern->tree, map_value_at(changes, *index), x, y,
                         states ? states[i] : 1);
    }
    return MOORE_OK;
}

static uint32_t change_leaf(void *context, uint32_t leaf, size_t index) {
    struct setter *setter = context;
    return leaf_with_changes(&setter->pattern->tree, leaf, map_value_at(&setter->changes, index));
}

static bool is_in_far_half(void *context, unsigned axis, uint64_t leaf, unsigned level) {
    const struct setter *setter = context;
    return big_bit(&setter->axes[axis].offsets[leaf >> (NUMBERED_LEVEL - LEAF_LEVEL)], level);
}

static moore_status change_leaves(struct setter *setter, struct edit *edit,
                                  const moore_point *points, const uint8_t *states, size_t count) {
    struct big x, y;
    for (unsigned i = 0; i < 2; i++) {
        big_set(&x, i ? setter->axes[0].last : setter->axes[0].first);
        big_set(&y, i ? setter->axes[1].last : setter->axes[1].first);
        TRY(edit_reach(edit, &x, &y, setter->job->error));
    }
    number_leaves(&setter->axes[0], &setter->pattern->x);
    number_leaves(&setter->axes[1], &setter->pattern->y);
    TRY(gather(setter, points, states, count));
    struct leaf_update update = {&setter->changes, change_leaf, NUMBERED_LEVEL, is_in_far_half,
                                 setter};
    struct square root = setter->pattern->root;
    TRY(tree_update_leaves(&setter->pattern->tree, &update, &root, setter->job->error));
    edit->root = root.id;
    return MOORE_OK;
}

static moore_status check_points(struct setter *setter, const moore_point *points,
                                 const uint8_t *states, size_t count) {
    const struct rule *rule = &setter->pattern->rule;
    moore_point first = points[0], last = points[0];
    unsigned highest = 1;
    for (size_t i = 0; i < count; i++) {
        first = (moore_point){MIN(first.x, points[i].x), MIN(first.y, points[i].y)};
        last = (moore_point){MAX(last.x, points[i].x), MAX(last.y, points[i].y)};
        highest = MAX(highest, states ? states[i] : 1u);
    }
    setter->axes[0].first = first.x;
    setter->axes[0].last = last.x;
    setter->axes[1].first = first.y;
    setter->axes[1].last = last.y;
    if (cell_check(rule, first.x, first.y, highest, NULL) == MOORE_OK &&
        cell_check(rule, last.x, last.y, highest, NULL) == MOORE_OK)
        return MOORE_OK;
    for (size_t i = 0; i < count; i++)
        TRY(cell_check(rule, points[i].x, points[i].y, states ? states[i] : 1, setter->job->error));
    return MOORE_OK;
}

moore_status pattern_set_points(moore_pattern *pattern, const moore_point *points,
                                const uint8_t *states, size_t count, struct job *job) {
    if (count == 0)
        return MOORE_OK;
    struct setter setter = {pattern, .recent_side = 1, .job = job};
    TRY(check_points(&setter, points, states, count));
    while (setter.recent_side < RECENT_SIDE && setter.recent_side * setter.recent_side < count)
        setter.recent_side *= 2;
    setter.recent = calloc(setter.recent_side * setter.recent_side, sizeof *setter.recent);
    if (!setter.recent)
        return FAIL_MEMORY(job->error);
    map_init(&setter.changes, leaf_changes_size(&pattern->tree), &job->budget);
    struct edit edit = edit_begin(pattern);
    moore_status status = change_leaves(&setter, &edit, points, states, count);
    map_release(&setter.changes);
    free(setter.recent);
    return edit_end(&edit, status, job->error);
}
