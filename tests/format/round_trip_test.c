/* Random boards keep their cells through every format, and through turns, flips and moves. */
#include "format/patterns.h"
#include "support/boards.h"
#include "support/random.h"

struct scene {
    struct board board;
    int64_t x, y;
};

/* Its top-left cell is alive, so that the formats without a position put it at 0,0. */
static struct scene random_scene(uint64_t *seed, int states) {
    static const int percents[] = {1, 10, 50, 90, 100};
    int width = random_between(seed, 1, 150), height = random_between(seed, 1, 40);
    struct scene scene = {
        .board = random_board(seed, width, height, percents[random_between(seed, 0, 4)])};
    for (int i = 0; i < width * height; i++)
        scene.board.cells[i] =
            (uint8_t)(scene.board.cells[i] * random_between(seed, 1, states - 1));
    scene.board.cells[0] = 1;
    scene.x = (int64_t)random_bits(seed) >> random_between(seed, 5, 63);
    scene.y = (int64_t)random_bits(seed) >> random_between(seed, 5, 63);
    return scene;
}

/* By way of RLE at its plainest, with no counts. */
static moore_pattern *pattern_of(struct scene scene, const char *rule) {
    struct capture rle = {0};
    FILE *file = open_memstream(&rle.text, &rle.size);
    fprintf(file,
            "#N A name\n#O An author\n#C One\n#C\n#C   two\n#CXRLE Pos=%" PRId64 ",%" PRId64
            " Gen=77\n#r %s\nx=0,y=0\n",
            scene.x, scene.y, rule);
    for (int y = 0; y < scene.board.height; y++, fputc('$', file))
        for (int x = 0; x < scene.board.width; x++) {
            int state = *board_at(scene.board, x, y);
            if (state > 24)
                fputc('p' + (state - 25) / 24, file);
            fputc(state ? 'A' + (state - 1) % 24 : '.', file);
        }
    fclose(file);
    moore_pattern *pattern = pattern_from(rle.text, NULL);
    free(rle.text);
    return pattern;
}

static void assert_scene(const moore_pattern *pattern, struct scene scene) {
    struct capture listed = {0};
    FILE *list = open_memstream(&listed.text, &listed.size);
    for (int y = 0; y < scene.board.height; y++)
        for (int x = 0; x < scene.board.width; x++)
            if (*board_at(scene.board, x, y))
                list_cell(list, scene.x + x, scene.y + y, *board_at(scene.board, x, y));
    fclose(list);
    assert_cells(pattern, listed.text);
    free(listed.text);
}

static size_t longest_line(const char *text) {
    size_t longest = 0;
    for (; *text; text = strchr(text, '\n') + 1)
        longest = MAX(longest, strcspn(text, "\n"));
    return longest;
}

/* Whatever is not said to be lost must come back. */
static void check_trip(moore_pattern *pattern, struct scene scene, moore_format format) {
    char *text = written(pattern, format);
    moore_pattern *again = pattern_from(text, NULL);
    unsigned losses = moore_pattern_losses(pattern, format);
    assert_scene(again, losses & MOORE_LOSES_POSITION ? (struct scene){scene.board, 0, 0} : scene);
    assert_string_equal(summary_of(again).generation, losses & MOORE_LOSES_GENERATION ? "0" : "77");
    assert_int_equal(strcmp(summary_of(again).rule, summary_of(pattern).rule) != 0,
                     (losses & MOORE_LOSES_RULE) != 0);
    assert_null(moore_pattern_note(again, MOORE_NOTE_WARNING));
    bool has_notes = format != MOORE_FORMAT_LIFE106 && format != MOORE_FORMAT_GRID;
    for (moore_note note = MOORE_NOTE_NAME; note <= MOORE_NOTE_COMMENTS && has_notes; note++)
        assert_string_equal(moore_pattern_note(again, note), moore_pattern_note(pattern, note));
    if (format == MOORE_FORMAT_RLE || format == MOORE_FORMAT_LIFE105)
        assert_true(longest_line(text) <= (format == MOORE_FORMAT_RLE ? 70 : 80));
    moore_pattern_free(again);
    free(text);
}

