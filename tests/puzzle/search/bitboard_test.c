/* Bitboards against the oracle, and the proofs of escape against what really happens. */
#include "puzzle/search/prune/escape.h"
#include "support/boards.h"
#include "support/kernels.h"
#include "support/random.h"
#include "support/test.h"

#include "rule/rule.h"

#include <stdlib.h>
#include <string.h>

enum { STEP = 8 };

struct fixture {
    struct job job;
    struct rule rule;

    struct circuit circuit;
    struct scratch scratch;
    struct bitboard bitboard, other;
    struct escape_check escape;
};

static void fixture_init(struct fixture *fixture, const struct kernel *kernel,
                         const struct board_rule *rule) {
    *fixture = (struct fixture){.scratch = {kernel, &fixture->circuit, .job = &fixture->job}};
    job_start(&fixture->job, NULL, NULL);
    memcpy(fixture->rule.next, rule->next, sizeof fixture->rule.next);
    fixture->rule.states = 2;
    stepper_init(&fixture->escape.stepper, &fixture->rule, &fixture->job);
    circuit_compile(rule->next, &fixture->circuit);
}

static void fixture_release(struct fixture *fixture) {
    ARRAY_RELEASE(&fixture->job, fixture->bitboard.words);
    ARRAY_RELEASE(&fixture->job, fixture->other.words);
    escape_check_release(&fixture->escape);
    scratch_release(&fixture->scratch);
    assert_int_equal(fixture->job.budget.used, 0);
}

static void load(struct fixture *fixture, struct bitboard *bitboard, struct board board) {
    struct points cells = {calloc((size_t)board.width, (size_t)board.height * sizeof *cells.at), 0};
    assert_non_null(cells.at);
    for (int y = 0; y < board.height; y++)
        for (int x = 0; x < board.width; x++)
            if (*board_at(board, x, y))
                cells.at[cells.count++] = (struct point){x, y};
    assert_int_equal(bitboard_set(&fixture->scratch, bitboard, NULL, cells), MOORE_OK);
    free(cells.at);
}

static void advance(struct fixture *fixture, unsigned generations) {
    assert_int_equal(
        bitboard_advance(&fixture->scratch, &fixture->bitboard, generations, &fixture->bitboard),
        MOORE_OK);
}

static void fill_randomly(uint64_t *seed, struct board board, struct bounds patch, int percent) {
    for (int y = patch.top; y <= patch.bottom; y++)
        for (int x = patch.left; x <= patch.right; x++)
            *board_at(board, x, y) = random_between(seed, 1, 100) <= percent;
}

static void assert_same(struct fixture *fixture, struct board board) {
    struct points cells;
    assert_int_equal(bitboard_list(&fixture->scratch, &fixture->bitboard, &cells), MOORE_OK);
    size_t population = 0;
    for (int i = 0; i < board.width * board.height; i++)
        population += board.cells[i];
    assert_int_equal(cells.count, population);
    for (size_t i = 0; i < cells.count; i++)
        assert_true(*board_at(board, cells.at[i].x, cells.at[i].y));
    load(fixture, &fixture->other, board);
    assert_true(bitboard_equals(&fixture->bitboard, &fixture->other));
}

TEST(bitboards_of_every_size_step_as_the_oracle_does) {
    enum { MARGIN = 3 * STEP };
    uint64_t seed = 1;
    size_t kernel = 0;
    for (int height = 1; height <= 90; height++) {
        struct board_rule rule = random_rule(&seed, height % 3);
        rule.next[0] = false;
        int width = random_between(&seed, 1, height % 4 ? 20 : 140);
        struct board board = board_new(width + 2 * MARGIN, height + 2 * MARGIN);
        fill_randomly(&seed, board,
                      (struct bounds){MARGIN, MARGIN, MARGIN + width - 1, MARGIN + height - 1},
                      random_between(&seed, 2, 60));
        struct fixture fixture;
        kernel = test_kernel_at(kernel + 1) ? kernel + 1 : 0;
        fixture_init(&fixture, test_kernel_at(kernel), &rule);
        load(&fixture, &fixture.bitboard, board);
        for (int step = 0; step < 3; step++) {
            int generations = step % 2 ? random_between(&seed, 1, STEP) : STEP;
            advance(&fixture, (unsigned)generations);
            for (int i = 0; i < generations; i++)
                board_step(board, &rule);
            assert_same(&fixture, board);
        }
        fixture_release(&fixture);
        board_free(board);
    }
}

