/* Telling objects apart, and identify's behaviour when memory runs short. */
#include "identify/separate.h"
#include "support/cell_sets.h"
#include "support/random.h"
#include "support/test.h"

static moore_error error;

static bool is_still(const struct sparse *sparse, const struct rule *rule) {
    struct sparse next = {0};
    sparse_add_all(&next, sparse, 0, 0);
    sparse_run(&next, rule->next, 1);
    bool is_same = sparse_equals(sparse, &next, 0, 0);
    sparse_free(&next);
    return is_same;
}

static bool touch(const struct sparse *a, const struct sparse *b) {
    for (size_t i = 0; i < 9 * a->count; i++)
        if (sparse_has(b, a->cells[i / 9].x + (int)(i % 3) - 1,
                       a->cells[i / 9].y + (int)(i / 3 % 3) - 1))
            return true;
    return false;
}

/* Packs still lifes, two at a time so that some pairs hold each other's births in check. The last
 * two kinds have two islands each, which need each other. Returns how many went in. */
static size_t pack(struct sparse *packed, uint64_t *seed, const struct rule *rule) {
    static const char *const kinds[] = {"XX/XX",     "XX/X.X/.X",        ".X/X.X/.X",
                                        "XX.X/X.XX", "XX/XX//XXXX/X..X", "XX/X..X/..XX"};
    size_t count = 0;
    for (int tries = 0; tries < 1500; tries++) {
        struct sparse more = {0};
        bool fits = true;
        for (int i = 0; i < 2 && fits; i++) {
            struct sparse object = {0};
            sparse_draw(&object, kinds[random_between(seed, 0, 5)], random_between(seed, 0, 7),
                        random_between(seed, 0, 9), random_between(seed, 0, 9));
            fits = !touch(&object, packed) && !touch(&object, &more);
            sparse_add_all(&more, &object, 0, 0);
            sparse_free(&object);
        }
        sparse_add_all(&more, packed, 0, 0);
        if (fits && is_still(&more, rule)) {
            sparse_add_all(packed, &more, 0, 0);
            count += 2;
        }
        sparse_free(&more);
    }
    return count;
}

TEST(packed_still_lifes_come_apart_again) {
    uint64_t seed = 1;
    struct job job;
    struct rule rule;
    struct stepper stepper;
    job_start(&job, NULL, &error);
    rule_life(&rule);
    stepper_init(&stepper, &rule, &job);
    for (int round = 0; round < 150; round++) {
        struct sparse packed = {0};
        size_t count = pack(&packed, &seed, &rule);
        struct part whole = {cell_set_from_sparse(&stepper, &packed), .track.period = 1};
        struct parts objects = {0};
        assert_ok(part_separate(&stepper, &whole, &objects), &error);
        assert_int_equal(objects.count, count);
        for (size_t i = 0; i < objects.count; i++) {
            struct sparse object = sparse_from_cell_set(&objects.at[i].cells);
            assert_true(is_still(&object, &rule));
            sparse_free(&object);
        }
        parts_release(&stepper, &objects);
        cell_set_release(&stepper, &whole.cells);
        sparse_free(&packed);
    }
    stepper_release(&stepper);
    assert_int_equal(job.budget.used, 0);
}

/* The limit rises until it is enough, so it strikes at many different points on the way. */
static void identify_with_little_memory(const char *name, const char *rule, moore_kind kind) {
    moore_pattern *pattern = NULL;
    assert_ok(moore_pattern_builtin(name, rule, &pattern, &error), &error);
    moore_limits limits = MOORE_LIMITS_INIT;
    moore_kind found = MOORE_KIND_UNKNOWN;
    int refusals = -1;
    for (limits.max_memory = 64; found == MOORE_KIND_UNKNOWN;
         limits.max_memory += limits.max_memory / 16) {
        moore_identity *identity = NULL;
        moore_status status = moore_identify(pattern, 0, &limits, &identity, &error);
        if (status == MOORE_OUT_OF_MEMORY && refusals < 0)
            continue; /* not even the cells could be counted */
        assert_ok(status, &error);
        found = identity->kind;
        assert_int_equal(identity->reason != NULL, found == MOORE_KIND_UNKNOWN);
        moore_identity_free(identity);
        refusals++;
    }
    assert_int_equal(found, kind);
    assert_in_range(refusals, 10, 300);
    moore_pattern_free(pattern);
}

TEST(too_little_memory_gives_unknown_and_never_a_wrong_kind) {
    identify_with_little_memory("b-heptomino", NULL, MOORE_KIND_SETTLES);
    identify_with_little_memory("pulsar", NULL, MOORE_KIND_OSCILLATOR);
    identify_with_little_memory("gosper-gun", NULL, MOORE_KIND_GROWS);
    identify_with_little_memory("glider", "B3/S23:P9,9", MOORE_KIND_SETTLES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packed_still_lifes_come_apart_again),
        cmocka_unit_test(too_little_memory_gives_unknown_and_never_a_wrong_kind)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
