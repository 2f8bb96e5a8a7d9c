/* Puzzle files, as people type them and as they get them wrong. */
#include "puzzle/puzzle.h"
#include "support/test.h"

#include <string.h>

static moore_error error;

static moore_status read_text(const char *text, moore_puzzle **puzzle) {
    moore_span span = {text, strlen(text)};
    return moore_puzzle_read(bytewise_source(&span), puzzle, &error);
}

static void assert_points(struct points points, const char *expected) {
    char text[200] = "";
    for (size_t i = 0; i < points.count; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%d,%d", i ? " " : "",
                 points.at[i].x, points.at[i].y);
    assert_string_equal(text, expected);
}

TEST(every_spelling_gives_the_clean_puzzle) {
    static const char *const spellings[] = {
        "goal: transport\n\n...bb\nrr.Xb\n.r...\n",
        "...bb\nrr.Xb\n.r",
        "\xEF\xBB\xBF# Задача: 3\r\nGOAL : Transport \r\n\r\n...BB\r\nRR.ХB \r\n.R\r\n\r\n\x1A",
        "# \xC7\xE0\r…bb\rrr.\325b\r.r\r",
        "####\n# A title\n#\n...bb\nrr.Xb\n.r\n",
        "```\n  ...bb\n  # the middle\n  rr.xb  # row: 2\n  .r\n```\n",
        ". . . b b\nr r . * b\n.\tr\n",
        "shift: 3,-1\nrule: b3/s23\n.\nrr.X\n.r\n",
        "Shift = (+3, −1) # up and right\n.\nrr.O\n.r\n",
        ".\nrr.X\n.r\n\nshift:3 -1\n",
        "alive: 3,1 o!\n...bb\nrr..b\n.r\n",
        "...bb\nrr..b\n.r\nALIVE = +2 , 0\r\n#N Dot\r\nx=2, y=2, rule=b3/s23\r\n$b\r\no!\r\n",
        "shift: 3,-1\nalive: $3bo! # twice\nalive: 3,1 o!\n.\nrr.X\n.r\n",
    };
    for (size_t i = 0; i < LENGTH(spellings); i++) {
        moore_puzzle *puzzle = NULL;
        assert_ok(read_text(spellings[i], &puzzle), &error);
        assert_int_equal(puzzle->goal, GOAL_TRANSPORT);
        assert_true(rule_is_life(&puzzle->rule));
        assert_points(puzzle->red, "0,1 1,1 1,2");
        assert_points(puzzle->alive, "3,1");
        assert_points((struct points){&puzzle->shift, 1}, "3,-1");
        moore_puzzle_free(puzzle);
    }
}

TEST(a_target_has_the_same_origin) {
    moore_puzzle *puzzle = NULL;
    assert_ok(read_text("goal: match\nrule: B36/S23\n.r\n\ntarget:\n\n.\n?.X?\n", &puzzle), &error);
    assert_int_equal(puzzle->goal, GOAL_MATCH);
    assert_string_equal(rule_name(&puzzle->rule).text, "B36/S23");
    assert_points(puzzle->target, "2,1");
    assert_points(puzzle->either, "0,1 3,1");
    moore_puzzle_free(puzzle);
}

TEST(a_target_may_be_rle_and_lie_anywhere) {
    static const char *const spellings[] = {
        "goal: match\ntarget: -2,-1 o$b2o!\nr\n",
        "goal: match\nr\n\ntarget: -2,-1\n\nx = 3, y = 2\no$\nb2o!",
        "goal: match\nr\ntarget: -2,-1\nX\n.XX\n",
        "goal: match\n.\n..r\ntarget:\n```\no$b2o!\n```\n",
    };
    for (size_t i = 0; i < LENGTH(spellings); i++) {
        moore_puzzle *puzzle = NULL;
        assert_ok(read_text(spellings[i], &puzzle), &error);
        assert_points(puzzle->red, "2,1");
        assert_points(puzzle->target, "0,0 1,1 2,1");
        moore_puzzle_free(puzzle);
    }
}

