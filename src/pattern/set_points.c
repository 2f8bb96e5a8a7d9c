/* Setting the cells in a list of coordinates. */
#include "pattern/cells.h"

#include "base/arithmetic.h"
#include "base/array.h"
#include "base/error.h"
#include "pattern/update.h"

/* Points that lie close together are set in a window of bytes. Others are gathered by leaf, and
 * then each leaf is changed once. */
enum { MOST_BYTES_FOR_A_POINT = 16, WORK_FOR_A_POINT = 16 };

/* Leaves are numbered modulo a square of this level, with one more bit for those past its end. So
 * the numbers fit 63 bits, wherever the root lies. */
enum { NUMBERED_LEVEL = LEAF_LEVEL + 62 };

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
    const moore_point *points;
    const uint8_t *states;
    size_t count;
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

static uint8_t state_of(const uint8_t *states, size_t index) {
    return states ? states[index] : 1;
}

static moore_status gather(struct setter *setter) {
    struct map_key key = {0};
    void *changes = NULL;
    for (size_t i = 0; i < setter->count; i++) {
        unsigned x = 0, y = 0;
        struct map_key before = key;
        key = (struct map_key){locate(&setter->axes[0], setter->points[i].x, &x),
                               locate(&setter->axes[1], setter->points[i].y, &y)};
        if (!changes || key.a != before.a || key.b != before.b)
            changes = map_obtain(&setter->changes, key, setter->job->error);
        if (!changes)
            return MOORE_OUT_OF_MEMORY;
        leaf_changes_add(&setter->pattern->tree, changes, x, y, state_of(setter->states, i));
        TRY(job_spend(setter->job, WORK_FOR_A_POINT));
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

static moore_status change_leaves(struct setter *setter, struct edit *edit) {
    struct big x, y;
    for (unsigned i = 0; i < 2; i++) {
        big_set(&x, i ? setter->axes[0].last : setter->axes[0].first);
        big_set(&y, i ? setter->axes[1].last : setter->axes[1].first);
        TRY(edit_reach(edit, &x, &y, setter->job->error));
    }
    number_leaves(&setter->axes[0], &setter->pattern->x);
    number_leaves(&setter->axes[1], &setter->pattern->y);
    TRY(gather(setter));
    struct leaf_update update = {&setter->changes, {0, 0},         change_leaf,
                                 NUMBERED_LEVEL,   is_in_far_half, setter};
    struct square root = setter->pattern->root;
    TRY(tree_update_leaves(&setter->pattern->tree, &update, &root, setter->job->error));
    edit->root = root.id;
    return MOORE_OK;
}

static moore_status set_by_leaves(struct setter *setter) {
    map_init(&setter->changes, leaf_changes_size(&setter->pattern->tree), &setter->job->budget);
    struct edit edit = edit_begin(setter->pattern);
    moore_status status = change_leaves(setter, &edit);
    map_release(&setter->changes);
    return edit_end(&edit, status, setter->job->error);
}

static moore_status set_in_window(const struct setter *setter, moore_window window) {
    struct job *job = setter->job;
    ARRAY(uint8_t) cells = {0};
    TRY(ARRAY_RESERVE(job, cells, window.width * window.height));
    moore_status status = pattern_get_cells(setter->pattern, window, cells.at, window.width, job);
    const moore_point *points = setter->points;
    const uint8_t *states = setter->states;
    uint8_t *bytes = cells.at;
    for (size_t i = 0, count = setter->count; i < count; i++)
        bytes[(size_t)(points[i].y - window.y) * window.width + (size_t)(points[i].x - window.x)] =
            state_of(states, i);
    if (status == MOORE_OK)
        status = pattern_set_cells(setter->pattern, window, cells.at, window.width, job);
    ARRAY_RELEASE(job, cells);
    return status;
}

/* Checks the points, of which there is at least one, and gives the corners of their box. */
static moore_status check_points(const struct rule *rule, const moore_point *points,
                                 const uint8_t *states, size_t count, moore_point corners[2],
                                 moore_error *error) {
    moore_point first = points[0], last = points[0];
    for (const moore_point *point = points; point < points + count; point++) {
        first = (moore_point){MIN(first.x, point->x), MIN(first.y, point->y)};
        last = (moore_point){MAX(last.x, point->x), MAX(last.y, point->y)};
    }
    corners[0] = first;
    corners[1] = last;
    uint8_t highest = 1;
    for (size_t i = 0; states && i < count; i++)
        highest = MAX(highest, states[i]);
    if (cell_check(rule, first.x, first.y, highest, NULL) == MOORE_OK &&
        cell_check(rule, last.x, last.y, highest, NULL) == MOORE_OK)
        return MOORE_OK;
    for (size_t i = 0; i < count; i++)
        TRY(cell_check(rule, points[i].x, points[i].y, state_of(states, i), error));
    return MOORE_OK;
}

moore_status pattern_set_points(moore_pattern *pattern, const moore_point *points,
                                const uint8_t *states, size_t count, struct job *job) {
    if (count == 0)
        return MOORE_OK;
    moore_point corners[2];
    TRY(check_points(&pattern->rule, points, states, count, corners, job->error));
    struct setter setter = {pattern,
                            {{.first = corners[0].x, .last = corners[1].x},
                             {.first = corners[0].y, .last = corners[1].y}},
                            .points = points,
                            .states = states,
                            .count = count,
                            .job = job};
    uint64_t dx = (uint64_t)corners[1].x - (uint64_t)corners[0].x;
    uint64_t dy = (uint64_t)corners[1].y - (uint64_t)corners[0].y;
    if (((double)dx + 1) * ((double)dy + 1) > (double)count * (double)MOST_BYTES_FOR_A_POINT)
        return set_by_leaves(&setter);
    return set_in_window(
        &setter, (moore_window){corners[0].x, corners[0].y, (size_t)dx + 1, (size_t)dy + 1});
}

moore_status moore_pattern_set_points(moore_pattern *pattern, const moore_point *points,
                                      const uint8_t *states, size_t count, moore_error *error) {
    struct job job;
    TRY(job_start(&job, NULL, error));
    return pattern_set_points(pattern, points, states, count, &job);
}

moore_status pattern_from_points(const struct rule *rule, const struct points *lists, size_t count,
                                 struct point origin, moore_pattern **pattern, moore_error *error) {
    struct job job;
    TRY(job_start(&job, NULL, error));
    TRY(pattern_new(rule, pattern, error));
    ARRAY(moore_point) points = {0};
    moore_status status = MOORE_OK;
    for (const struct points *list = lists; list < lists + count; list++)
        for (size_t i = 0; i < list->count && status == MOORE_OK; i++)
            status = ARRAY_APPEND(&job, points,
                                  (moore_point){(int64_t)list->at[i].x - origin.x,
                                                (int64_t)list->at[i].y - origin.y});
    if (status == MOORE_OK)
        status = pattern_set_points(*pattern, points.at, NULL, points.count, &job);
    ARRAY_RELEASE(&job, points);
    if (status != MOORE_OK) {
        moore_pattern_free(*pattern);
        *pattern = NULL;
    }
    return status;
}
