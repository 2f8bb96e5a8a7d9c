/* What the readers make of texts as people save and paste them. */
#include "format/patterns.h"

TEST(rle_is_found_and_read) {
    static const struct reading readings[] = {
        {"  X = 3, Y = 3, Rule = b3/s23\n  b o $ 2b o $\n  3o !", GLIDER},
        {"x\xC2\xA0=\xC2\xA0"
         "3,\ty = 3,\nrule = Life,\nbo$2bo$3o!",
         GLIDER},
        {"x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", GLIDER},
        {"x=3,y=3 bo$2bo$3o!", GLIDER},
        {"[code]x = 3, y = 3\nbo$2bo$3o[/code] Thanks", GLIDER},
        {"Look:\nCode: Select all x = 3, y = 3\nbo$2bo$3o!", GLIDER},
        {"# Title\n\n***\nxq4_153\n...\n2024\n```rle\nx = 3, y = 3\nbo$2bo$3o\n```\nBye", GLIDER},
        {"boo\n.\nx = 3, y = 3\nbo$2bo$3o!", GLIDER},
        {"bo\n$bbo$\nooo", GLIDER},
        {"oo\no$o!", "0,0 1,0 2,0 0,1"},
        {"1\n0bo!", "10,0"},
        {".A$2.A$3A!", GLIDER},
        {"x = 3, y = 3\nbx$2by$\n#Z what\n03o3!", GLIDER},
        {"#P 5 5\n#R -1 -1\nx = 3, y = 3\nbo$2bo$3o!", GLIDER},
        {"#C first\n#CXRLE Gen=1,000 Pos=-1, 7\no!", "-1,7"},
        {"x = 1, y = 1\n4294967299bo4294967296$o!", "4294967299,0 0,4294967296"},
        {"x = 1, y = 1, rule = /2/256\nXpAp\nXyOp.o!", "0,0:24 1,0:25 2,0:48 3,0:255 4,0 6,0"},
        {"x = 5, y = 1, rule = LifeHistory\nABCDE!", "0,0 2,0 4,0"},
    };
    check_readings(readings, LENGTH(readings));
}

TEST(other_formats_are_found_and_read) {
    static const struct reading readings[] = {
        {"!Name: Glider\n.O\n..*\nXox\n", GLIDER},
        {"\n!A\n\n!B\nO\n\nO", "0,1 0,3"},
        {"\nX\n", "0,1"},
        {"# An answer\n\n.X.  \n..X\n# more\nXXX\n", GLIDER},
        {"```\n    .o.\n    ..o\n    ooo\n```\nprose", GLIDER},
        {"ooo\no..\n", "0,0 1,0 2,0 0,1"},
        {"!Name: Nothing\n", ""},
        {"#Life 1.05\n.*\n\n.\n*\n#P -3 9\n*\n#P 1 0\n*", "1,0 0,2 -3,9"},
        {"#D no header\n#P -1 -1\n*.*\n", "-1,-1 1,-1"},
        {"#Life 1.06\n  1\t0\n#D note\n\n+2 -1 \n1 0", "2,-1 1,0"},
        {"#Life 1.06\n", ""},
        {"[M2]\n#R B3/S23\n", ""},
        {"[M2] (golly 3.3)\n*$\n", "-4,-3"},
        {"[M2]\n*$\n\n#C note\n4  0 0\t0 1 \n", "0,1"},
        {"[M2]\n#R /2/4\n1 0 3 1 2\n2 0 0 0 1\n", "1,1:3 0,2 1,2:2"},
        {"[M2]\n#R LifeHistory\n1 2 3 4 5\n", "0,0 0,1"},
        {"\n xs2_1yz1zzg \n", "0,0 40,0 0,14"},
        {"xs0_0", ""},
    };
    check_readings(readings, LENGTH(readings));
}

