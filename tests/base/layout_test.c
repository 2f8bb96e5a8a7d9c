/* The structs that callers fill in, and that start with their own size. */
#include "support/test.h"

#define SHAPE(type, last, first_size)                                                              \
    {                                                                                              \
        offsetof(type, last) + sizeof(__typeof__(((type *)NULL)->last)), sizeof(type), first_size, \
            sizeof(type)                                                                           \
    }
#define GROWN_SHAPE(type, first_new, last, first_size)                                             \
    {                                                                                              \
        offsetof(type, last) + sizeof(__typeof__(((type *)NULL)->last)), sizeof(type), first_size, \
            offsetof(type, first_new)                                                              \
    }

/* A struct may grow only at its end, and padding there would hide a new member from `size`. When
 * one first grows, it must be read by GROWN_OPTIONS_READ, for callers that leave their size at 0.
 */
TEST(options_have_their_first_size_and_no_padding_at_the_end) {
    static const struct {
        size_t end, size, first_size, end_of_first_members;
    } shapes[] = {
        SHAPE(moore_limits, context, 48),
        SHAPE(moore_transform, dy, 32),
        SHAPE(moore_run_options, context, 40),
        SHAPE(moore_verify_options, y, 40),
        GROWN_SHAPE(moore_solve_options, all, samples, 56),
        SHAPE(moore_soup_options, sharing, 48),
        SHAPE(moore_deal_options, number, 72),
        SHAPE(moore_sharing, cluster, 64),
        SHAPE(moore_cluster, context, 40),
        SHAPE(moore_test_options, seed, 56),
        SHAPE(moore_comparison, neighbours, 368),
        SHAPE(moore_viewport, reserved, 40),
        GROWN_SHAPE(moore_render_options, map, map, 104),
    };
    if (sizeof(void *) != 8)
        skip();
    for (size_t i = 0; i < LENGTH(shapes); i++) {
        assert_int_equal(shapes[i].end, shapes[i].size);
        assert_int_equal(shapes[i].end_of_first_members, shapes[i].first_size);
    }
}

TEST(options_count_even_if_their_size_is_left_out) {
    moore_error error;
    moore_pattern *block = NULL;
    moore_summary summary = {.size = sizeof summary};
    assert_ok(moore_pattern_builtin("block", NULL, &block, &error), &error);
    assert_ok(moore_pattern_transform(block, &(moore_transform){.dx = "5"}, NULL, &error), &error);
    assert_ok(moore_pattern_summarize(block, NULL, &summary, &error), &error);
    assert_string_equal(summary.x, "5");
    assert_int_equal(moore_pattern_advance(block, NULL, NULL, NULL, NULL, &error),
                     MOORE_BAD_ARGUMENT);
    moore_pattern_free(block);
}

TEST(a_file_that_did_not_open_is_a_failed_read) {
    moore_pattern *pattern = NULL;
    assert_int_equal(moore_pattern_read(moore_file_source(NULL), NULL, NULL, &pattern, NULL),
                     MOORE_IO_FAILED);
}

TEST(values_from_a_later_version_are_refused) {
    moore_field *field = NULL;
    moore_deal_options deal = {.width = 9, .height = 9, .rules = (moore_rules)2};
    assert_int_equal(moore_deal_check(&deal, NULL), MOORE_BAD_ARGUMENT);
    assert_int_equal(moore_field_new(2, 2, &field, NULL), MOORE_OK);
    assert_int_equal(moore_field_step(field, 1, NULL, (moore_edges)2, NULL, NULL, NULL),
                     MOORE_BAD_ARGUMENT);
    moore_field_free(field);
}

TEST(options_from_a_later_version_are_refused_if_they_are_set) {
    struct {
        moore_limits known;
        uint64_t later;
    } limits = {.known.size = sizeof limits};
    struct {
        moore_summary known;
        uint64_t later;
    } summary = {.known.size = sizeof summary, .later = 7};
    moore_error error;
    moore_pattern *block = NULL;
    assert_ok(moore_pattern_builtin("block", NULL, &block, &error), &error);
    assert_ok(moore_pattern_summarize(block, &limits.known, &summary.known, &error), &error);
    assert_string_equal(summary.known.population, "4");
    assert_int_equal(summary.later, 0);
    limits.later = 1;
    assert_int_equal(moore_pattern_advance(block, "1", NULL, &limits.known, NULL, &error),
                     MOORE_BAD_ARGUMENT);
    assert_error(&error, "0:0", "needs a later libmoore");
    moore_pattern_free(block);
}

TEST(the_version_macros_and_statuses_have_their_words) {
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", MOORE_VERSION_MAJOR, MOORE_VERSION_MINOR,
             MOORE_VERSION_PATCH);
    assert_string_equal(version, moore_version());
    assert_string_equal(moore_status_name(MOORE_IMPOSSIBLE), "impossible");
    assert_string_equal(moore_status_name((moore_status)99), "unknown status");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_have_their_first_size_and_no_padding_at_the_end),
        cmocka_unit_test(options_count_even_if_their_size_is_left_out),
        cmocka_unit_test(a_file_that_did_not_open_is_a_failed_read),
        cmocka_unit_test(values_from_a_later_version_are_refused),
        cmocka_unit_test(options_from_a_later_version_are_refused_if_they_are_set),
        cmocka_unit_test(the_version_macros_and_statuses_have_their_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
