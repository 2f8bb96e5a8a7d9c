/* The four dialects of the hints task. */
#include "support/boards.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static moore_error error;

static void assert_hints(const char *input, moore_dialect dialect, const char *expected) {
    for (int is_slow = 0; is_slow < 2; is_slow++) {
        moore_span span = {input, strlen(input)};
        moore_source source = is_slow ? bytewise_source(&span) : moore_span_source(&span);
        moore_minefields *fields = NULL;
        struct capture output = {0};
        assert_ok(moore_minefields_read(source, dialect, &fields, &error), &error);
        assert_ok(moore_minefields_write_hints(fields, capture_sink(&output), &error), &error);
        assert_string_equal(output.text, expected);
        free(output.text);
        moore_minefields_free(fields);
    }
}

TEST(dialects_are_detected) {
    static const char *const cases[][2] = {
        {"3 4\n*...\n..*.\n....\n", "*211\n12*1\n0111\n"},
        {"1 2\n*.\n2 2\n..\n..\n0 0\n", "Field #1:\n*1\n\nField #2:\n00\n00\n"},
        {"1 2\n*.\n0 0", "Field #1:\n*1\n"},
        {"1 1\n*\n1 1\n.\n", "Field #1:\n*\n\nField #2:\n0\n"},
        {"0 0\n", ""},
        {"*   \n  * \n    \n", "*211\n12*1\n 111\n"},
        {"\r\n \u00A0*\r\n\r\n   \r\n\r\n", " 1*\n 11\n"},
        {"  \n  ", "  \n  \n"},
        {"3 4 2\n1 1\n2 3\n", "* 2 1 1\n1 2 * 1\n0 1 1 1\n"},
        {"1;2\n0\n", "0 0\n"},
        {"1 2 2\n1 1\n1 1\n", "* 1\n"},
        {"*****\n** 1 **\n* 2\nСапёр\n  1,2\n * .", "*1\n"},
        {"   \n 1 2\n*.\n", "*1\n"},
        {"*..\n..*\n", "*21\n12*\n"},
        {"My field:\n```\n* . .\n. . *\n```\n", "*21\n12*\n"},
        {"...\n2 3\nx--\n--x\n", "*21\n12*\n"},
        {"2 3\n💣..\n..💣\n", "*21\n12*\n"},
        {"2 3\n*  \n  *\n", "*21\n12*\n"},
        {"2 3\n100\n001\n", "*21\n12*\n"},
        {"2 3\n1 0 0\n0 0 1\n", "*21\n12*\n"},
        {"1 0 0\n0 0 1\n", "*21\n12*\n"},
        {"[[true, false, false],\n [false, false, true]]", "*21\n12*\n"},
        {"2 3\n[[\"M\",\"E\",\"E\"],[\"E\",\"E\",\"M\"]]", "*21\n12*\n"},
        {"[\"*  \", \"  *\"]", "*21\n12*\n"},
        {"# #\n   \n", "*2*\n121\n"},
        {"2 2\n1\n1 1\n", "* 1\n1 1\n"},
        {"1 3\n1 1 1\n", "* 1 0\n"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_hints(cases[i][0], MOORE_DIALECT_DETECT, cases[i][1]);
}

TEST(a_dialect_can_be_forced) {
    assert_hints("", MOORE_DIALECT_EXERCISM, "");
    assert_hints("\n", MOORE_DIALECT_EXERCISM, "\n");
    assert_hints("1 2\n*.\n", MOORE_DIALECT_UVA, "Field #1:\n*1\n");
}

/* Writes a board as a dialect poses it, and its hints as the dialect answers. */
static void pose(struct board board, moore_dialect dialect, FILE *input, FILE *answer) {
    bool is_list = dialect == MOORE_DIALECT_COORDINATES,
         is_bare = dialect == MOORE_DIALECT_EXERCISM;
    int mines = 0;
    for (int i = 0; i < board.width * board.height; i++)
        mines += board.cells[i];
    if (!is_bare)
        fprintf(input, is_list ? "%d %d %d\n" : "%d %d\n", board.height, board.width, mines);
    for (int i = 0; i < board.width * board.height; i++) {
        int x = i % board.width, y = i / board.width;
        const char *end = x + 1 == board.width ? "\n" : "";
        const char *digits = is_bare ? " 12345678" : "012345678", *cells = is_bare ? " *" : ".*";
        if (!is_list)
            fprintf(input, "%c%s", cells[board.cells[i]], end);
        else if (board.cells[i])
            fprintf(input, "%d %d\n", y + 1, x + 1);
        fprintf(answer, "%c%s", board.cells[i] ? '*' : digits[board_neighbours(board, x, y)],
                is_list && !*end ? " " : end);
    }
}

TEST(random_fields_agree_with_the_oracle) {
    static const moore_dialect dialects[] = {MOORE_DIALECT_JUDGE, MOORE_DIALECT_EXERCISM,
                                             MOORE_DIALECT_COORDINATES};
    uint64_t seed = 6;
    for (int i = 0; i < 90; i++) {
        int width = random_between(&seed, 1, i < 84 ? 150 : 9000);
        int height = random_between(&seed, 1, i < 84 ? 70 : 12);
        struct board board = random_board(&seed, width, height, random_between(&seed, 0, 100));
        char *input = NULL, *answer = NULL;
        size_t sizes[2];
        FILE *files[] = {open_memstream(&input, &sizes[0]), open_memstream(&answer, &sizes[1])};
        pose(board, dialects[i % 3], files[0], files[1]);
        fclose(files[0]);
        fclose(files[1]);
        assert_hints(input, MOORE_DIALECT_DETECT, answer);
        free(input);
        free(answer);
        board_free(board);
    }
}

TEST(each_fault_is_named_and_placed) {
    static const struct {
        const char *text, *place, *words;
        moore_dialect dialect;
    } faults[] = {
        {"", "1:1", "the input is empty", MOORE_DIALECT_DETECT},
        {"\n\n", "1:1", "the input is empty", MOORE_DIALECT_DETECT},
        {"*..\n..*\n", "1:1", "there is no header", MOORE_DIALECT_UVA},
        {"*..\n..\n", "2:3", "row 2 is too short", MOORE_DIALECT_DETECT},
        {"*.Q\n...\n", "1:3", "unknown character 'Q'", MOORE_DIALECT_DETECT},
        {"Title\n* *\n   \n", "1:1", "there is no header", MOORE_DIALECT_DETECT},
        {"Q..\n*..\n", "1:1", "there is no header", MOORE_DIALECT_DETECT},
        {"*..\n..#\n", "2:3", "in a picture that uses '*'", MOORE_DIALECT_DETECT},
        {"2 2\n**\n0 0\n", "3:1", "rows are missing", MOORE_DIALECT_DETECT},
        {"*  \n *\n", "2:3", "row 2 is too short", MOORE_DIALECT_DETECT},
        {"* \n * \n", "2:3", "row 2 is too long", MOORE_DIALECT_DETECT},
        {"* .\n", "1:3", "unknown character '.'", MOORE_DIALECT_EXERCISM},
        {"2 2\n*.\n.X\n", "3:2", "unknown character 'X'", MOORE_DIALECT_DETECT},
        {"2 2\n*.\n", "3:1", "rows are missing", MOORE_DIALECT_DETECT},
        {"2 2\n*.\n1 1\n*\n0 0\n", "3:1", "rows are missing", MOORE_DIALECT_DETECT},
        {"1 2\n*.\n..\n", "3:1", "extra row", MOORE_DIALECT_DETECT},
        {"3 2\n*..\n...\n", "2:1", "swapped", MOORE_DIALECT_DETECT},
        {"1 2\n*.\n0 0\n", "3:1", "after the last row", MOORE_DIALECT_JUDGE},
        {"1 2\n*.\n0 0\n1 1\n*\n", "4:1", "after the closing 0 0", MOORE_DIALECT_DETECT},
        {"1 2 1\n*.\n", "1:5", "rows of cells follow", MOORE_DIALECT_DETECT},
        {"2 2 1\n3 1\n", "2:1", "a mine's row is 3; expected 1 to 2", MOORE_DIALECT_DETECT},
        {"2 2 1\n1 0\n", "2:3", "a mine's column is 0", MOORE_DIALECT_DETECT},
        {"2 2 2\n1 1\n", "3:1", "mines are missing", MOORE_DIALECT_DETECT},
        {"2 2 1\n1 1\n2 2\n", "3:1", "extra mine", MOORE_DIALECT_DETECT},
        {"-1 2\n", "1:1", "negative", MOORE_DIALECT_DETECT},
        {"1000000000 1000000000\n", "1:1", "too large", MOORE_DIALECT_DETECT},
    };
    for (size_t i = 0; i < LENGTH(faults); i++) {
        moore_span span = {faults[i].text, strlen(faults[i].text)};
        moore_minefields *fields = NULL;
        assert_int_equal(
            moore_minefields_read(moore_span_source(&span), faults[i].dialect, &fields, &error),
            MOORE_BAD_INPUT);
        assert_null(fields);
        assert_error(&error, faults[i].place, faults[i].words);
    }
}

TEST(arrays_get_the_oracle_s_hints) {
    enum { STRIDE = 140, HEIGHT = 5, UNTOUCHED = 99 };
    uint8_t mines[HEIGHT * STRIDE];
    int8_t hints[HEIGHT * STRIDE];
    for (int width = 1; width < STRIDE; width++) {
        struct board board = board_new(width, 1 + width % HEIGHT);
        memset(mines, UNTOUCHED, sizeof mines);
        memset(hints, UNTOUCHED, sizeof hints);
        for (int i = 0; i < board.width * board.height; i++)
            mines[i / width * STRIDE + i % width] = board.cells[i] = i * i % 11 <= width % 10;
        assert_ok(moore_hints(mines, (size_t)width, (size_t)board.height, STRIDE, hints, &error),
                  &error);
        for (int i = 0; i < HEIGHT * STRIDE; i++) {
            int x = i % STRIDE, y = i / STRIDE;
            if (x >= width || y >= board.height)
                assert_int_equal(hints[i], UNTOUCHED);
            else
                assert_int_equal(hints[i], mines[i] ? -1 : board_neighbours(board, x, y));
        }
        board_free(board);
    }
    assert_int_equal(moore_hints(mines, STRIDE, 1, STRIDE, hints, &error), MOORE_BAD_ARGUMENT);
    assert_string_equal(error.message, "the cell 139,0 is 99; expected 1 for a mine, or 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dialects_are_detected),
        cmocka_unit_test(arrays_get_the_oracle_s_hints),
        cmocka_unit_test(a_dialect_can_be_forced),
        cmocka_unit_test(random_fields_agree_with_the_oracle),
        cmocka_unit_test(each_fault_is_named_and_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