TEST(cells_without_a_position_are_centred_on_a_grid) {
    static const struct reading readings[] = {
        {"x = 3, y = 5, rule = B3/S23:T8,8\no!", "-1,-2"},
        {"x = 9, y = 1, rule = B3/S23:T8,7\no!", "-4,-3"},
        {"x = 0, y = 0, rule = B3/S23:P8,8\no!", "-4,-4"},
        {"x = 30, y = 2, rule = B3/S23:T0,8\no!", "-15,-1"},
        {"#CXRLE Pos=3,-4\nx = 1, y = 1, rule = B3/S23:T8,8\no!", "3,-4"},
        {"#Life 1.05\n#R 23/3:T8,8\n#P 1 1\n*", "1,1"},
    };
    check_readings(readings, LENGTH(readings));
    moore_pattern *pattern = pattern_from("O...\n....\n...O\n", "B3/S23:P4,3");
    assert_cells(pattern, "-2,-1 1,1");
    moore_pattern_free(pattern);
}

TEST(faults_are_named_and_placed) {
    static const char *const faults[][3] = {
        {" \n", "1:1", "is empty"},
        {"#C hello\n", "1:1", "only comments"},
        {"\nHello.\nboo!\n", "2:1", "not a pattern"},
        {"#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L .A", "3:7", "Cyclic CA"},
        {"x = 3, y = \n", "1:12", "expected a size"},
        {"x = 3, y = 3, rlue = B36/S23\no!", "1:15", "'rule ='"},
        {"#r 23/9\no!", "1:4", "digits 0 to 8"},
        {"x = 1, y = 1, rule = W31\no!", "1:22", "Wolfram"},
        {"o$\n#r 23/36\no!", "2:4", "among the cells"},
        {"bo$2bk$3o!", "1:6", "unexpected 'k'"},
        {"x = 1, y = 1\no\x1B", "2:2", "U+001B"},
        {"x = 1, y = 1\no$12", "2:5", "after a count"},
        {"x = 1, y = 1\no0b!", "2:2", "count of 0"},
        {"x = 1, y = 1\noB!", "2:2", "state 2"},
        {"X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!", "2:1", "expected a small 'b'"},
        {"3O$2BO$BO!", "1:2", "a capital 'O'"},
        {"x = 1, y = 1, rule = /2/256\nyP!", "2:1", "state 256"},
        {"x = 1, y = 1, rule = LifeHistory\nG!", "2:1", "state 7"},
        {"2305843009213693952bo!", "1:21", "too large"},
        {"4294967299o!", "1:11", "4294967299 live cells is too long"},
        {"#CXRLE Pos=1\no!", "1:1", "Pos=X,Y"},
        {"#CXRLE Pos=1,2^5000\no!", "1:14", "too large"},
        {"#CXRLE Gen=-1\no!", "1:12", "-1"},
        {"x = 10, y = 1, rule = B3/S23:P4,4\n10o!", "0:0", "x = -2 to 7"},
        {"#CXRLE Pos=0,4\nx = 1, y = 1, rule = B3/S23:T0,8\no!", "0:0", "y = 4 to 4"},
        {".O.Q\n", "1:4", "unknown character 'Q'"},
        {"O O\n", "1:1", "blank within a row"},
        {" O.\nOO\n", "2:1", "not indented like"},
        {"###\n#..\n.O.\n", "1:1", "'#' starts a comment"},
        {"#Life 1.05\n#P 1\n*", "2:5", "x and y"},
        {"#Life 1.06\n1 2 3\n", "2:5", "end of the line"},
        {"#Life 1.06\n1.5 2\n", "2:2", "whole numbers"},
        {"#Life 1.06\n0 -18446744073709551617\n", "2:3", "too large"},
        {"[M2]\n.........$\n", "2:9", "8 rows of 8"},
        {"[M2]\n$$$$$$$$*\n", "2:9", "8 rows of 8"},
        {"[M2]\n*$\n4 1 0 0\n", "3:8", "four children"},
        {"[M2]\n*$\n4 4294967297 0 0 0\n", "3:3", "not defined"},
        {"[M2]\n5000 0 0 0 0\n", "2:1", "level"},
        {"[M2]\n1 0 0 2 0\n", "2:7", "state 2"},
        {"xs4_33y", "1:8", "a length"},
        {"xs4_33\nxp2_7\n", "2:1", "one apgcode"},
        {"yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "1:1", "only a label"},
    };
    for (size_t i = 0; i < LENGTH(faults); i++) {
        moore_error error = refusal(faults[i][0], NULL, NULL);
        assert_error(&error, faults[i][1], faults[i][2]);
    }
}

TEST(limits_are_named) {
    enum { SIZE = 17 << 20 };
    char *text = calloc(SIZE + 1, 1);
    assert_non_null(text);
    memset(text, '!', SIZE);
    moore_error error = refusal(text, NULL, NULL);
    assert_error(&error, "1:65538", "line is too long");
    for (size_t i = 60000; i < SIZE; i += 60000)
        text[i] = '\n';
    error = refusal(text, NULL, NULL);
    assert_error(&error, "280:1", "comments are too long");
    free(text);

    moore_limits limits = MOORE_LIMITS_INIT;
    limits.max_memory = 1 << 20;
    error = refusal("200000o16$200000o16$200000o!", NULL, &limits);
    assert_int_equal(error.status, MOORE_OUT_OF_MEMORY);
}

TEST(the_callers_rule_replaces_any_other) {
    moore_pattern *pattern = pattern_from("x = 2, y = 1, rule = WireWorld\nAC!", "/2/4");
    assert_cells(pattern, "0,0 1,0:3");
    moore_pattern_free(pattern);
    pattern = pattern_from("x = 3, y = 1, rule = LifeHistory\nABC!", "B36/S23");
    assert_cells(pattern, "0,0 2,0");
    assert_string_equal(summary_of(pattern).rule, "B36/S23");
    moore_pattern_free(pattern);

    moore_error error = refusal("x = 2, y = 1, rule = WireWorld\nAC!", "Life", NULL);
    assert_error(&error, "2:2", "state 3");
    error = refusal("o!", "B9", NULL);
    assert_int_equal(error.status, MOORE_BAD_ARGUMENT);
}

TEST(doubts_give_a_warning) {
    static const char *const doubts[][2] = {
        {"x = 1, y = 1, rule = Life\no!\n@RULE Life\n@TABLE", "built-in"},
        {"x = 3, y = 3\nbo$2b", "cut short"},
        {"[M2]\n*$\n4 1 0 0 0\n.*$\n", "cut short"},
    };
    for (size_t i = 0; i < LENGTH(doubts); i++) {
        moore_pattern *pattern = pattern_from(doubts[i][0], NULL);
        assert_string_equal(summary_of(pattern).population, "1");
        assert_non_null(strstr(moore_pattern_note(pattern, MOORE_NOTE_WARNING), doubts[i][1]));
        moore_pattern_free(pattern);
    }
}

TEST(notes_are_kept_and_made_safe) {
    moore_pattern *pattern = pattern_from("#N  Bell\a \n#O Ren\xE9 Mar\xED"
                                          "a\n#N Alias\n#c "
                                          "one\n#C\n#D   two\n#Q no\no!\n#C three\nno\n#C no",
                                          NULL);
    assert_string_equal(moore_pattern_note(pattern, MOORE_NOTE_NAME), "Bell?");
    assert_string_equal(moore_pattern_note(pattern, MOORE_NOTE_AUTHOR), "Ren\uFFFD Mar\uFFFDa");
    assert_non_null(strstr(moore_pattern_note(pattern, MOORE_NOTE_WARNING), "--encoding"));
    assert_string_equal(moore_pattern_note(pattern, MOORE_NOTE_COMMENTS),
                        "Alias\none\n\n  two\nthree\n");
    moore_pattern_free(pattern);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rle_is_found_and_read),
        cmocka_unit_test(other_formats_are_found_and_read),
        cmocka_unit_test(cells_without_a_position_are_centred_on_a_grid),
        cmocka_unit_test(faults_are_named_and_placed),
        cmocka_unit_test(limits_are_named),
        cmocka_unit_test(the_callers_rule_replaces_any_other),
        cmocka_unit_test(doubts_give_a_warning),
        cmocka_unit_test(notes_are_kept_and_made_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