TEST(every_mistake_has_a_place_and_a_cause) {
    static const char *const mistakes[][3] = {
        {"", "1:1", "the picture is missing"},
        {"# only\ngoal: vanish\n", "3:1", "the picture is missing"},
        {"\nXX.bb\n", "2:1", "no red cells"},
        {"rr.X\n", "1:1", "no destination"},
        {"rr.bb\nr...b\n", "2:1", "different shapes: this red cell has no partner"},
        {"r r . b b b\n", "1:11", "this blue cell has no partner (2 red, 3 blue)"},
        {"rr.b\n", "1:2", "this red cell"},
        {"gaol: vanish\nr\n", "1:1", "unknown key 'gaol'"},
        {"цель: vanish\nr\n", "1:1", "unknown key 'цель'"},
        {"a\x1B[2J: b\nr\n", "1:1", "unknown key 'a?[2J'"},
        {"goal: vanish\nGoal: match\nr\n", "2:1", "already given on line 1"},
        {"goal: win\nr\n", "1:7", "unknown goal 'win'"},
        {"goal vanish\nr\n", "1:1", "'goal' has no colon"},
        {"goal: vanish\nr\ntarget\nX\n", "3:1", "'target' has no colon"},
        {"shift: 1\nr\n", "1:8", "'1' is not a shift"},
        {"shift: 1-2\nr\n", "1:8", "not a shift"},
        {"shift: 1.5,2\nr\n", "1:8", "not a shift"},
        {"shift: 1,2,3\nr\n", "1:8", "not a shift"},
        {"shift: 0,-99999999999999999999\nr\n", "1:8", "too long"},
        {"shift: 1,0\nrb\n", "1:1", "blue cells too on line 2"},
        {"goal: vanish\nrb\n", "2:2", "no use for blue cells"},
        {"goal: vanish\nshift: 1,1\nr\n", "2:1", "no use for a shift"},
        {"rb\ntarget:\nX\n", "2:1", "no use for a target"},
        {"goal: match\nr\n", "1:1", "the target is missing"},
        {"goal: match\nr\ntarget:\n", "3:1", "the target is missing"},
        {"goal: match\nr\ntarget: X\n", "3:9", "after 'target:'"},
        {"goal: match\nr\ntarget:\n.r\n", "4:2", "unknown character 'r' in the target"},
        {"rb\nalive:\n", "2:1", "no RLE follows"},
        {"alive: 1,1\nrb\n", "1:1", "no RLE follows"},
        {"rb\nalive: glider\n", "2:8", "after 'alive:'"},
        {"rb\nalive: 1,x o!\n", "2:8", "not a place"},
        {"rb\nalive: 0,4096 o!\n", "2:8", "not a place"},
        {"rb\nalive: 0,1 2o$2o\n", "2:12", "has no end"},
        {"rb\nalive: 0,1 2o$2o! 5,5\n", "2:19", "the end of the line"},
        {"rb\nalive: 0,1 2o$0o!\n", "2:15", "a run count of 0"},
        {"rb\nalive: 0,1\n2o$\n0o!\n", "4:1", "a run count of 0"},
        {"rb\nalive: $5000o!\n", "2:8", "too large"},
        {"rb\nalive: -9,1 o4090bo!\nalive: 4090,0 o!", "3:1", "too far apart"},
        {".rb\nalive: 2o!\n", "1:2", "on this red one"},
        {"rb\nalive: 0,1\nx = 1, y = 1, rule = B36/S23\no!\n", "3:1", "has the rule B36/S23"},
        {"rb\nx = 1, y = 1\no!\n", "2:1", "this is RLE"},
        {"generation: 0\nrb\n", "1:13", "not a generation"},
        {"symmetry: D2_+2\nrb\n", "1:11", "a red box of 1x1 cannot have"},
        {"r?b\n", "1:2", "unknown character '?'"},
        {"goal: vanish\n....rr\n##..rr\n", "3:1", "looks like cells"},
        {"goal: vanish\nr r . . # #\n", "2:9", "looks like cells"},
        {"goal: vanish\n###\nrrr\n", "2:1", "looks like cells"},
        {"goal: match\nrrr\ntarget:\n...\n###\n", "5:1", "looks like cells"},
        {"goal: match\n..rr\ntarget:\n  XX\n", "4:3", "not indented like the first picture"},
        {"r##b\n", "1:2", "unknown character '#'"},
        {"rule:\nrb\n", "1:6", "the rule is missing"},
        {"rule: B9/S23\nrb\n", "1:7", "B9"},
        {"rule: B03/S23\nrb\n", "1:7", "B0"},
        {"rule: 345/2/4\nrb\n", "1:7", "4 states"},
        {"rule: B3/S23:T9,9\nrb\n", "1:7", "bounded grid"},
        {"r\n\nb\n", "2:1", "splits the picture"},
        {"r\n  b\n", "2:3", "not indented like the first"},
        {"rr  bb\n", "1:5", "unevenly spaced"},
        {"rr bb\n", "1:4", "unevenly spaced"},
    };
    for (size_t i = 0; i < LENGTH(mistakes); i++) {
        moore_puzzle *puzzle = NULL;
        assert_int_equal(read_text(mistakes[i][0], &puzzle), MOORE_BAD_INPUT);
        assert_error(&error, mistakes[i][1], mistakes[i][2]);
        assert_null(puzzle);
    }
}