TEST(two_states_come_back_from_every_format) {
    static const char *const rules[] = {"B3/S23", "B36/S", "B2-a/S12", "/2/3"};
    uint64_t seed = 1;
    for (size_t i = 0; i < 120; i++) {
        struct scene scene = random_scene(&seed, 2);
        moore_pattern *pattern = pattern_of(scene, rules[i % LENGTH(rules)]);
        for (moore_format format = MOORE_FORMAT_RLE; format <= MOORE_FORMAT_GRID; format++)
            check_trip(pattern, scene, format);
        moore_pattern_free(pattern);
        board_free(scene.board);
    }
}

TEST(more_states_come_back_from_rle_and_macrocell) {
    uint64_t seed = 2;
    for (int i = 0; i < 64; i++) {
        int states = i % 2 ? 256 - i / 2 * 8 : 3 + i / 2;
        char rule[32];
        snprintf(rule, sizeof rule, "/2/%d", states);
        struct scene scene = random_scene(&seed, states);
        moore_pattern *pattern = pattern_of(scene, rule);
        check_trip(pattern, scene, MOORE_FORMAT_RLE);
        check_trip(pattern, scene, MOORE_FORMAT_MACROCELL);
        moore_pattern_free(pattern);
        board_free(scene.board);
    }
}

enum motion { TURN, FLIP_X, FLIP_Y };

static void move_scene(struct scene *scene, enum motion motion) {
    struct board old = scene->board;
    int right = old.width - 1, bottom = old.height - 1;
    struct board board = motion == TURN ? board_new(old.height, old.width) : board_copy(old);
    for (int y = 0; y <= bottom; y++)
        for (int x = 0; x <= right; x++) {
            const int targets[][2] = {{bottom - y, x}, {right - x, y}, {x, bottom - y}};
            *board_at(board, targets[motion][0], targets[motion][1]) = *board_at(old, x, y);
        }
    const struct scene scenes[] = {{board, -scene->y - bottom, scene->x},
                                   {board, -scene->x - right, scene->y},
                                   {board, scene->x, -scene->y - bottom}};
    *scene = scenes[motion];
    board_free(old);
}

TEST(transforms_move_each_cell_as_they_say) {
    uint64_t seed = 3;
    moore_error error;
    for (int i = 0; i < 96; i++) {
        struct scene scene = random_scene(&seed, i % 3 ? 2 : 6);
        moore_pattern *pattern = pattern_of(scene, i % 3 ? "Life" : "/2/6");
        moore_transform transform = {sizeof transform, i % 8 - 4, i & 8, i & 16, "-37", "1e3"};
        assert_ok(moore_pattern_transform(pattern, &transform, NULL, &error), &error);
        for (int turn = 0; turn < i % 8; turn++)
            move_scene(&scene, TURN);
        if (transform.flip_x)
            move_scene(&scene, FLIP_X);
        if (transform.flip_y)
            move_scene(&scene, FLIP_Y);
        check_trip(pattern, (struct scene){scene.board, scene.x - 37, scene.y + 1000},
                   MOORE_FORMAT_MACROCELL);
        moore_pattern_free(pattern);
        board_free(scene.board);
    }
}

TEST(a_refused_change_leaves_the_pattern_alone) {
    moore_pattern *pattern = pattern_from("x = 6, y = 3, rule = /2/4:P6,3\nAC!", NULL);
    moore_error error;
    moore_transform turn = {.size = sizeof turn, .quarter_turns = 1};
    assert_int_equal(moore_pattern_transform(pattern, &turn, NULL, &error), MOORE_BAD_ARGUMENT);
    assert_error(&error, "0:0", "does not fit");
    assert_int_equal(moore_pattern_set_rule(pattern, "/2/3", NULL, &error), MOORE_BAD_ARGUMENT);
    assert_error(&error, "0:0", "state 3");
    assert_cells(pattern, "-3,-1 -2,-1:3");

    turn.quarter_turns = 2;
    assert_ok(moore_pattern_transform(pattern, &turn, NULL, &error), &error);
    assert_ok(moore_pattern_set_rule(pattern, "/2/200", NULL, &error), &error);
    assert_cells(pattern, "1,1:3 2,1");
    assert_string_equal(summary_of(pattern).rule, "/2/200");
    moore_pattern_free(pattern);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_states_come_back_from_every_format),
        cmocka_unit_test(more_states_come_back_from_rle_and_macrocell),
        cmocka_unit_test(transforms_move_each_cell_as_they_say),
        cmocka_unit_test(a_refused_change_leaves_the_pattern_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
