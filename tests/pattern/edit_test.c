/* Copies, single cells and the parts of puzzles, against plain arrays and known text. */
#include "base/random.h"
#include "pattern/pattern.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static moore_error error;

static moore_pattern *read_text(const char *text) {
    moore_span span = {text, strlen(text)};
    moore_pattern *pattern = NULL;
    assert_ok(moore_pattern_read(moore_span_source(&span), NULL, NULL, &pattern, &error), &error);
    return pattern;
}

static void assert_rle(moore_pattern *pattern, const char *expected) {
    struct capture rle = {0};
    assert_ok(moore_pattern_write(pattern, MOORE_FORMAT_RLE, capture_sink(&rle), NULL, &error),
              &error);
    assert_string_equal(rle.text, expected);
    free(rle.text);
}

enum { SIDE = 300 };

static bool check_and_clear(void *context, moore_cells cells) {
    uint8_t(*states)[SIDE] = context;
    for (int64_t x = cells.x; x < cells.x + cells.length; x++) {
        assert_int_equal(states[cells.y + SIDE / 2][x + SIDE / 2], cells.state);
        states[cells.y + SIDE / 2][x + SIDE / 2] = 0;
    }
    return true;
}

TEST(cells_match_an_array) {
    static uint8_t states[SIDE][SIDE];
    static const uint8_t empty[SIDE][SIDE];
    moore_pattern *pattern = read_text("#CXRLE Pos=7,-3\nx = 0, y = 0, rule = 23/3/5\n!");
    struct random random = random_stream("cells", 0);
    for (int i = 0; i < 20000; i++) {
        int x = (int)random_below(&random, SIDE), y = (int)random_below(&random, SIDE);
        char column[16], row[16];
        snprintf(column, sizeof column, "%d", x - SIDE / 2);
        snprintf(row, sizeof row, "%d", y - SIDE / 2);
        states[y][x] = (uint8_t)random_below(&random, 5);
        assert_ok(moore_pattern_set_cell(pattern, column, row, states[y][x], &error), &error);
    }
    assert_ok(moore_pattern_visit(pattern, check_and_clear, states, NULL, &error), &error);
    assert_memory_equal(states, empty, sizeof empty);
    moore_pattern_free(pattern);
}

TEST(a_cell_may_be_far_off) {
    moore_pattern *pattern = read_text("o!");
    assert_ok(moore_pattern_set_cell(pattern, "-2^100", "1e20", 1, &error), &error);
    assert_ok(moore_pattern_set_cell(pattern, "0", "0", 0, &error), &error);
    assert_rle(pattern, "#CXRLE Pos=-1267650600228229401496703205376,100000000000000000000\n"
                        "x = 1, y = 1, rule = B3/S23\no!\n");
    moore_pattern_free(pattern);
}

TEST(a_refused_cell_changes_nothing) {
    static const char text[] = "#CXRLE Pos=-4,3\nx = 1, y = 1, rule = B3/S23:T8,8\no!\n";
    moore_pattern *pattern = read_text(text);
    assert_int_equal(moore_pattern_set_cell(pattern, "4", "0", 1, &error), MOORE_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "does not fit the grid"));
    assert_int_equal(moore_pattern_set_cell(pattern, "0", "0", 2, &error), MOORE_BAD_ARGUMENT);
    assert_int_equal(moore_pattern_set_cell(pattern, "0", "y", 1, &error), MOORE_BAD_ARGUMENT);
    assert_rle(pattern, text);
    moore_pattern_free(pattern);
}

TEST(a_copy_keeps_everything_and_stands_alone) {
    static const char text[] =
        "#CXRLE Pos=-5,9 Gen=12\n#N Name\n#O Author\n#C Note\nx = 3, y = 1, rule = 23/3/4\nABC!\n";
    moore_pattern *pattern = read_text(text), *copy = NULL;
    assert_ok(moore_pattern_copy(pattern, NULL, &copy, &error), &error);
    assert_ok(moore_pattern_advance(pattern, "1", NULL, NULL, NULL, &error), &error);
    moore_pattern_free(pattern);
    assert_rle(copy, text);
    moore_pattern_free(copy);
}

TEST(a_copy_keeps_the_warnings) {
    moore_pattern *pattern = read_text("o!"), *copy = NULL;
    pattern->warning = "general";
    pattern->origin_warning = "origin";
    assert_ok(moore_pattern_copy(pattern, NULL, &copy, &error), &error);
    assert_string_equal(copy->warning, "general");
    assert_string_equal(copy->origin_warning, "origin");
    moore_pattern_free(pattern);
    moore_pattern_free(copy);
}

static moore_puzzle *read_puzzle(const char *text) {
    moore_span span = {text, strlen(text)};
    moore_puzzle *puzzle = NULL;
    assert_ok(moore_puzzle_read(moore_span_source(&span), &puzzle, &error), &error);
    return puzzle;
}

static void assert_part(const moore_puzzle *puzzle, moore_puzzle_part part, const char *rle) {
    moore_pattern *cells = NULL;
    assert_ok(moore_puzzle_cells(puzzle, part, &cells, &error), &error);
    assert_rle(cells, rle);
    moore_pattern_free(cells);
}

TEST(parts_count_from_the_red_corner) {
    moore_puzzle *puzzle = read_puzzle("rule: B36/S23\nX...bb\n.rr...\n");
    assert_part(puzzle, MOORE_PART_RED, "x = 2, y = 1, rule = B36/S23\n2o!\n");
    assert_part(puzzle, MOORE_PART_ALIVE, "#CXRLE Pos=-1,-1\nx = 1, y = 1, rule = B36/S23\no!\n");
    assert_part(puzzle, MOORE_PART_GOAL, "#CXRLE Pos=3,-1\nx = 2, y = 1, rule = B36/S23\n2o!\n");
    assert_part(puzzle, MOORE_PART_EITHER, "x = 0, y = 0, rule = B36/S23\n!\n");
    moore_puzzle_free(puzzle);

    puzzle = read_puzzle("goal: match\n.r\ntarget:\nX.??\n");
    assert_part(puzzle, MOORE_PART_GOAL, "#CXRLE Pos=-1,0\nx = 1, y = 1, rule = B3/S23\no!\n");
    assert_part(puzzle, MOORE_PART_EITHER, "#CXRLE Pos=1,0\nx = 2, y = 1, rule = B3/S23\n2o!\n");
    struct capture text = {0};
    assert_ok(moore_puzzle_write(puzzle, capture_sink(&text), &error), &error);
    assert_string_equal(text.text, "goal: match\nrule: B3/S23\n.r\ntarget:\nX.??\n");
    free(text.text);
    moore_puzzle_free(puzzle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_match_an_array),
        cmocka_unit_test(a_cell_may_be_far_off),
        cmocka_unit_test(a_refused_cell_changes_nothing),
        cmocka_unit_test(a_copy_keeps_everything_and_stands_alone),
        cmocka_unit_test(a_copy_keeps_the_warnings),
        cmocka_unit_test(parts_count_from_the_red_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
