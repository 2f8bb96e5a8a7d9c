/* Patterns as people paste them: inside prose, joined into one line, or drawn with other symbols.
 */
#include "format/patterns.h"

TEST(rle_is_found_inside_prose) {
    static const struct reading readings[] = {
        {"Try [code]bo$2bo$3o![/code] for a start.", GLIDER},
        {"The glider (`bo$2bo$3o!`) costs $5!", GLIDER},
        {"Hello.\nbo$2bo$3o!\nBye!", GLIDER},
        {"It is \"bo$2b\no$3o!\", I think.", GLIDER},
        {"Wrapped:\n2b2o\n2bo$o!", "2,0 3,0 6,0 0,1"},
        {"Well,bo$2bo$3o! moves.", GLIDER},
        {"A blinker is 3o! in RLE.", "0,0 1,0 2,0"},
        {"[quote][code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code][/quote]", GLIDER},
        {"> x = 3, y = 3\n> bo$2bo$\n> 3o!\n", GLIDER},
        {"Here: x = 3, y = 3 bo$2bo$3o! Enjoy", GLIDER},
        {"Put it at x = 3, y = 4 and wait!\nx = 3, y = 3\nbo$2bo$3o!", GLIDER},
        {"#C was x = 1, y = 1 o!\nx = 3, y = 3\nbo$2bo$3o!\n#C or 3o$o!", GLIDER},
    };
    check_readings(readings, LENGTH(readings));
}

TEST(joined_lines_are_parted) {
    moore_pattern *pattern = pattern_from("#CXRLE Pos=1,1 #N A name #O Me #C The #1 x = 3, y = 2, "
                                          "rule = Day & Night 2o$ 2bo! #C more",
                                          NULL);
    assert_cells(pattern, "1,1 2,1 3,2");
    assert_string_equal(summary_of(pattern).rule, "B3678/S34678");
    assert_string_equal(moore_pattern_note(pattern, MOORE_NOTE_NAME), "A name");
    assert_string_equal(moore_pattern_note(pattern, MOORE_NOTE_AUTHOR), "Me");
    assert_string_equal(moore_pattern_note(pattern, MOORE_NOTE_COMMENTS), "The #1\n");
    moore_pattern_free(pattern);
}

TEST(headers_may_hold_more) {
    static const char *const texts[] = {
        "x = 3, y = 3, h = -1, v = -1, rule = B36/S23\nbo$2bo$3o!",
        "x = -3, y = -3, rule = B36/S23, skip = 10, fps = 2.5\nbo$2bo$3o!",
        "x=3,y=3,color=(255, 0, 0),rule=high-life,name=my glider\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B36/S23 gen = 0 bo$2bo$3o!",
        "x = 3, y = 3, rule = B36/S23\nbz$2bk$aXO!",
        "https://catagolue.hatsya.com/object/xq4_456/b36s23",
        "<https://catagolue.hatsya.com/object/xq4_456/b36s23>",
        "http://catagolue.appspot.com/object?apgcode=xq4_456&rule=b36s23",
        "See\ncatagolue.appspot.com/object/xq4_456/b36s23?x=1 for more",
    };
    for (size_t i = 0; i < LENGTH(texts); i++) {
        moore_pattern *pattern = pattern_from(texts[i], NULL);
        assert_cells(pattern, GLIDER);
        assert_string_equal(summary_of(pattern).rule, "B36/S23");
        assert_null(moore_pattern_note(pattern, MOORE_NOTE_WARNING));
        moore_pattern_free(pattern);
    }
}