TEST(a_picture_has_a_greatest_size) {
    static char text[2 * PICTURE_SIDE_MAX + 3];
    moore_puzzle *puzzle = NULL;
    memset(text, 'r', PICTURE_SIDE_MAX + 1);
    assert_int_equal(read_text(text, &puzzle), MOORE_BAD_INPUT);
    assert_error(&error, "1:4097", "too long");
    for (size_t i = 0; i + 1 < sizeof text; i++)
        text[i] = i % 2 ? '\n' : 'r';
    assert_int_equal(read_text(text, &puzzle), MOORE_BAD_INPUT);
    assert_error(&error, "4097:1", "too tall");
}

/* Each reading has the letters of tests/data's tnb, with a 9x9 box at its gap on either side. */
TEST(the_readings_differ_only_in_their_boxes) {
    FILE *file = fopen(TEST_DATA "/puzzles/tnb.puzzle", "rb");
    moore_puzzle *model = NULL;
    assert_ok(moore_puzzle_read(moore_file_source(file), &model, &error), &error);
    fclose(file);
    size_t count = 0;
    const char *name = NULL;
    for (size_t index = 0; (name = moore_puzzle_builtin_name(index)); index++) {
        if (index && !strstr(name, "left") && !strstr(name, "right"))
            continue;
        moore_puzzle *puzzle = NULL;
        assert_ok(moore_puzzle_builtin(name, &puzzle, &error), &error);
        int gap = count++ ? name[strlen(name) - 1] - '0' : 1, span = 9 + 16 + 2 * gap;
        bool is_right = strstr(name, "right") != NULL;
        assert_int_equal(puzzle->red.count, 81);
        assert_int_equal(puzzle->red.at[80].x, is_right ? span + 8 : 8);
        assert_int_equal(puzzle->shift.x, is_right ? -span : span);
        assert_int_equal(puzzle->shift.y, 0);
        assert_int_equal(puzzle->alive.count, model->alive.count);
        for (size_t i = 0; i < model->alive.count; i++) {
            assert_int_equal(puzzle->alive.at[i].x, model->alive.at[i].x + gap - 1);
            assert_int_equal(puzzle->alive.at[i].y, model->alive.at[i].y);
        }
        moore_puzzle_free(puzzle);
    }
    assert_int_equal(count, 9);
    moore_puzzle_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_clean_puzzle),
        cmocka_unit_test(a_target_has_the_same_origin),
        cmocka_unit_test(a_target_may_be_rle_and_lie_anywhere),
        cmocka_unit_test(every_mistake_has_a_place_and_a_cause),
        cmocka_unit_test(a_picture_has_a_greatest_size),
        cmocka_unit_test(the_readings_differ_only_in_their_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
