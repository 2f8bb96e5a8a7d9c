/* The sparse stepper and its set operations, against the oracle. */
#include "support/boards.h"
#include "support/cell_sets.h"
#include "support/random.h"
#include "support/test.h"

#include <string.h>

static struct job job;
static struct rule rule;
static struct stepper stepper;

static void assert_cell_set_is(const struct cell_set *set, const struct sparse *sparse) {
    struct cell_set expected = cell_set_from_sparse(&stepper, sparse);
    assert_true(cell_set_equals(set, &expected));
    assert_int_equal(cell_set_population(set), sparse->count);
    cell_set_release(&stepper, &expected);
}

/* A few patches, so that they fall on both sides of 0 and of the edges of strips. */
static struct sparse random_sparse(uint64_t *seed) {
    struct sparse sparse = {0};
    for (int patches = random_between(seed, 0, 3); patches > 0; patches--)
        sparse_add_random(&sparse, seed, random_between(seed, -100, 60),
                          random_between(seed, -9, 3), random_between(seed, 1, 16),
                          random_between(seed, 10, 90));
    return sparse;
}

TEST(steps_agree_under_any_table) {
    uint64_t seed = 1;
    for (int round = 0; round < 600; round++) {
        struct board_rule table = random_rule(&seed, round % 3);
        table.next[0] = false;
        rule_life(&rule);
        memcpy(rule.next, table.next, sizeof rule.next);
        stepper_init(&stepper, &rule, &job);
        struct sparse sparse = random_sparse(&seed);
        struct cell_set set = cell_set_from_sparse(&stepper, &sparse);
        for (int generation = 0; generation < 6; generation++) {
            assert_int_equal(cell_set_step(&stepper, &set), MOORE_OK);
            sparse_run(&sparse, table.next, 1);
            assert_cell_set_is(&set, &sparse);
        }
        sparse_free(&sparse);
        cell_set_release(&stepper, &set);
        stepper_release(&stepper);
        assert_int_equal(job.budget.used, 0);
    }
}

static void check_operation(const struct sparse *a, enum set_operation operation,
                            const struct sparse *b) {
    struct sparse either = {0}, expected = {0};
    sparse_add_all(&either, a, 0, 0);
    sparse_add_all(&either, b, 0, 0);
    for (size_t i = 0; i < either.count; i++) {
        struct sparse_cell cell = either.cells[i];
        bool in_a = sparse_has(a, cell.x, cell.y), in_b = sparse_has(b, cell.x, cell.y);
        const bool keeps[] = {true, in_a && in_b, !in_b, in_a != in_b};
        if (keeps[operation])
            sparse_add(&expected, cell.x, cell.y);
    }
    struct cell_set p = cell_set_from_sparse(&stepper, a), q = cell_set_from_sparse(&stepper, b),
                    r = {0};
    assert_int_equal(cell_set_combine(&stepper, &r, &p, operation, &q), MOORE_OK);
    assert_cell_set_is(&r, &expected);
    assert_int_equal(cell_set_count_outside(&q, &p), either.count - a->count);
    cell_set_release(&stepper, &p);
    cell_set_release(&stepper, &q);
    cell_set_release(&stepper, &r);
    sparse_free(&either);
    sparse_free(&expected);
}

TEST(moves_and_set_operations_agree) {
    uint64_t seed = 2;
    stepper_init(&stepper, &rule, &job);
    for (int round = 0; round < 400; round++) {
        int reach = round % 8 < 4 ? 2 : 130;
        struct point shift = {random_between(&seed, -reach, reach), random_between(&seed, -2, 2)};
        struct sparse sparse = random_sparse(&seed), moved = {0};
        sparse_add_all(&moved, &sparse, shift.x, shift.y);
        struct cell_set set = cell_set_from_sparse(&stepper, &sparse), result = {0};
        assert_int_equal(cell_set_move(&stepper, &result, &set, shift), MOORE_OK);
        assert_cell_set_is(&result, &moved);
        struct point found;
        assert_true(cell_set_matches(&set, &result, &found));
        assert_true(sparse.count == 0 || point_compare(&found, &shift) == 0);
        assert_int_equal(cell_set_append(&stepper, &result, (struct point){0, 99}), MOORE_OK);
        assert_false(cell_set_matches(&set, &result, &found));
        assert_false(cell_set_matches(&result, &set, &found));
        check_operation(&sparse, (enum set_operation)(round % 4), &moved);
        sparse_free(&sparse);
        sparse_free(&moved);
        cell_set_release(&stepper, &set);
        cell_set_release(&stepper, &result);
    }
}

int main(void) {
    job_start(&job, NULL, NULL);
    const struct CMUnitTest tests[] = {cmocka_unit_test(steps_agree_under_any_table),
                                       cmocka_unit_test(moves_and_set_operations_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