TEST(pictures_come_in_many_symbols) {
    static const char *const gliders[] = {
        ".#.\n..#\n###\n",
        "# A glider\n.#\n..#\n###\n",
        ". # .\n. . #\n# # #\n",
        "_@_\n__@\n@@@\n",
        "-x-\n--x\nxxx\n",
        "░█░\n░░█\n███\n",
        ".\xD5.\n..\xF5\n\xD5\xD5\xD5\n",
        " O\n  O\nOOO\n",
        "     *\n      *\n    ***  \n",
        " # \n  #\n###\n",
        "010\n001\n111\n",
        "\n0 1 0\n0 0 1\n1 1 1\n\n",
        "0,1,0\r\n0,0,1\r\n1,1,1\r\n,,\r\n",
        "\"0\";\"1\";\"0\"\n\"0\";\"0\";\"1\"\n\"1\";\"1\";\"1\"\n",
        "FALSE\tTRUE\tFALSE\nFALSE\tFALSE\tTRUE\nTRUE\tTRUE\tTRUE\n",
        "# saved\n0.000000000000000000e+00 1.000000000000000000e+00 0.0\n0.0 0.0 1.0\n1. 1. 1.\n",
        "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]\n",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]\n",
        "0E+00,1E+00,0E+00\n0.00E+00,0.00E+00,1.00E+00\n1,1,1\n",
        "[0 1 0; 0 0 1; 1 1 1]",
        "[\n [\n  0,\n  1,\n  0\n ],\n [0,0,1],\n [1,1,1],\n]\n",
        "array([[0., 1., 0.],\n       [0., 0., 1.],\n       [1., 1., 1.]], dtype=float32)",
        "Input: board = [[0,1,0],[0,0,1],[1,1,1]]\nWhat comes next?",
        "int board[3][3] = {{0,1,0}, {0,0,1}, {1,1,1}};",
        "{\"cells\": [\".X.\", \"..X\", \"XXX\"]}",
        "[' O ', '  O', 'OOO']",
        (":glider: (c/4 diagonally, p4) The smallest {spaceship},\n   found in "
         "1970.\n\t.O.\n\t..O\n\tOOO\n   The term is also used of others.\n"),
        "My glider\n=========\n\n.*.\n..*\n***\n\nThanks in advance...\n",
    };
    for (size_t i = 0; i < LENGTH(gliders); i++)
        check_readings(&(struct reading){gliders[i], GLIDER}, 1);
    static const struct reading others[] = {
        {"##.\n#.#\n#\n", "0,0 1,0 0,1 2,1 0,2"},
        {"..\n#.\n", "0,1"},
        {"##\n##\n", "0,0 1,0 0,1 1,1"},
        {"# #\n ##\n", "0,0 2,0 1,1 2,1"},
        {"#\n# title\n#\n.#\n#.\n", "1,0 0,1"},
        {"#-----\n#\n..\n.O\n", "1,1"},
        {"1 1 0\n0 1 1\n", "0,0 1,0 1,1 2,1"},
        {"11\n11\n10\n01\n", "0,0 1,0 0,1 1,1 0,2 1,3"},
        {":block: The commonest.\n\t**\n\t**\n", "0,0 1,0 0,1 1,1"},
        {":blinker: The smallest.\n\tOOO\n", "0,0 1,0 2,0"},
    };
    check_readings(others, LENGTH(others));
}

TEST(what_is_left_out_is_told) {
    static const char *const texts[][3] = {
        {"2o! 3o!", "0,0 1,0", "more than one"},
        {"2o!\n\nOr this:\n\t.O.\n\tOOO\n", "0,0 1,0", "more than one"},
        {"x = 2, y = 1\n2o\nx = 3, y = 1\n3o!", "0,0 1,0", "more than one"},
        {"```\n2o!\n```\nand\n```\n#Life 1.06\n0 0\n```", "0,0 1,0", "more than one"},
        {"Not 3o! but:\nx = 2, y = 1\n2o!", "0,0 1,0", "more than one"},
        {"#Life 1.06\n0 0\n#Life 1.06\n5 5\n", "0,0", "more than one"},
        {"#Life 1.05\n*\n\n#Life 1.05\n#P 5 5\n*\n", "0,0", "more than one"},
        {"[M2]\n*$\n[M2]\n.*$\n", "-4,-3", "more than one"},
        {"In: [[1,1],[0,0]] Out: [[0,1],[1,1]]", "0,0 1,0", "more than one"},
        {":a: Some words.\n\tOO.\n   It becomes\n\t.OO\n", "0,0 1,0", "more than one"},
        {"O.\n\n.O\nO.\n", "0,0 1,2 0,3", "second pattern"},
        {"!first\nOO\n!second\nO\n", "0,0 1,0 0,1", "second pattern"},
        {"O.\nOO\n\nOO\n", "0,0 0,1 1,1 0,3 1,3", "second pattern"},
        {"catagolue.hatsya.com/object/xs1_1\ncatagolue.hatsya.com/object/xs2_3", "0,0", "link"},
        {"In B36/S23, try 2o! first", "0,0 1,0", "not heeded"},
        {"rule = B3/S238, x = 2, y = 1\n2o!", "0,0 1,0", "not heeded"},
        {".A\nA.\n", "1,0 2,0", "'$'"},
        {"1 0\n\n0 1\n", "0,0 1,1", "second pattern"},
        {"#C [[ RLE a 3o! PASTE a 9 9 ]]\nx = 1, y = 1\no!", "0,0", "script"},
        {"o!\n[[\npaste 2o$2o! 5 5\n]]", "0,0", "script"},
        {"x = 0, y = 0\n! #C [[ RANDOMIZE ]]", "", "script"},
        {"!Name: Glider .O. ..O OOO", "", "joined"},
    };
    for (size_t i = 0; i < LENGTH(texts); i++) {
        moore_pattern *pattern = pattern_from(texts[i][0], NULL);
        const char *warning = moore_pattern_note(pattern, MOORE_NOTE_WARNING);
        assert_cells(pattern, texts[i][1]);
        if (!warning || !strstr(warning, texts[i][2]))
            fail_msg("%s gave the warning %s", texts[i][0], warning ? warning : "(none)");
        moore_pattern_free(pattern);
    }
    check_readings(&(struct reading){"o!\n#C [[ ZOOM 4 \"then paste it\" ]] Paste it.", "0,0"}, 1);
}

