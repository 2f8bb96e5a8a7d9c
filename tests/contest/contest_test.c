/* Generating, validating and comparing. */
#include "oracle/board.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#define SOURCE(text) moore_span_source(&(moore_span){text, strlen(text)})

static struct board board_of(const moore_test *test) {
    moore_test_size size = moore_test_measure(test);
    struct board board = board_new((int)size.width, (int)size.height);
    const char *rows = strchr(moore_test_input(test), '\n') + 1;
    for (int y = 0; y < board.height; y++)
        for (int x = 0; x < board.width; x++)
            *board_at(board, x, y) = rows[y * (board.width + 1) + x] != '.';
    return board;
}

/* Holds the answer against the oracle, and tells whether the last step changed anything. */
static bool check_answer(moore_task task, const moore_test *test) {
    struct board_rule life = board_rule_from_counts(1 << 3, 1 << 2 | 1 << 3);
    struct board board = board_of(test), before = board_copy(board);
    size_t cells = (size_t)board.width * (size_t)board.height;
    for (uint64_t step = 0; step < moore_test_measure(test).steps; step++) {
        memcpy(before.cells, board.cells, cells);
        board_step(board, &life);
    }
    const char *answer = moore_test_answer(test);
    for (int y = 0; y < board.height; y++) {
        for (int x = 0; x < board.width; x++) {
            int cell = *board_at(board, x, y), hint = '0' + board_neighbours(board, x, y);
            assert_int_equal(*answer++, task == MOORE_TASK_LIFE ? ".X"[cell] : cell ? '*' : hint);
        }
        assert_int_equal(*answer++, '\n');
    }
    assert_int_equal(*answer, '\0');
    bool changes = memcmp(before.cells, board.cells, cells) != 0;
    board_free(board);
    board_free(before);
    return changes;
}

TEST(tests_are_valid_and_their_answers_right) {
    moore_error error;
    for (moore_task task = MOORE_TASK_LIFE; task <= MOORE_TASK_MINES; task++) {
        moore_test_options options = {.task = task, .width = 70, .height = 50};
        for (uint64_t number = 0; number < moore_test_set_size(task) + 40; number++) {
            moore_test *test = NULL;
            assert_ok(moore_test_numbered(&options, number, NULL, &test, &error), &error);
            assert_ok(moore_test_validate(&options, SOURCE(moore_test_input(test)), &error),
                      &error);
            bool changes = check_answer(task, test);
            moore_test_size size = moore_test_measure(test);
            bool is_random = number + 1 >= moore_test_set_size(task);
            if (is_random && size.steps && MIN(size.width, size.height) >= 3)
                assert_true(changes);
            moore_test_free(test);
        }
    }
}

TEST(a_seed_keeps_its_meaning) {
    moore_error error;
    moore_test *test = NULL;
    moore_test_options options = {.width = 6, .height = 3, .steps = &(uint64_t){2}, .seed = "1"};
    assert_ok(moore_test_random(&options, NULL, &test, &error), &error);
    assert_string_equal(moore_test_input(test), "3 6 2\n.X....\nXX.XX.\n..X...\n");
    moore_test_free(test);
}

