/* The judge's fields as patterns, and writing a whole grid or a region. */
#include "format/patterns.h"

static moore_error error;

static void assert_written(moore_pattern *pattern, moore_format format, const char *const region[4],
                           const char *expected) {
    struct capture capture = {0};
    assert_ok(
        moore_pattern_write_region(pattern, format, region, capture_sink(&capture), NULL, &error),
        &error);
    assert_string_equal(capture.text, expected);
    free(capture.text);
}

TEST(a_field_is_a_bounded_grid) {
    static const char *const texts[] = {
        "3 4 7\n....\n.X..\n....\n", "Task 1\n***\n3\n4\n7\n....\n.#..\n....\n",
        "# a comment\n3 4 7 .... .X.. ....", "...\n3,4,7\n0,0,0,0\n0,1,0,0\n0,0,0,0\n",
        "```\n3 4 7\n[[0,0,0,0],[0,1,0,0],[0,0,0,0]]\n```"};
    for (size_t i = 0; i < LENGTH(texts); i++) {
        check_readings(&(struct reading){texts[i], "-1,0"}, 1);
        moore_pattern *pattern = pattern_from(texts[i], NULL);
        assert_string_equal(summary_of(pattern).rule, "B3/S23:P4,3");
        assert_written(pattern, MOORE_FORMAT_JUDGE, NULL, texts[0]);
        assert_written(pattern, MOORE_FORMAT_GRID, NULL, "....\n.X..\n....\n");
        assert_int_equal(moore_pattern_losses(pattern, MOORE_FORMAT_JUDGE), 0);
        moore_pattern_free(pattern);
    }
    check_readings(&(struct reading){"1 1 0\n1\n", "0,0"}, 1);
    error = refusal("2 2 1\nX.\nX\n", NULL, NULL);
    assert_error(&error, "3:2", "row 2 is too short");
}

TEST(a_rule_keeps_the_grid_unless_it_names_one) {
    static const char *const rules[][2] = {{"HighLife", "B36/S23:P3,2"},
                                           {"/2/3", "/2/3:P3,2"},
                                           {"B3/S23:T9,9", "B3/S23:T9,9"},
                                           {"B3/S23:T0,0", "B3/S23"}};
    for (size_t i = 0; i < LENGTH(rules); i++) {
        moore_pattern *pattern = pattern_from("2 3 1\nX..\n..X\n", rules[i][0]);
        assert_string_equal(summary_of(pattern).rule, rules[i][1]);
        assert_cells(pattern, "-1,-1 1,0");
        assert_null(moore_pattern_note(pattern, MOORE_NOTE_WARNING));
        moore_pattern_free(pattern);
    }
    moore_pattern *pattern = pattern_from("1 2 1\nX.\n", "B0/S8");
    assert_non_null(strstr(moore_pattern_note(pattern, MOORE_NOTE_WARNING), "B0"));
    assert_written(pattern, MOORE_FORMAT_GRID, NULL, "X.\n");
    moore_pattern_free(pattern);
}

TEST(steps_are_kept) {
    uint64_t steps = 1;
    moore_pattern *pattern = pattern_from("2o!", NULL);
    assert_false(moore_pattern_steps(pattern, &steps));
    assert_int_equal(steps, 0);
    moore_pattern_set_steps(pattern, UINT64_MAX);
    assert_written(pattern, MOORE_FORMAT_JUDGE, NULL, "1 2 18446744073709551615\nXX\n");
    moore_pattern_free(pattern);
    pattern = pattern_from("1 1 1e3 .", NULL);
    assert_true(moore_pattern_steps(pattern, &steps));
    assert_int_equal(steps, 1000);
    moore_pattern_free(pattern);
}

TEST(a_side_without_a_bound_is_cropped) {
    moore_pattern *pattern = pattern_from("x = 2, y = 1, rule = B3/S23:T0,3\n2o!", NULL);
    assert_written(pattern, MOORE_FORMAT_GRID, NULL, "..\nXX\n..\n");
    moore_pattern_free(pattern);
    pattern = pattern_from("x = 0, y = 0\n!", NULL);
    assert_written(pattern, MOORE_FORMAT_JUDGE, NULL, "1 1 0\n.\n");
    moore_pattern_free(pattern);
}

TEST(a_region_is_written_exactly) {
    static const char *const region[] = {"1", "-1", "3", "3"};
    moore_pattern *pattern = pattern_from("bo$2bo$3o!", NULL);
    assert_written(pattern, MOORE_FORMAT_GRID, region, "...\nX..\n.X.\n");
    assert_written(pattern, MOORE_FORMAT_CELLS, region, "...\nO..\n.O.\n");
    assert_written(pattern, MOORE_FORMAT_JUDGE, region, "3 3 0\n...\nX..\n.X.\n");
    assert_written(pattern, MOORE_FORMAT_LIFE106, region, "#Life 1.06\n1 0\n2 1\n");
    assert_written(pattern, MOORE_FORMAT_GRID, (const char *[]){"2^100", "0", "2", "1"}, "..\n");
    assert_cells(pattern, GLIDER);
    moore_pattern_free(pattern);
}

/* Gives 'p' for a pattern, 'z' for a puzzle, or 0. */
static char read_either(const char *text) {
    moore_span span = {text, strlen(text)};
    moore_pattern *pattern = NULL;
    moore_puzzle *puzzle = NULL;
    moore_status status =
        moore_pattern_or_puzzle_read(bytewise_source(&span), NULL, NULL, &pattern, &puzzle, &error);
    assert_int_equal(!!pattern + !!puzzle, status == MOORE_OK);
    char kind = (char)(pattern ? 'p' : puzzle ? 'z' : '\0');
    moore_pattern_free(pattern);
    moore_puzzle_free(puzzle);
    return kind;
}

TEST(a_puzzle_is_told_from_a_pattern) {
    assert_int_equal(read_either("X...\nr..b\n"), 'z');
    assert_int_equal(read_either("X...\n.XX.\n"), 'p');
    assert_int_equal(read_either("1 2 3\nX.\n"), 'p');
    assert_int_equal(read_either("rr.b\n"), 0);
    assert_error(&error, "1:2", "different shapes");
    assert_int_equal(read_either("x = 1, y = 1\no?"), 0);
    assert_error(&error, "2:2", "in RLE");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_is_a_bounded_grid),
        cmocka_unit_test(a_rule_keeps_the_grid_unless_it_names_one),
        cmocka_unit_test(steps_are_kept),
        cmocka_unit_test(a_side_without_a_bound_is_cropped),
        cmocka_unit_test(a_region_is_written_exactly),
        cmocka_unit_test(a_puzzle_is_told_from_a_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
