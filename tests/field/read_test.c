/* Life's input, as people save it and as they get it wrong. */
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static moore_error error;

static void assert_reads_as(moore_source source, uint64_t expected_steps, const char *expected) {
    moore_field *field = NULL;
    uint64_t steps = 0;
    struct capture output = {0};
    assert_ok(moore_field_read(source, &field, &steps, &error), &error);
    assert_ok(moore_field_write(field, NULL, capture_sink(&output), &error), &error);
    assert_string_equal(output.text, expected);
    assert_int_equal(steps, expected_steps);
    free(output.text);
    moore_field_free(field);
}

TEST(every_spelling_gives_the_clean_field) {
    static const moore_span spellings[] = {
        BYTES("2 3 10\nX..\n.XX\n"),
        BYTES("2 3 10\r\nX..\r\n.XX\r\n"),
        BYTES("2 3 10\rX..\r.XX\r"),
        BYTES("2 3 10\nX..\n.XX"),
        BYTES("2 3 10\r\nX..\r\n.XX\r\n\x1A"),
        BYTES("\xEF\xBB\xBF"
              "2 3 10\nX..\n.XX\n"),
        BYTES("\xFF\xFE"
              "2\0 \0"
              "3\0 \0"
              "1\0"
              "0\0\n\0\x25\x04.\0.\0\n\0.\0X\0X\0"),
        BYTES("\0"
              "2\0 \0"
              "3\0 \0"
              "1\0"
              "0\0\n\0X\0.\0.\0\n\0.\0X\0X"),
        BYTES("\n\n2 3 10\n\n\nX..\n \n.XX\n\n\n"),
        BYTES(" \t2  3\t10 \n\u00A0X..\u00A0\n\t.XX \n"),
        BYTES("2\xA0"
              "3 10\n\xD5\xA0.\xA0.\n.\xF5\xD5\xA0\n"),
        BYTES("2\n3\n\n10\nX..\n.XX\n"),
        BYTES("2,3, 10\nX..\n.XX\n"),
        BYTES("2;3;10;\nX;.;.;\n.;X;X;\n;;;\n"),
        BYTES("\"2\",\"3\",\"10\"\n\"X..\",,\n\".XX\",,\n"),
        BYTES("2 3 10 X.. .XX"),
        BYTES("```text\n2 3 10\nX..\n.XX\n```\n"),
        BYTES("2 3 1e1\nX..\n.XX\n"),
        BYTES("# a comment: 1 2 3\n2 3 10\nX..\n.XX\n"),
        BYTES("Задача 1\n=====\n2 вариант\n2 3 10\nX..\n.XX\n"),
        BYTES("1. \xC6\xE8\xE7\xED\xFC\n2 3 10\nX..\n.XX\n"),
        BYTES("2 3 10\nX . .\n. X\tX\n"),
        BYTES("2 3 10\nX..\n. X X\n"),
        BYTES("2 3 10\nx..\n.xX\n"),
        BYTES("2 3 10\nХ..\n.хХ\n"),
        BYTES("2 3 10\n#..\n.*O\n"),
        BYTES("2 3 10\n100\n011\n"),
        BYTES("2 3 10\n1 0 0\n0 1 1\n"),
        BYTES("2,3,10\n1,0,0\n0,1,1\n"),
        BYTES("2 3\n10\n100\n011\n"),
        BYTES("2 3 10\n[[1, 0, 0], [0, 1, 1]]\n"),
        BYTES("2 3 10 [[true,false,false],[false,true,true]]"),
        BYTES("2 3 10\n[\n  [\n    1,\n    0,\n    0\n  ],\n  [\n    0,\n    1,\n    1\n  ]\n]\n"),
        BYTES("2 3 10\n[[1. 0. 0.]\n [0. 1. 1.]]\n"),
        BYTES("2 3 10\n1.0,0.0,0.0\n0.0,1.0,1.0\n"),
        BYTES("2 3 10\n['X..', '.XX']\n"),
        BYTES("2 3 10\n[\"X  \", \" XX\"]\n"),
        BYTES("2 3 10\n{{1,0,0},{0,1,1}};\n"),
        BYTES("2 3 10\n#  \n ##\n"),
        BYTES("2 3 10\no--\n-oo\n"),
        BYTES("2 3 10\n■□□\n□■■\n"),
        BYTES("2\0 \0"
              "3\0 \0"
              "1\0"
              "0\0\r\0\n\0\x25\x04.\0.\0\r\0\n\0.\0\x45\x04\x25\x04"),
        BYTES("\x04\x34\x04\x30\0\n\0"
              "2\0 \0"
              "3\0 \0"
              "1\0"
              "0\0\n\x04\x25\0.\0.\0\n\0.\0X\x04\x45"),
    };
    for (size_t i = 0; i < LENGTH(spellings); i++) {
        moore_span whole = spellings[i], slow = spellings[i];
        assert_reads_as(moore_span_source(&whole), 10, "X..\n.XX\n");
        assert_reads_as(bytewise_source(&slow), 10, "X..\n.XX\n");
    }
}