TEST(validation_names_the_first_fault) {
    static const struct {
        const char *input, *place, *words;
    } cases[] = {
        {"", "1:1", "the end of the input"},
        {"\xEF\xBB\xBF"
         "1 1 0\nX\n",
         "1:1", "byte order mark"},
        {"1  1 0\nX\n", "1:3", "found a space"},
        {"1\t1 0\nX\n", "1:2", "found a tab"},
        {"01 1 0\nX\n", "1:1", "leading zero"},
        {"0 1 0\n", "1:1", "too small"},
        {"1 201 0\n", "1:3", "expected 1 to 200"},
        {"1 1 201\nX\n", "1:5", "expected 0 to 200"},
        {"1 1 99999999999999999999999\nX\n", "1:5", "too large"},
        {"1 1 -1\nX\n", "1:5", "found '-'"},
        {"1 1\nX\n", "1:4", "the number of steps"},
        {"1 1 0\r\nX\r\n", "1:6", "CRLF"},
        {"1 2 0\n.x\n", "2:2", "found 'x'"},
        {"1 2 0\n.\xD0\xA5\n", "2:2", "U+0425"},
        {"1 2 0\n.\n", "2:2", "cell 2 of 2"},
        {"1 2 0\n...\n", "2:3", "after the 2 cells"},
        {"1 1 0\nX \n", "2:2", "found a space"},
        {"1 1 0\nX", "2:2", "the end of the input"},
        {"2 1 0\nX\n", "3:1", "in row 2"},
        {"1 1 0\nX\n\n", "3:1", "nothing after the 1 row"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        moore_error error;
        moore_span input = {cases[i].input, strlen(cases[i].input)};
        assert_int_equal(moore_test_validate(NULL, bytewise_source(&input), &error),
                         MOORE_BAD_INPUT);
        assert_error(&error, cases[i].place, cases[i].words);
    }
}

static moore_comparison compare(moore_span output) {
    moore_error error;
    moore_test *test = NULL;
    moore_comparison comparison = MOORE_COMPARISON_INIT;
    assert_ok(moore_test_read(MOORE_TASK_MINES, SOURCE("2 3 *.. ..*"), NULL, &test, &error),
              &error);
    assert_ok(moore_test_compare(test, bytewise_source(&output), NULL, &comparison, &error),
              &error);
    moore_test_free(test);
    return comparison;
}

TEST(layout_is_told_from_wrong_cells) {
    static const struct {
        moore_span output;
        size_t row, column; /* 0 for a presentation error */
        const char *words;
    } cases[] = {
        {BYTES("*21\r\n12*\r\n"), 0, 0, "line 1 ends with CRLF"},
        {BYTES("*21\n12* \n"), 0, 0, "line 2 has trailing blanks"},
        {BYTES("* 2 1\n1 2 *\n"), 0, 0, "blanks between the cells"},
        {BYTES(" *21\n12*\n"), 0, 0, "starts with blanks"},
        {BYTES("*21\n12*"), 0, 0, "line 2 has no line end"},
        {BYTES("*21\n12*\n\n"), 0, 0, "line 3 is blank"},
        {BYTES("*2112*\n"), 0, 0, "goes on with the next row"},
        {BYTES("\xEF\xBB\xBF*21\n12*\n"), 0, 0, "byte order mark"},
        {BYTES("\xFF\xFE*\0002\0001\0\n\0001\0002\0*\0\n\0"), 0, 0, "byte order mark"},
        {BYTES(""), 1, 1, "is empty"},
        {BYTES("*21\n13*\n"), 2, 2, "is '3'; expected '2'"},
        {BYTES("* 2 1\r\n1 3 *\r\n"), 2, 2, "is '3'; expected '2'"},
        {BYTES("*2 \n12*\n"), 1, 3, "expected '1'"},
        {BYTES("*21\n"), 2, 1, "ends after row 1"},
        {BYTES("*2\n12*\n"), 1, 3, "row 1 has 2 cells"},
        {BYTES("*210\n12*\n"), 1, 4, "row 1 goes on"},
        {BYTES("*21\0\n12*\n"), 0, 0, "line 1 has a NUL byte"},
        {BYTES("*21\n12*\n0\n"), 3, 1, "goes on after its 2 rows"},
        {BYTES("*21\n12*\n\xFF"), 3, 1, "goes on after its 2 rows"},
        {BYTES("*21\n12*\n\0"), 0, 0, "line 3 has a NUL byte"},
        {BYTES("Enter n: *21\n12*\n"), 1, 1, "after other text"},
        {BYTES("*1\n22\n1*\n"), 1, 2, "3 rows of 2; expected 2 of 3"},
    };
    assert_int_equal(compare((moore_span)BYTES("*21\n12*\n")).grade, MOORE_ACCEPTED);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        moore_comparison comparison = compare(cases[i].output);
        if (!strstr(comparison.reason, cases[i].words))
            fail_msg("case %zu: %s", i, comparison.reason);
        assert_int_equal(comparison.grade,
                         cases[i].row ? MOORE_WRONG_ANSWER : MOORE_PRESENTATION_ERROR);
        assert_int_equal(comparison.row, cases[i].row);
        assert_int_equal(comparison.column, cases[i].column);
    }
}

TEST(a_wrong_cell_comes_with_its_neighbours) {
    moore_comparison comparison = compare((moore_span)BYTES("*11\n11*\n"));
    assert_memory_equal(comparison.neighbourhood, "   \0*..\0..*", sizeof comparison.neighbourhood);
    assert_int_equal(comparison.neighbours, 2);
    assert_int_equal(comparison.slips, 1 << MOORE_SLIP_NO_DIAGONALS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tests_are_valid_and_their_answers_right),
        cmocka_unit_test(a_seed_keeps_its_meaning),
        cmocka_unit_test(validation_names_the_first_fault),
        cmocka_unit_test(layout_is_told_from_wrong_cells),
        cmocka_unit_test(a_wrong_cell_comes_with_its_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