TEST(what_could_be_misread_is_refused) {
    static const char *const faults[][3] = {
        {"3 3\n.O.\n..O\nOOO\n", "1:1", "neither a title nor a known header"},
        {"Look:\nQ..O\n.OO.\n.O..\n", "2:1", "may be a damaged row"},
        {"+XX\nX.X\nXXX\n", "1:1", "may be a damaged row"},
        {"x = 3 by 3, rule = B36/S23\nbo$2bo$3o!", "1:1", "nor a known header"},
        {"Look:\n.OO.\n.O..\n.QO.\n", "4:2", "unknown character 'Q'"},
        {"x = 9, y = 9\n3o$\nthanks", "3:2", "missing '!'"},
        {"x = 3, y = 1\n3o\nhello!", "3:1", "unexpected 'h'"},
        {"#.Q\n.#.\n", "1:1", "'#' starts a comment"},
        {".#.\n#.Q\n", "2:3", "unknown character 'Q'"},
        {".0.\n..0\n", "1:2", "in a picture that uses '.'"},
        {"0 1 0\n0 1\n", "2:4", "this row has 2 cells; expected 3"},
        {"NaN,1,1\n1,1,0\n0,1,0\n", "1:1", "may be a damaged row"},
        {"[[null, 1], [1, 0]]", "1:3", "unknown character 'n'"},
        {"1,,1\n0,,1\n", "1:4", "a blank within a row"},
        {"[[0, 1], [2, 0]]", "1:11", "unknown character '2'"},
        {"[[0, 1], [1, 0", "1:15", "not closed"},
        {"  O\n    O\nO O O\n", "1:3", "may be a dead cell"},
        {".O. ..O OOO", "1:5", "a blank within a row"},
        {"#Life 1.06 0 0 1 1", "1:1", "joined to the header"},
        {"xs4_33\n\nxp2_7", "3:1", "second pattern"},
        {"https://example.org/life/?pattern=glider\n", "1:1", "seems to be a link"},
        {"SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\n", "1:1", "Simon Tatham"},
        {"local g = golly()\nlocal part = pattern(\"b2o$2o$bo!\")\n", "1:1", "Golly script"},
        {"# a gun\nfrom glife import *\nx = pattern('b2o$2o$bo!')\n", "2:1", "Golly script"},
        {"\x89PNG\r\n\x1A\n", "1:1", "PNG picture"},
        {"\x01\x02\x03\x05\x06 data", "1:1", "binary data"},
    };
    for (size_t i = 0; i < LENGTH(faults); i++) {
        moore_error error = refusal(faults[i][0], NULL, NULL);
        assert_error(&error, faults[i][1], faults[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rle_is_found_inside_prose),
        cmocka_unit_test(joined_lines_are_parted),
        cmocka_unit_test(headers_may_hold_more),
        cmocka_unit_test(pictures_come_in_many_symbols),
        cmocka_unit_test(what_is_left_out_is_told),
        cmocka_unit_test(what_could_be_misread_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
