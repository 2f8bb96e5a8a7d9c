/* Stepping through the public API: large fields, threads, cycles and limits. */
#include "field/field.h"
#include "support/boards.h"
#include "support/random.h"
#include "support/test.h"

static moore_error error;

static moore_field *field_of(struct board board) {
    moore_field *field = NULL;
    assert_ok(moore_field_new((size_t)board.width, (size_t)board.height, &field, &error), &error);
    for (int y = 0; y < board.height; y++)
        for (int x = 0; x < board.width; x++)
            moore_field_set(field, (size_t)x, (size_t)y, *board_at(board, x, y));
    return field;
}

static void step(moore_field *field, uint64_t steps, const char *rule, bool torus,
                 unsigned threads) {
    moore_limits limits = MOORE_LIMITS_INIT;
    limits.threads = threads;
    uint64_t taken = 0;
    assert_ok(moore_field_step(field, steps, rule, torus ? MOORE_EDGES_TORUS : MOORE_EDGES_DEAD,
                               &limits, &taken, &error),
              &error);
    assert_int_equal(taken, steps);
}

static void draw_glider(struct board board, int x, int y) {
    static const int cells[5][2] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    for (int i = 0; i < 5; i++)
        *board_at(board, (x + cells[i][0]) % board.width, (y + cells[i][1]) % board.height) = 1;
}

TEST(fields_of_several_slabs_agree_with_the_oracle) {
    enum { STEPS = GRID_DEEP_MARGIN + 3 }; /* a full sweep and a part of one */
    static const struct {
        int width, height;
        const char *rule;
        unsigned birth, survival;
    } cases[] = {
        {1100, 1203, NULL, 0x008, 0x00C},
        {5200, 259, "B0136/S245", 0x04B, 0x034},
        {3, 21001, "B2/S12", 0x004, 0x006},
        {70000, 17, "B36/S23", 0x048, 0x00C},
    };
    uint64_t seed = 3;
    for (size_t i = 0; i < 2 * LENGTH(cases); i++) {
        struct board_rule rule = board_rule_from_counts(cases[i / 2].birth, cases[i / 2].survival);
        rule.shape = i % 2 ? SHAPE_TORUS : SHAPE_PLANE;
        struct board board = random_board(&seed, cases[i / 2].width, cases[i / 2].height, 40);
        moore_field *field = field_of(board);
        step(field, STEPS, cases[i / 2].rule, i % 2, 3);
        for (int generation = 0; generation < STEPS; generation++)
            board_step(board, &rule);
        assert_true(grid_equals_board(&field->grid, board));
        moore_field_free(field);
        board_free(board);
    }
}

/* Most slabs sleep, and each glider wakes those that it crosses into, over edges and bands too. */
TEST(gliders_wake_sleeping_slabs) {
    enum { SIDE = 6003, DISTANCE = 700 };
    static const int starts[][2] = {{600, 300}, {5700, 5600}, {2000, 5900}};
    for (size_t i = 0; i < LENGTH(starts); i++) {
        struct board board = board_new(SIDE, SIDE), moved = board_new(SIDE, SIDE);
        draw_glider(board, starts[i][0], starts[i][1]);
        draw_glider(moved, starts[i][0] + DISTANCE, starts[i][1] + DISTANCE);
        moore_field *field = field_of(board);
        step(field, 4 * DISTANCE, NULL, true, (unsigned)i + 1);
        assert_true(grid_equals_board(&field->grid, moved));
        moore_field_free(field);
        board_free(board);
        board_free(moved);
    }
}

TEST(a_cycle_is_skipped_to_the_right_phase) {
    uint64_t seed = 4;
    for (int i = 0; i < 20; i++) {
        /* The glider comes home every 4 * 7 * 9 generations. */
        struct board board = board_new(7, 9);
        struct board_rule rule = random_rule(&seed, 0);
        rule.shape = SHAPE_TORUS;
        draw_glider(board, 1, 1);
        moore_field *field = field_of(board);
        uint64_t steps = i ? random_bits(&seed) : UINT64_MAX;
        step(field, steps, NULL, true, 1);
        for (uint64_t generation = 0; generation < steps % 252; generation++)
            board_step(board, &rule);
        assert_true(grid_equals_board(&field->grid, board));
        moore_field_free(field);
        board_free(board);
    }
}

static bool cancel(void *calls, const moore_progress *progress) {
    assert_string_equal(progress->unit, "generations");
    ++*(int *)calls;
    return false;
}

TEST(a_stopped_field_is_at_the_step_reported) {
    uint64_t seed = 5, taken = 0;
    int calls = 0;
    struct board board = random_board(&seed, 300, 300, 30);
    moore_field *stopped = field_of(board), *unbroken = field_of(board);
    moore_limits limits = {sizeof limits, .progress = cancel, .context = &calls};
    assert_int_equal(
        moore_field_step(stopped, UINT64_MAX, "B2/S", MOORE_EDGES_TORUS, &limits, &taken, &error),
        MOORE_CANCELLED);
    assert_int_equal(calls, 1);
    step(unbroken, taken, "B2/S", true, 1);
    assert_memory_equal(stopped->grid.block, unbroken->grid.block, stopped->grid.block_size);

    limits = (moore_limits){sizeof limits, .max_memory = 1000};
    assert_int_equal(moore_field_step(stopped, 1, NULL, MOORE_EDGES_DEAD, &limits, &taken, &error),
                     MOORE_OUT_OF_MEMORY);
    assert_int_equal(taken, 0);
    moore_field_free(stopped);
    moore_field_free(unbroken);
    board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_of_several_slabs_agree_with_the_oracle),
        cmocka_unit_test(gliders_wake_sleeping_slabs),
        cmocka_unit_test(a_cycle_is_skipped_to_the_right_phase),
        cmocka_unit_test(a_stopped_field_is_at_the_step_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
