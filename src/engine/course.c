#include "engine/course.h"

#include "base/error.h"
#include "pattern/measure.h"

static void cover(struct course *course, const struct big *generations) {
    big_add(&course->generation, &course->generation, generations);
    big_subtract(&course->remaining, &course->remaining, generations);
}

void course_cover(struct course *course, int64_t count, unsigned shift) {
    big_add_small(&course->generation, count, shift);
    big_add_small(&course->remaining, -count, shift);
}

void course_skip_cycles(struct course *course, uint64_t period) {
    struct big skipped;
    big_set_unsigned(&skipped, big_remainder(&course->remaining, period));
    big_subtract(&skipped, &course->remaining, &skipped);
    cover(course, &skipped);
}

void course_match_pattern(struct course *course) {
    struct big distance;
    big_subtract(&distance, &course->pattern->generation, &course->generation);
    cover(course, &distance);
}

int64_t course_distance_to_round(const struct course *course) {
    int64_t low_bits = 0;
    big_to_int64(&course->remaining, &low_bits);
    return low_bits & ((1 << ROUND_EXPONENT) - 1);
}

int64_t course_stride(const struct course *course, int64_t most) {
    int64_t stride = course_remaining(course, most), first = course_distance_to_round(course);
    int64_t rounded = stride < first ? 0 : stride - (stride - first) % (1 << ROUND_EXPONENT);
    return rounded ? rounded : stride;
}

moore_status course_count_leaves(const struct course *course, double *leaves) {
    struct big count;
    TRY(pattern_leaf_count(course->pattern, &count, course->job));
    *leaves = big_to_double(&count);
    return MOORE_OK;
}

int64_t course_remaining(const struct course *course, int64_t most) {
    int64_t remaining = 0;
    return big_to_int64(&course->remaining, &remaining) && remaining < most ? remaining : most;
}

moore_status course_store(struct course *course, moore_status status, struct tree_builder *builder,
                          const struct big *x, const struct big *y) {
    moore_pattern *pattern = course->pattern;
    if (status == MOORE_OK)
        status = pattern_set_cells(pattern, builder, x, y);
    builder_release(builder);
    /* If this fails, the garbage only stays. */
    if (status == MOORE_OK && tree_wants_collecting(&pattern->tree))
        tree_collect(&pattern->tree, &pattern->root, 1, true, NULL);
    return status;
}