TEST(thin_fields_are_not_mistaken_for_spaced_ones) {
    assert_reads_as(moore_span_source(&(moore_span)BYTES("3 1 0 X . X")), 0, "X\n.\nX\n");
    assert_reads_as(moore_span_source(&(moore_span)BYTES("1 3 0\nX . X")), 0, "X.X\n");
    assert_reads_as(moore_span_source(&(moore_span)BYTES("1 1 0 1")), 0, "X\n");
    assert_reads_as(moore_span_source(&(moore_span)BYTES("1 4 0\n…X")), 0, "...X\n");
}

TEST(a_row_may_be_longer_than_the_buffer) {
    enum { WIDTH = 200001 };
    static char text[WIDTH + 32];
    char *row = text + sprintf(text, "1 %d 0\n", WIDTH);
    for (int x = 0; x < WIDTH; x++)
        row[x] = x % 7 == 3 ? 'X' : '.';
    row[WIDTH] = '\n';
    assert_reads_as(moore_span_source(&(moore_span){text, strlen(text)}), 0, row);
}

TEST(each_fault_is_named_and_placed) {
    static const struct {
        const char *text, *place, *words;
    } faults[] = {
        {"", "1:1", "the input is empty"},
        {" \r\n\r\n", "1:1", "the input is empty"},
        {"X..\n.XX\n", "1:1", "there is no header"},
        {"Life\n2 3 1 steps\nX..\n.XX\n", "2:1", "holds words"},
        {"2 3 1 step\n0 1 0\n1 1 1\n", "2:1", "line 1 holds words"},
        {"2 3", "1:4", "expected the number of steps"},
        {"2 3\nX..\n.XX\n", "2:1", "expected the number of steps"},
        {"2 -3 1\n", "1:3", "negative"},
        {"−2 3 1\n", "1:1", "negative"},
        {"2 3 18446744073709551616\n", "1:5", "too large"},
        {"2 3 1.5\n", "1:5", "not a whole number"},
        {"2 3 1,000\nX..\n", "1:6", "comma"},
        {"0 3 1\n", "1:1", "the number of rows is 0"},
        {"1000000000 1000000000 1\n", "1:1", "too large"},
        {"18446744073709551615 18446744073709551615 1\n", "1:1", "too large"},
        {"2 3 1\nX..\n.X\n", "3:3", "row 2 is too short: it has 2 cells; expected 3"},
        {"2 3 1\r\nX..\r\n.XХ..\r\n", "3:4", "row 2 is too long: it has 5 cells"},
        {"2 3 1\nX . . X\n. X X\n", "2:7", "row 1 is too long"},
        {"2 3 1\nX .\n. X X\n", "2:4", "row 1 is too short"},
        {"2 3 1\nX ..\n.XX\n", "2:3", "mixes"},
        {"2 3 1\nX..\n", "3:1", "rows are missing"},
        {"2 3 1\nX..\n.XX\n...\n", "4:1", "extra row"},
        {"2 3 1\nX..\n.XX\n# the end\n", "4:1", "extra row"},
        {"2 3 1\nX.\n.X\nXX\n", "2:1", "swapped"},
        {"3 2 1\n1 0 0\n0 1 1\n", "2:1", "swapped"},
        {"1 2 1\nX\n.\n", "2:1", "swapped"},
        {"2 3 1\nХ.?\n.XX\n", "2:3", "unknown character '?'"},
        {"2 3 1\nX..\n.\033X\n", "3:2", "unknown character U+001B"},
        {"2 3 1\nX..\n.\xC6X\n", "3:2", "0xC6 (not UTF-8; see --encoding)"},
        {"2 3 1\nX..\n.ЖX\n", "3:2", "'Ж' (U+0416)"},
        {"2 3 1\nX..\n-XX\n", "3:1", "in a picture that uses '.'"},
        {"3 3\n010\n010\n010\n101\n", "2:1", "taken for the number of steps"},
        {"2 3\n1 1 0\n0 1 0\n7\n", "2:1", "taken for the number of steps"},
        {"1 3\n110\n101\n", "2:1", "taken for the number of steps"},
        {"2 3 1\n[[1, 0, 0], [0, 1]]", "2:18", "row 2 is too short"},
        {"2 3 1\n[[1, 0, 0], [0, 1, 1], [0, 0, 0]]", "2:25", "extra row"},
        {"2 3 1\nXX\nXXX\n", "2:3", "row 1 is too short"},
        {"2 3 1\n0..\n.00\n", "2:1", "only '.' and '0'"},
        {"2 3 1\nXOO\nOXX\n", "2:2", "'X' and 'O' both mean a live one"},
        {"2 2 1\n##\n#*\n", "3:2", "'#' and '*' both mean a live one"},
    };
    for (size_t i = 0; i < LENGTH(faults); i++) {
        moore_span span = {faults[i].text, strlen(faults[i].text)};
        moore_field *field = NULL;
        uint64_t steps = 0;
        assert_int_equal(moore_field_read(moore_span_source(&span), &field, &steps, &error),
                         MOORE_BAD_INPUT);
        assert_null(field);
        assert_error(&error, faults[i].place, faults[i].words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_clean_field),
        cmocka_unit_test(thin_fields_are_not_mistaken_for_spaced_ones),
        cmocka_unit_test(a_row_may_be_longer_than_the_buffer),
        cmocka_unit_test(each_fault_is_named_and_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
