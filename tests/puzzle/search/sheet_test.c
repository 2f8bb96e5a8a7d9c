/* Sheets against the oracle, and the proofs of escape against what really happens. */
#include "puzzle/search/escape.h"
#include "support/boards.h"
#include "support/kernels.h"
#include "support/random.h"
#include "support/test.h"

#include "rule/rule.h"

#include <stdlib.h>

static const struct bounds nowhere = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};

struct rig {
    struct job job;
    struct circuit circuit;
    struct desk desk;
    struct sheet sheet, other;
    struct lookout lookout;
};

static void rig_init(struct rig *rig, const struct kernel *kernel, const struct board_rule *rule) {
    *rig = (struct rig){.desk = {kernel->window, &rig->circuit, .job = &rig->job}};
    job_start(&rig->job, NULL, NULL);
    circuit_compile(rule->next, &rig->circuit);
}

static void rig_release(struct rig *rig) {
    sheet_release(&rig->desk, &rig->sheet);
    sheet_release(&rig->desk, &rig->other);
    lookout_release(&rig->desk, &rig->lookout);
    desk_release(&rig->desk);
    assert_int_equal(rig->job.budget.used, 0);
}

static void load(struct rig *rig, struct sheet *sheet, struct board board) {
    struct points cells = {calloc((size_t)board.width, (size_t)board.height * sizeof *cells.at), 0};
    assert_non_null(cells.at);
    for (int y = 0; y < board.height; y++)
        for (int x = 0; x < board.width; x++)
            if (*board_at(board, x, y))
                cells.at[cells.count++] = (struct point){x, y};
    assert_int_equal(sheet_set(&rig->desk, sheet, &(struct sheet){0}, cells), MOORE_OK);
    free(cells.at);
}

static void advance(struct rig *rig, unsigned generations) {
    assert_int_equal(sheet_advance(&rig->desk, &rig->sheet, generations, &rig->other), MOORE_OK);
    sheet_swap(&rig->sheet, &rig->other);
}

static void sow(uint64_t *seed, struct board board, struct bounds patch, int percent) {
    for (int y = patch.top; y <= patch.bottom; y++)
        for (int x = patch.left; x <= patch.right; x++)
            *board_at(board, x, y) = random_between(seed, 1, 100) <= percent;
}

static void assert_same(struct rig *rig, struct board board) {
    struct points cells;
    assert_int_equal(sheet_list(&rig->desk, &rig->sheet, &cells), MOORE_OK);
    size_t population = 0;
    for (int i = 0; i < board.width * board.height; i++)
        population += board.cells[i];
    assert_int_equal(cells.count, population);
    for (size_t i = 0; i < cells.count; i++)
        assert_true(*board_at(board, cells.at[i].x, cells.at[i].y));
    load(rig, &rig->other, board);
    assert_true(sheet_equals(&rig->sheet, &rig->other));
}

TEST(sheets_of_every_height_step_as_the_oracle_does) {
    enum { MARGIN = 3 * SHEET_LEAP };
    uint64_t seed = 1;
    size_t kernel = 0;
    for (int height = 1; height <= 150; height++) {
        struct board_rule rule = random_rule(&seed, height % 3);
        rule.next[0] = false;
        int width = random_between(&seed, 1, 20);
        struct board board = board_new(width + 2 * MARGIN, height + 2 * MARGIN);
        sow(&seed, board, (struct bounds){MARGIN, MARGIN, MARGIN + width - 1, MARGIN + height - 1},
            random_between(&seed, 2, 60));
        struct rig rig;
        kernel = test_kernel_at(kernel + 1) ? kernel + 1 : 0;
        rig_init(&rig, test_kernel_at(kernel), &rule);
        load(&rig, &rig.sheet, board);
        for (int leap = 0; leap < 3; leap++) {
            int generations = leap % 2 ? random_between(&seed, 1, SHEET_LEAP) : SHEET_LEAP;
            advance(&rig, (unsigned)generations);
            for (int i = 0; i < generations; i++)
                board_step(board, &rule);
            assert_same(&rig, board);
        }
        rig_release(&rig);
        board_free(board);
    }
}

/* Asks twice, so that the lookout takes every front for one that keeps pace. */
static bool is_proved(struct rig *rig, struct bounds zone) {
    bool escapes = false;
    for (int i = 0; i < 2; i++)
        assert_int_equal(lookout_check(&rig->desk, &rig->lookout, &rig->sheet, 0, zone, &escapes),
                         MOORE_OK);
    return escapes;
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

static void assert_holds_cells_of(struct rig *whole, struct rig *part) {
    struct points cells, wanted;
    assert_int_equal(sheet_list(&whole->desk, &whole->sheet, &cells), MOORE_OK);
    assert_int_equal(sheet_list(&part->desk, &part->sheet, &wanted), MOORE_OK);
    qsort(cells.at, cells.count, sizeof *cells.at, point_compare);
    for (size_t i = 0; i < wanted.count; i++)
        assert_true(points_hold(cells, wanted.at[i]));
}

TEST(ships_that_are_proved_to_escape_are_never_caught) {
    uint64_t seed = 2;
    struct board_rule life = random_rule(&seed, 0);
    int proved = 0;
    for (int i = 0; i < 1500; i++) {
        struct rig all, ship;
        rig_init(&all, test_kernel_at(0), &life);
        rig_init(&ship, test_kernel_at(0), &life);
        struct board board = board_with_ship(&seed, &life);
        int x = random_between(&seed, 4, 28), y = random_between(&seed, 4, 28);
        sow(&seed, board, (struct bounds){x, y, x + 8, y + 8}, 45);
        load(&all, &all.sheet, board);
        if (is_proved(&all, nowhere)) {
            proved++;
            assert_int_equal(
                sheet_set(&ship.desk, &ship.sheet, &all.lookout.ship, (struct points){0}),
                MOORE_OK);
            for (int leap = 0; leap < 8; leap++) {
                advance(&all, SHEET_LEAP);
                advance(&ship, SHEET_LEAP);
            }
            assert_holds_cells_of(&all, &ship);
        }
        rig_release(&all);
        rig_release(&ship);
        board_free(board);
    }
    assert_in_range(proved, 50, 1000);
}

TEST(a_ship_is_proved_gone_only_if_it_never_lies_in_the_zone) {
    uint64_t seed = 3;
    struct board_rule life = random_rule(&seed, 0);
    int proved = 0;
    for (int i = 0; i < 2000; i++) {
        struct rig rig;
        rig_init(&rig, test_kernel_at(0), &life);
        struct board board = board_with_ship(&seed, &life);
        load(&rig, &rig.sheet, board);
        int x = random_between(&seed, 10, 22), y = random_between(&seed, 10, 22);
        struct bounds zone = {x, y, x + 8, y + 8};
        bool is_gone = is_proved(&rig, zone);
        proved += is_gone;
        for (int generation = 0; generation < 60 && is_gone; generation++) {
            advance(&rig, 1);
            struct bounds at = sheet_bounds(&rig.sheet);
            assert_true(at.left < zone.left || at.top < zone.top || at.right > zone.right ||
                        at.bottom > zone.bottom);
        }
        rig_release(&rig);
        board_free(board);
    }
    assert_in_range(proved, 500, 1800);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sheets_of_every_height_step_as_the_oracle_does),
        cmocka_unit_test(ships_that_are_proved_to_escape_are_never_caught),
        cmocka_unit_test(a_ship_is_proved_gone_only_if_it_never_lies_in_the_zone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