/* Asks twice, so that the check takes every front for one that keeps pace. */
static bool is_proved(struct fixture *fixture, struct bounds goal) {
    int64_t goal_fronts[DIRECTION_COUNT];
    for (int d = 0; d < DIRECTION_COUNT; d++) {
        struct point corner = {directions[d].x > 0 ? goal.right : goal.left,
                               directions[d].y > 0 ? goal.bottom : goal.top};
        goal_fronts[d] = dot(directions[d], corner);
    }
    for (int i = 0; i < 2; i++)
        assert_int_equal(escape_check(&fixture->scratch, &fixture->escape, &fixture->bitboard, 0),
                         MOORE_OK);
    for (size_t i = 0; i < fixture->escape.count; i++)
        if (track_leaves(&fixture->escape.found[i].track, goal_fronts) == 0)
            return true;
    return false;
}

/* A glider or a lightweight ship in any phase and direction, in the middle of a board. */
static struct board board_with_ship(uint64_t *seed, const struct board_rule *life) {
    static const char *const ships[] = {".X...  ..X..  XXX..  .....", "X..X.  ....X  X...X  .XXXX"};
    const char *ship = ships[random_between(seed, 0, 1)];
    int turn = random_between(seed, 0, 7);
    struct board board = board_new(41, 41);
    for (int i = 0; ship[i]; i++) {
        int x = (i % 7 - 2) * (turn & 1 ? -1 : 1), y = (i / 7 - 1) * (turn & 2 ? -1 : 1);
        if (ship[i] == 'X')
            *board_at(board, 20 + (turn & 4 ? y : x), 20 + (turn & 4 ? x : y)) = 1;
    }
    for (int i = random_between(seed, 0, 3); i > 0; i--)
        board_step(board, life);
    return board;
}

static void assert_holds_cells_of(struct fixture *whole, struct fixture *part) {
    struct points cells, wanted;
    assert_int_equal(bitboard_list(&whole->scratch, &whole->bitboard, &cells), MOORE_OK);
    assert_int_equal(bitboard_list(&part->scratch, &part->bitboard, &wanted), MOORE_OK);
    qsort(cells.at, cells.count, sizeof *cells.at, point_compare);
    for (size_t i = 0; i < wanted.count; i++)
        assert_true(points_hold(cells, wanted.at[i]));
}

TEST(ships_that_are_proved_to_escape_are_never_caught) {
    uint64_t seed = 2;
    struct board_rule life = random_rule(&seed, 0);
    int proved = 0;
    for (int i = 0; i < 1500; i++) {
        struct fixture all, ship;
        fixture_init(&all, kernel_at(0), &life);
        fixture_init(&ship, kernel_at(0), &life);
        struct board board = board_with_ship(&seed, &life);
        int x = random_between(&seed, 4, 28), y = random_between(&seed, 4, 28);
        fill_randomly(&seed, board, (struct bounds){x, y, x + 8, y + 8}, 45);
        load(&all, &all.bitboard, board);
        if (is_proved(&all, NO_BOUNDS)) {
            proved++;
            assert_int_equal(bitboard_set(&ship.scratch, &ship.bitboard, all.escape.found[0].ship,
                                          (struct points){0}),
                             MOORE_OK);
            for (int step = 0; step < 8; step++) {
                advance(&all, STEP);
                advance(&ship, STEP);
            }
            assert_holds_cells_of(&all, &ship);
        }
        fixture_release(&all);
        fixture_release(&ship);
        board_free(board);
    }
    assert_in_range(proved, 50, 1000);
}

TEST(a_ship_is_proved_gone_only_if_it_never_lies_in_the_goal) {
    uint64_t seed = 3;
    struct board_rule life = random_rule(&seed, 0);
    int proved = 0;
    for (int i = 0; i < 2000; i++) {
        struct fixture fixture;
        fixture_init(&fixture, kernel_at(0), &life);
        struct board board = board_with_ship(&seed, &life);
        load(&fixture, &fixture.bitboard, board);
        int x = random_between(&seed, 10, 22), y = random_between(&seed, 10, 22);
        struct bounds goal = {x, y, x + 8, y + 8};
        bool is_gone = is_proved(&fixture, goal);
        proved += is_gone;
        for (int generation = 0; generation < 60 && is_gone; generation++) {
            advance(&fixture, 1);
            struct bounds at = bitboard_bounds(&fixture.bitboard);
            assert_true(at.left < goal.left || at.top < goal.top || at.right > goal.right ||
                        at.bottom > goal.bottom);
        }
        fixture_release(&fixture);
        board_free(board);
    }
    assert_in_range(proved, 200, 1800);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bitboards_of_every_size_step_as_the_oracle_does),
        cmocka_unit_test(ships_that_are_proved_to_escape_are_never_caught),
        cmocka_unit_test(a_ship_is_proved_gone_only_if_it_never_lies_in_the_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
